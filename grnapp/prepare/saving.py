"""Inputs in the form that a run keeps."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grnapp.data.saved_inputs import SavedInputs, sheet_rows
from grnapp.prepare.inputs import DECLARED, Inputs
from grnapp.prepare.organism.supplying import parts_off
from grnapp.read.cells.files import Upload

_KEPT_APART = ("source", "organism", "known", "prior", "gene_sets")


def saved_inputs(inputs: Inputs, read: Mapping[str, Any]) -> SavedInputs:
    """`read` has what was read from each file, by its field."""
    lists, tables = {}, {}
    for name, value in sorted(read.items()):
        if name in _KEPT_APART:
            continue
        if isinstance(value, tuple):
            lists[name] = value
        elif isinstance(value, Mapping):
            tables[name] = [["id", "name"], *([str(k), str(v)] for k, v in value.items())]
        else:
            tables[name] = sheet_rows(value)
    choices = {
        name: value
        for name, value in inputs.choices.items()
        if name in DECLARED and name not in read
        if DECLARED[name].reads in (None, "source")  # Other files are kept as understood.
    }
    if inputs.without:
        choices["without"] = parts_off(inputs)
    if read["source"].layers:
        choices["layer"] = read["source"].layer
    return SavedInputs(
        files=_file_names(inputs.sources),
        # A list can be what showed which way round the table is, so the outcome is pinned.
        choices=choices | {"genes_in": read["source"].genes_in},
        preparation=inputs.preparation.changes if inputs.preparation else {},
        lists=lists,
        tables=tables,
    )


def _file_names(sources: Sequence[object]) -> list[str]:
    """Files of one name, such as salmon's, keep the folders that name their samples."""
    names = list(filter(None, map(_file_name, sources)))
    paths = [Path(each).absolute() for each in sources if isinstance(each, str | os.PathLike)]
    if len(set(names)) == len(names) or len(paths) < len(names):
        return names
    top = os.path.commonpath([path.parent for path in paths])
    return [path.relative_to(top).as_posix() for path in paths]


def _file_name(source: object) -> str | None:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        return path.resolve().name if path.is_dir() else path.name
    return source.name if isinstance(source, Upload) else None
