"""Any delimited or Excel file as plain text cells."""

from __future__ import annotations

from itertools import dropwhile, islice, zip_longest
from statistics import multimode
from typing import TYPE_CHECKING

from grnapp.errors import InputError
from grnapp.read.cells.files import FileSource, Upload, read_single_file
from grnapp.read.cells.rows import Row, read_rows, starts_comment, tidy

if TYPE_CHECKING:
    import pandas as pd


def read_text_table(source: FileSource) -> pd.DataFrame:
    """Every cell as text, with no header assumed, indexed by line number in the file.

    Empty rows and columns, comments and titles are left out, and short rows are filled with "".
    A header that is written as a comment (`#ID  Name`) stays, without its mark.
    """
    import pandas as pd

    lines, columns = _read_columns(read_single_file(source))
    return pd.DataFrame(dict(enumerate(columns)), index=lines, dtype=object)


def table_rows(file: Upload) -> list[list[str]]:
    """What `read_text_table` gives, as rows and without pandas."""
    return [list(cells) for cells in zip(*_read_columns(file)[1], strict=True)]


def _read_columns(file: Upload) -> tuple[list[int], list[list[str]]]:
    rows = read_rows(file)
    head = _from_header([Row(line, list(map(tidy, cells))) for line, cells in islice(rows, 1000)])
    body = (row for row in rows if not _is_remark(row.cells))
    lines: list[int] = []
    columns: list[list[str]] = []
    batch = head
    while batch:
        numbers, cells = zip(*batch, strict=True)
        new = list(zip_longest(*cells, fillvalue=""))
        columns += [[""] * len(lines) for _ in range(len(new) - len(columns))]
        lines += numbers
        new += [("",) * len(batch)] * (len(columns) - len(new))
        for column, part in zip(columns, new, strict=True):
            column += part
        batch = list(islice(body, 200))
    columns = [_tidied(column) for column in columns]
    columns = [column for column in columns if any(column)]
    if not columns:
        raise InputError(f"{file.name} is empty. Check that it was saved in full.")
    while len(lines) > 1 and columns[1:] and _is_prose([column[-1] for column in columns]):
        lines.pop()
        for column in columns:
            column.pop()
    return lines, columns


def _tidied(column: list[str]) -> list[str]:
    joined = "".join(column)
    is_clean = joined.isascii() and joined.isprintable() and " " not in joined
    return column if is_clean else list(map(tidy, column))


def _from_header(head: list[Row]) -> list[Row]:
    """The first rows of a file without the comments and titles above the table."""
    rows = [row for row in head if not _is_remark(row.cells)]
    usual = max(multimode(_filled(row.cells) for row in rows), default=0)
    if usual < 2:
        return rows
    rows = list(dropwhile(lambda row: _is_title(row.cells, usual), rows))
    first = rows[0].cells
    if rows[1:] and all(len(cells) == len(first) + 1 and cells[-1] for _, cells in rows[1:]):
        first.insert(0, "")  # R leaves out the heading of the row names.
    for line, cells in [row for row in head if row.line < rows[0].line][-1:]:
        headings = [cells[0].lstrip("# "), *cells[1:]]
        is_header = len(cells) == len(first) == _filled(headings) and cells[0].startswith("#")
        if is_header and " " not in headings[0]:
            rows.insert(0, Row(line, headings))
    return rows


def _is_remark(cells: list[str]) -> bool:
    return starts_comment(cells[0]) or cells[0].startswith(("sep=", "```"))


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_prose(cells: list[str]) -> bool:
    return _filled(cells) == 1 and " " in max(cells)


def _is_title(cells: list[str], usual: int) -> bool:
    return _is_prose(cells) or 2 * _filled(cells) < usual
