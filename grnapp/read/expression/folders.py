"""Which of the files in a folder or archive hold samples, and what those are called."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path, PurePath
from typing import TypeVar

from grnapp.data.sample_matching import TOOL_MARK
from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.cells.files import is_hidden
from grnapp.wording import some_of

AnyPath = TypeVar("AnyPath", bound=PurePath)

_DEEPEST = 3
_PACKING = r"(\.(gz|bz2|xz))?$"
# What each tool writes for a sample among its other files. Genes come before transcripts.
_RESULTS = [
    re.compile(rf"(^|[._-]){ending}{_PACKING}")
    for ending in (
        *(r"quant\.genes\.sf", r"quant\.sf", r"abundance\.tsv", r"genes\.results"),
        *(r"gene[._]abund(ances?)?\.(tab|txt|tsv)", r"genes\.fpkm_tracking"),
    )
] + [re.compile(rf"[._-]?ReadsPerGene\.out\.tab{_PACKING}")]
_BY_PRODUCT = re.compile(
    r"^readme|^md5|\.(summary|jcounts|log|err|json|ya?ml|md5?|html|pdf|png|sh|[bs]am|bai|gtf)$",
    re.IGNORECASE,
)
_TOOL_ENDING = re.compile(f"({TOOL_MARK})$", re.IGNORECASE)


def files_under(folder: Path) -> list[Path]:
    """Those of the folder and of the folders in it."""
    found: list[Path] = []
    level = [folder]
    for _ in range(_DEEPEST + 1):
        try:
            paths = [path for each in level for path in each.iterdir() if not is_hidden(path.name)]
        except OSError as error:
            raise InputError(f"Cannot open {error.filename}: {error.strerror}.") from error
        found += filter(Path.is_file, paths)
        level = list(filter(Path.is_dir, paths))
    if not found:
        raise InputError(f"The folder {folder} has no files. Choose the one that holds the data.")
    return found


def sample_files(paths: Sequence[AnyPath]) -> list[AnyPath]:
    """Without the logs, summaries and other files that tools leave beside the values."""
    for result in _RESULTS:
        if len(found := [path for path in paths if result.search(path.name)]) > 1:
            return found
    return [path for path in paths if not _BY_PRODUCT.search(path.name)] or list(paths)


def in_folder(paths: Sequence[Path], folder: Path) -> list[Path]:
    """The samples' files. Folders inside count only where the folder has no tables of its own."""
    found = sample_files(paths)
    own = [path for path in found if path.parent == folder]
    return found if any(result.search(found[0].name) for result in _RESULTS) else own or found


def lack_warnings(files: Collection[PurePath], folders: Iterable[PurePath]) -> tuple[str, ...]:
    """Where each sample has a folder, one without the file is likely a run that failed."""
    if len(files) < 2 or len({file.parent for file in files}) < len(files):
        return ()
    first = min(files)
    root = next((up for up in first.parents if all(f.is_relative_to(up) for f in files)), first)

    def tops(paths: Iterable[PurePath]) -> set[str]:
        inside = (path.relative_to(root) for path in paths if path.is_relative_to(root))
        return {top for path in inside for top in path.parts[:1] if not is_hidden(top)}

    lacking = some_of(sorted(tops(folders) - tops(files)), 12)
    warning = f"These folders have no file like {first.name}, so give no sample: {lacking}."
    return (warning,) if lacking else ()


def sample_names(paths: Sequence[PurePath]) -> list[str]:
    """The files' names without the endings that they share; their folders' if those are alike."""
    names = [path.name for path in paths]
    endings = (names[0][dot:] for dot, mark in enumerate(names[0]) if mark == ".")
    ending = next((end for end in endings if all(name.endswith(end) for name in names)), "")
    stems = [name.removesuffix(ending) for name in names]
    stems = [_TOOL_ENDING.sub("", stem) or stem for stem in stems]
    repeats = Counter(stems)
    if len(repeats) == len(stems):
        return stems
    folders = [path.parent.parts for path in paths]
    shared = set.intersection(*map(set, folders))
    told = [
        "_".join(
            [
                *(_TOOL_ENDING.sub("", part) for part in parts if part not in shared),
                *[stem] * (len(repeats) > 1),
            ]
        )
        for parts, stem in zip(folders, stems, strict=True)
    ]
    if not all(told) or (len(repeats) == 1 and len(set(told)) < len(told)):
        raise InputError(
            f"Several files are called {names[0]}, so their samples have no names. Give the folder "
            "that holds the samples' folders, or a zip file of it."
        )
    return labels.made_unique(told)
