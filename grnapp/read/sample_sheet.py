"""Tables that describe the samples."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grnapp.data.sample_matching import Pairing, pair_samples
from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.cells.numbers import is_missing, is_word
from grnapp.read.cells.text_table import TableSource, TextTable, read_text_tables
from grnapp.read.noted import Noted
from grnapp.wording import count_of, some_of

if TYPE_CHECKING:
    import pandas as pd

_MOST_TURNED_ROWS = 100
_DECIMAL_COMMA = re.compile(r"-?\d+(,\d\d?|,\d{4,})?")


class UnpairedSheetError(InputError):
    """Names do not pair the sheet with the samples, though it has a row for each."""

    def __init__(self, message: str, pairs: Sequence[Sequence[str]] = ()) -> None:
        super().__init__(message)
        self.pairs = pairs
        """What pairing by order would give: a header, then each sample and its row."""


@dataclass(frozen=True, eq=False)
class _Key:
    """A column that may name the samples."""

    table: TextTable
    rows: list[list[str]]
    column: int
    pairing: Pairing

    @property
    def heading(self) -> str:
        return self.rows[0][self.column]

    @property
    def merit(self) -> tuple[int, bool, int, bool, bool]:
        cells = [cells[self.column] for cells in self.rows[1:]]
        return (
            self.pairing.reach,
            bool(self.heading) or not labels.is_counter(cells),
            self.pairing.exact,
            len(self.rows[0]) > 1,
            labels.is_heading(self.heading, labels.SAMPLE_HEADING),
        )


def read_sample_sheet(
    source: TableSource, samples: Sequence[str], chosen: int = 0, *, pair_by_order: bool = False
) -> Noted[pd.DataFrame]:
    """Columns of text, indexed by `samples`. A sample that the sheet lacks has "" throughout.

    Rows are found by the column that names the samples, in whichever sheet of a workbook has it.
    It must name half of them, or half as many as were `chosen` by name.
    """
    tables = read_text_tables(source)
    keys = sorted(_keys(tables, samples), key=lambda key: key.merit, reverse=True)
    best = keys[0]
    if pair_by_order:
        return _by_order(tables, samples, best)
    if 2 * best.pairing.reach < (chosen or len(samples)):
        named = best.pairing.reach
        how_many = f"only {named:,} of {len(samples):,}" if named else "none of the"
        raise _unpaired(
            f"{best.table.name} does not fit the data: it names {how_many} samples "
            f"({some_of(samples, 3)}). Add a column that names them as the expression table does.",
            tables,
            samples,
        )
    for rival in keys[1:]:
        is_tied = rival.rows is best.rows and rival.merit == best.merit
        if is_tied and rival.pairing.rows != best.pairing.rows:
            raise InputError(
                f"{best.table.name}: the columns {best.heading} and {rival.heading} both name the "
                'samples, in different orders. Head the right one "sample".'
            )
    return _by_name(best, _settled(best, tables, samples), samples)


def _keys(tables: Sequence[TextTable], samples: Sequence[str]) -> Iterator[_Key]:
    """Where a column names every sample exactly, only such columns."""
    wanted = set(samples)
    is_exact = any(wanted.issubset(column) for table in tables for column in table.columns)
    for table in tables:
        header, *body = table.rows
        rows = [header, *(cells for cells in body if cells != header)]
        for i, column in enumerate(zip(*rows, strict=True)):
            if wanted.issubset(column) if is_exact else i == 0 or _could_name(column, samples):
                yield _Key(table, rows, i, pair_samples(samples, column))
        # As in GEO's files, the samples may run across.
        is_described = any(
            is_word(cell) for cells in body[:_MOST_TURNED_ROWS] for cell in cells[-1:]
        )
        if not is_exact and is_described and len(body) <= _MOST_TURNED_ROWS:
            turned = [list(column) for column in zip(*rows, strict=True)]
            yield _Key(table, turned, 0, pair_samples(samples, header))


def _could_name(column: Sequence[str], samples: Sequence[str]) -> bool:
    return 2 * len(set(column)) >= min(len(samples), len(column))


def _settled(key: _Key, tables: Sequence[TextTable], samples: Sequence[str]) -> dict[int, int]:
    """Each sample's row. A sample may be listed twice only if both rows say the same."""
    found = dict(key.pairing.rows)
    for these, those in key.pairing.doubts:
        names = list(dict.fromkeys(key.rows[place][key.column] for place in those))
        is_one_name = len(names) == 1 and (len(these) == 1 or samples[these[0]] == names[0])
        if is_one_name and all(key.rows[place] == key.rows[those[0]] for place in those):
            found |= dict.fromkeys(these, those[0])
            continue
        fitting = some_of((samples[i] for i in these), 3)
        if is_one_name:
            cause = f"has rows that differ for the sample {fitting}. Keep one row for each sample."
        else:
            cause = (
                f"cannot be paired one to one: {' and '.join(names[:3])} could "
                f"{'each ' * (len(names) > 1)}mean {fitting}. Spell the names alike in both files."
            )
        raise _unpaired(f"{key.table.name} {cause}", tables, samples)
    return found


