"""Tables that describe the samples."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.cells.files import FileSource, Upload, read_single_file
from grnapp.read.cells.text_table import table_rows
from grnapp.read.expression.frames import text_column
from grnapp.wording import count_of, some_of

if TYPE_CHECKING:
    import pandas as pd

_FILE_ENDING = re.compile(r"(\.(sorted|bam|sam|cel|gz|txt|tsv|counts?|htseq))+$")


def read_sample_sheet(source: FileSource | pd.DataFrame, samples: Sequence[str]) -> pd.DataFrame:
    """Columns of text, indexed by `samples`. A sample that the sheet lacks has "" throughout.

    Rows are found by the column that names the samples. A sheet with no such column and exactly
    one row for each sample is taken in order.
    """
    import pandas as pd

    if isinstance(source, str | os.PathLike | Upload):
        file = read_single_file(source)
        name, (header, *rows) = file.name, table_rows(file)
        rows = [cells for cells in rows if cells != header]
    else:
        frame = source.reset_index(drop=isinstance(source.index, pd.RangeIndex))
        name, header = "The sample sheet", [str(column) for column in frame.columns]
        columns = (text_column(frame.iloc[:, i]) for i in range(len(header)))
        rows = [list(cells) for cells in zip(*columns, strict=True)]

    places = [_find(samples, [cells[i] for cells in [header, *rows]]) for i in range(len(header))]
    key = max(range(len(header)), key=lambda i: len(places[i]))
    if 2 * len(places[key]) >= len(samples):
        found, rows = places[key], [header, *rows]
        _refuse_contradictions(name, samples, found, rows, key)
        blank = [""] * len(header)
        cells_of = [rows[found[i]] if i in found else blank for i in range(len(samples))]
        if 0 in found.values():
            header = blank  # The first row is a sample, so there is no header.
        kept = [i for i in range(len(header)) if i != key]
    elif (
        len(rows) == len(samples) and not places[key] and not _has_other_ids(header, rows, samples)
    ):
        cells_of, kept = rows, list(range(len(header)))
    else:
        raise InputError(
            f"{name} does not fit the data: no column names the samples ({some_of(samples, 3)}). "
            f"It has {count_of(len(rows), 'row')} for {count_of(len(samples), 'sample')}. "
            "Add a column with the sample names as the expression table spells them."
        )
    headings = labels.made_unique([header[i] or f"Column {i + 1}" for i in kept])
    return pd.DataFrame(
        [[cells[i] for i in kept] for cells in cells_of],
        index=list(samples),
        columns=headings,
        dtype=object,
    )


def _find(samples: Sequence[str], column: list[str]) -> dict[int, int]:
    """For each sample that a column names, its place there."""
    exact = {name: place for place, name in enumerate(labels.made_unique(column))}
    loose = {_loose(name): place for name, place in exact.items() if name}
    found = {i: exact[name] for i, name in enumerate(samples) if name in exact}
    if len(found) < len(samples) and len(set(column)) > len(column) / 2:
        keys = [_loose(name) for name in samples]
        repeats = Counter(keys)
        found = {i: loose[k] for i, k in enumerate(keys) if k in loose and repeats[k] == 1} | found
    return found


def _loose(name: str) -> str:
    """Without what R and aligners do to names: X1.a for 1-a, and out/s1.sorted.bam for s1."""
    name = _FILE_ENDING.sub("", name.casefold().rpartition("/")[2])
    return re.sub(r"^x(?=\d)", "", re.sub(r"[\W_]+", ".", name))


def _has_other_ids(header: list[str], rows: list[list[str]], samples: Sequence[str]) -> bool:
    """Whether the sheet names samples of its own, so that its order cannot be trusted."""
    if all(name == f"Sample {number}" for number, name in enumerate(samples, 1)):
        return False
    return any(
        re.fullmatch("|ids?|(sample|cell|barcode)s?(ids?|names?)?", labels.heading_key(heading))
        and len(set(column)) == len(column)
        and not labels.is_counter(column)
        for heading, column in zip(header, zip(*rows, strict=True), strict=True)
    )


def _refuse_contradictions(
    name: str, samples: Sequence[str], found: dict[int, int], rows: list[list[str]], key: int
) -> None:
    """A sample may be listed twice only if both rows say the same."""
    used = set(found.values())
    first = {rows[place][key]: (samples[i], rows[place]) for i, place in found.items()}
    for place, cells in enumerate(rows):
        if place not in used and cells[key] in first and first[cells[key]][1] != cells:
            raise InputError(
                f"{name} has rows that differ for the sample {first[cells[key]][0]}. "
                "Keep one row for each sample."
            )
