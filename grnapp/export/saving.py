"""Writing to a path: checked beforehand, and whole or not at all."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from grnapp.activities.targets import no_edges
from grnapp.analysis.cutting import CutNetwork
from grnapp.analysis.rule import CutRule
from grnapp.data.prepared import PreparedData
from grnapp.disk.names import check_name
from grnapp.disk.writing import check_writing, writing
from grnapp.errors import InputError
from grnapp.export.formats import Output, output_for

AnyPath: TypeAlias = str | os.PathLike[str]


def write(network: CutNetwork, path: AnyPath, format: str | None = None) -> Output:
    output = check_output(path, format)
    with replacing(path) as file:
        _refuse_source(_resolved(path), network.result.data)
        output.write(network, file)
    return output


@contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A file that appears at a user's path once it is whole. A failure is an `InputError`."""
    with _explained(path), writing(target := _resolved(path)) as file:
        with suppress(OSError):  # A private file stays private.
            shutil.copymode(target, file.name)
        yield file


def check_output(
    path: AnyPath,
    format: str | None = None,
    *,
    inputs: Iterable[AnyPath | None] = (),
    data: PreparedData | None = None,
    rule: CutRule | None = None,
) -> Output:
    """Raise now the `InputError` that writing would raise after a long run.

    `inputs` are files and folders that must not be overwritten. With `data`, the format must also
    hold its genes' names, and as many edges as `rule` is sure to keep.
    """
    with _explained(path):
        check_name(Path(path).name)  # As given, since a device's name does not resolve.
        target = _resolved(path)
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
        check_writing(target)
        if data is not None:
            _refuse_source(target, data)
            output.format.require_inputs(data.known or data.prior, data.gene_sets)
            if output.format.name == "activity" and not (
                data.known or data.prior or data.has_regulator_list
            ):
                raise no_edges()
            own = len(set(data.regulators) & set(data.targets))
            pairs = len(data.regulators) * len(data.targets) - own
            wanted = {"all": pairs, "edges": int(rule.value)}.get(rule.kind, 0) if rule else 0
            edges = 0 if rule and (rule.least_stability or rule.only_new) else min(wanted, pairs)
            output.format.require_fit(edges, data.regulators + data.targets)
    return output


def _refuse_source(target: Path, data: PreparedData) -> None:
    """Data remembers its file by name and checksum, though not by folder."""
    if target.name.casefold() == data.source.casefold() and target.exists():
        with target.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() == data.checksum:
                raise _is_input(target)


def _is_input(target: Path) -> InputError:
    return InputError(
        f"{target.name} is one of the inputs, and would be lost. Choose another name."
    )


def _resolved(path: AnyPath) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111  Path's twins raise more.


@contextmanager
def _explained(path: AnyPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}.") from None