def _by_name(key: _Key, found: dict[int, int], samples: Sequence[str]) -> Noted[pd.DataFrame]:
    blank = [""] * len(key.rows[0])
    header = blank if 0 in found.values() else _header(key.rows[: min(found.values())])
    rows = [key.rows[found[i]] if i in found else blank for i in range(len(samples))]
    sheet = _frame(header, rows, samples, without=key.column)
    where = f"the column {header[key.column] or key.column + 1} of {key.table.name}"
    note = f"Sample sheet: {len(found):,} of {len(samples):,} samples matched, by {where}."
    if missing := [name for i, name in enumerate(samples) if i not in found]:
        lacks = f"The sample sheet lacks {count_of(len(missing), 'sample')}: {some_of(missing)}."
        return Noted(sheet, (note,), (lacks,))
    return Noted(sheet, (note,))


def _header(above: list[list[str]]) -> list[str]:
    """Of the rows above the first sample, the first that is no title and groups no headings."""
    return (
        next((row for row in above if len(set(row)) == len(row) and all(row[1:])), None) or above[0]
    )


def _by_order(
    tables: Sequence[TextTable], samples: Sequence[str], best: _Key
) -> Noted[pd.DataFrame]:
    table = _with_a_row_each(tables, samples)
    if table is None:
        raise InputError(
            f"{tables[0].name} cannot be paired by order: it has "
            f"{count_of(len(tables[0].rows) - 1, 'row')} below its header, for "
            f"{count_of(len(samples), 'sample')}."
        )
    moved = [samples[i] for i, place in best.pairing.rows.items() if place != i + 1]
    if moved and best.table is table and 2 * best.pairing.reach >= len(samples):
        raise InputError(
            f"{table.name} cannot be paired by order: it names {some_of(moved)} "
            "in other rows. Pair it by name."
        )
    header, *rows = table.rows
    pairs = some_of((f"{name} = {cells[0]}" for name, cells in zip(samples, rows, strict=True)), 3)
    note = (
        f"Sample sheet: {len(samples):,} of {len(samples):,} samples matched, by the order of "
        f"the rows of {table.name}, as chosen: {pairs}."
    )
    return Noted(_frame(header, rows, samples), (note,))


def _with_a_row_each(tables: Sequence[TextTable], samples: Sequence[str]) -> TextTable | None:
    return next((table for table in tables if len(table.rows) == len(samples) + 1), None)


def _unpaired(message: str, tables: Sequence[TextTable], samples: Sequence[str]) -> InputError:
    table = _with_a_row_each(tables, samples)
    if table is None:
        return InputError(message)
    pairs = [[name, *cells] for name, cells in zip(["Sample", *samples], table.rows, strict=True)]
    remedy = "If its rows are in the samples' order, pair them"
    return UnpairedSheetError(message, pairs).remedied(remedy, "pair_by_order")


def _frame(
    header: list[str], rows: list[list[str]], samples: Sequence[str], without: int | None = None
) -> pd.DataFrame:
    import pandas as pd

    kept = [i for i in range(len(header)) if i != without]
    headings = labels.made_unique([header[i] or f"Column {i + 1}" for i in kept])
    columns = (_with_decimal_points([row[i] for row in rows]) for i in kept)
    return pd.DataFrame(dict(zip(headings, columns, strict=True)), list(samples), dtype=object)


def _with_decimal_points(cells: list[str]) -> list[str]:
    """A time of 2,5 is 2.5. Three digits after the comma could be thousands, and stay."""
    if "," in "".join(cells) and all(_DECIMAL_COMMA.fullmatch(c) or is_missing(c) for c in cells):
        return [cell.replace(",", ".") for cell in cells]
    return cells
