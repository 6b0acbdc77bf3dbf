"""Writing to a path: checked beforehand, and whole or not at all."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, TypeAlias

import numpy as np

from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.export.contents import Contents, Origin
from grnapp.export.formats import Output, output_for
from grnapp.network.cutoff import Cutoff
from grnapp.network.result import Result
from grnapp.ranking.ranking import Ranking

AnyPath: TypeAlias = str | os.PathLike[str]

_NO_DATA = PreparedData(np.empty((0, 0), np.float32), (), (), (), ())


def save(
    ranking: Ranking,
    path: AnyPath,
    *,
    data: PreparedData | None = None,
    top: int | Cutoff | None = 100_000,
    format: str | None = None,
    origin: Origin | None = None,
) -> None:
    """Write a ranking's best edges to a file, which appears whole or not at all.

    Args:
        ranking: The result of `grnapp.infer`.
        path: Its ending picks the format; a further `.gz` compresses the file.
        data: The result of `grnapp.load`. With it, edges get a sign and a correlation.
        top: How many edges to write, another kind of cut-off, or None for all.
        format: The name of a format that shares its ending, such as "dream" or "nodes".
        origin: How the ranking was computed, which only the report needs.

    Raises:
        InputError: The file cannot be written, or its format cannot hold the network.
    """
    cutoff = top if top is None or isinstance(top, Cutoff) else Cutoff("edges", top)
    write(Contents(Result(ranking, data or _NO_DATA).at(cutoff), origin), path, format)


def write(contents: Contents, path: AnyPath, format: str | None = None) -> Output:
    output = check_output(path, format)
    with replacing(path) as file:
        _refuse_source(_resolved(path), contents.network.result.data)
        output.write(contents, file)
    return output


@contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A file that appears at a user's path once it is whole. A failure is an `InputError`."""
    from grnapp.runs.files import writing

    target = _resolved(path)
    with _explained(path), writing(target) as file:
        with suppress(OSError):  # A private file stays private.
            shutil.copymode(target, file.name)
        yield file


def check_output(
    path: AnyPath,
    format: str | None = None,
    *,
    inputs: Iterable[AnyPath | None] = (),
    data: PreparedData | None = None,
    top: int | None = None,
) -> Output:
    """Raise now the `InputError` that writing would raise after a long run.

    `inputs` are files and folders that must not be overwritten. With `data`, the format must also
    hold its genes' names, and its `top` edges.
    """
    target = _resolved(path)
    with _explained(path):
        if target.is_dir():
            raise InputError(f"{path} is a folder. Name a file, such as {Path(path, 'edges.csv')}.")
        output = output_for(Path(path), format)
        if not target.parent.is_dir():
            raise InputError(f"There is no folder {target.parent}. Make it, or choose another.")
        if target.exists():
            for given in map(_resolved, filter(None, inputs)):
                if given.exists() and any(map(given.samefile, (target, target.parent))):
                    raise _is_input(target)
            if not (target.is_file() and os.access(target, os.W_OK)):
                raise InputError(f"{path} may not be replaced. Choose another name.")
        TemporaryFile(dir=target.parent).close()
        if data is not None:
            _refuse_source(target, data)
            own = len(set(data.regulators) & set(data.targets))
            pairs = len(data.regulators) * len(data.targets) - own
            edges = pairs if top is None else min(top, pairs)
            output.format.require_fit(edges, data.regulators + data.targets)
    return output


def _refuse_source(target: Path, data: PreparedData) -> None:
    """Data remembers its file by name and checksum, though not by folder."""
    if target.name == data.source and target.exists():
        with target.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() == data.checksum:
                raise _is_input(target)


def _is_input(target: Path) -> InputError:
    return InputError(
        f"{target.name} is one of the inputs, and would be lost. Choose another name."
    )


def _resolved(path: AnyPath) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111  Neither can raise.


@contextmanager
def _explained(path: AnyPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}.") from None
