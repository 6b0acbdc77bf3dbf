"""Finding the header and the columns of names among the first rows of a table."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.cells.numbers import is_missing, is_number, is_word
from grnapp.read.cells.rows import COMMENT_MARKS, Row, tidy


@dataclass(frozen=True)
class Layout:
    width: int
    header: list[str] | None
    """One heading for each of `width` columns."""
    text_columns: list[int]
    first_data_row: int
    """Its place among the rows that were looked at."""
    annotation_rows: list[list[str]]
    """Full rows of text beside the header, such as each sample's group."""
    skipped_lines: int


def is_comment(cells: list[str]) -> bool:
    first = cells[0].strip()
    if not first.startswith(COMMENT_MARKS):
        return False
    # Before a row of values, #12 is a sample's name and #DIV/0! is a spreadsheet's error.
    # GEO's remarks, which can hold numbers too, have a letter after their mark.
    is_name = re.fullmatch(r"#+[^#\s]\S*|[!^][^\sA-Za-z]\S*", first)
    return not (is_name and any(map(is_number, cells[1:])) and not any(map(is_word, cells[-1:])))


def holds_table(rows: list[Row]) -> bool:
    """Whether at least two of the first rows have two numbers or more."""
    return sum(sum(map(is_number, row.cells[:200])) > 1 for row in rows[:100]) > 1


def find_layout(head: list[Row], name: str) -> Layout:
    body = [row.cells for row in head if not is_comment(row.cells)]
    with_numbers = [cells for cells in body if any(map(is_number, cells))]
    if not with_numbers:
        problem = "has no rows of numbers" if head else "is empty"
        raise InputError(
            f"{name} {problem}. An expression table has a number for each gene in each sample; "
            "check that this is the right file and that it was saved in full."
        )
    widths = Counter(len(cells) for cells in with_numbers)
    width = max(widths, key=lambda size: (widths[size] * min(size, 3), size))
    full = [cells for cells in with_numbers if len(cells) == width]
    probe = full[1:] or full
    numeric = [i for i, column in enumerate(zip(*probe, strict=True)) if _holds_numbers(column)]
    if not numeric:
        raise InputError(f"{name} has no column of numbers. Check that this is the right file.")

    start = _first_data_row(head, width, numeric)
    above = [
        cells
        for row in head[:start]
        if not is_comment(row.cells) and (cells := _as_header(row.cells, width, numeric))
    ]
    first = _as_header(head[start].cells, width, numeric)
    below = [row.cells for row in head[start + 1 :] if _is_data(row.cells, width, numeric)]
    header = max(above, key=lambda cells: _header_merit(cells, numeric), default=None)
    if header is None and start:
        before = head[start - 1].cells
        if is_comment(before) and before[0].strip() != "#":
            header = _as_header([before[0].lstrip("#! "), *before[1:]], width, numeric)
    if first and below and _is_numeric_header(first, below, numeric, header):
        header, start = first, start + 1

    text = sorted(set(range(width)) - set(numeric))
    text += _numeric_names(header, below, numeric, text)
    if header is not None:
        text = [i for i in text if not _may_hold_values(header[i], i, probe, numeric)]
    annotations = [cells for cells in above if cells is not header]
    skipped = start - len(annotations) - (header is not None)
    return Layout(width, header, sorted(text), start, annotations, skipped)


def _holds_numbers(column: tuple[str, ...]) -> bool:
    numbers = sum(map(is_number, column))
    if numbers == len(column):
        return True
    return numbers > 0 and numbers >= sum(map(is_word, column))


def _may_hold_values(heading: str, column: int, rows: list[list[str]], numeric: list[int]) -> bool:
    """Whether a column is a sample or gene that only starts with gaps, or has many stray words."""
    if column in numeric or labels.names_identifiers(heading):
        return False
    numbers = sum(is_number(cells[column]) for cells in rows)
    words = sum(is_word(cells[column]) for cells in rows)
    return not words or (column > numeric[0] and 4 * numbers >= words)


def _first_data_row(head: list[Row], width: int, numeric: list[int]) -> int:
    # Rows of numbers, such as the replicate, may stand above a header that starts with "gene".
    headed = next((i for i, row in enumerate(head[:20]) if _names_genes(row.cells[0])), 0)
    cells = head[headed].cells
    if len(cells) != width or _is_data(cells, width, numeric) or headed == len(head) - 1:
        headed = 0
    later = (i for i in range(headed, len(head)) if _is_data(head[i].cells, width, numeric))
    return next(later, len(head) - 1)


def _is_data(cells: list[str], width: int, numeric: list[int]) -> bool:
    if is_comment(cells) or len(cells) < width - 1:
        return False
    shift = width - len(cells) if len(cells) < width and numeric[0] else 0
    values = [cells[i - shift] for i in numeric[:200] if i - shift < len(cells)]
    numbers, words = sum(map(is_number, values)), sum(map(is_word, values))
    return numbers >= max(words, 1) or (
        not words and numeric[0] > 0 and any(map(str.strip, values))
    )


def _as_header(cells: list[str], width: int, numeric: list[int]) -> list[str] | None:
    """The row as `width` headings, or None if it is a title or a remark."""
    cells = [tidy(cell) for cell in cells]
    while len(cells) > width and not cells[-1]:
        cells.pop()
    if len(cells) == width - 1:
        # R leaves out the heading of the row names; other programs end data rows with a delimiter.
        ends_empty = numeric[-1] < width - 1 and (
            not numeric[0] or labels.names_identifiers(cells[0])
        )
        cells = [*cells, ""] if ends_empty else ["", *cells]
    if len(cells) != width or 2 * sum(bool(cells[i]) for i in numeric) <= len(numeric):
        return None
    return cells


def _header_merit(cells: list[str], numeric: list[int]) -> tuple[int, bool]:
    return len({cells[i] for i in numeric} - {""}), labels.names_identifiers(cells[0])


def _is_numeric_header(
    first: list[str], below: list[list[str]], numeric: list[int], header: list[str] | None
) -> bool:
    """Whether a first row of numbers names the columns: time points, or Entrez ids."""
    corner = next((cell for cell in first[: numeric[0] or 1] if cell), "")
    if header is not None:
        return labels.is_heading(corner, labels.GENE_HEADING) and not labels.names_identifiers(
            header[0]
        )
    if labels.names_identifiers(corner) and (corner or below[0][0].strip()):
        return True
    names = [first[i] for i in numeric]
    if not numeric[0] and any(map(is_word, names)):
        return True
    row_names = [cells[0].strip() for cells in below]
    if corner.isalpha() and len(below) > 2 and labels.gene_likeness(row_names) == 1:
        return labels.gene_likeness([corner]) < 1  # A word above a column of gene ids.
    if len(names) < 3 or not all(name.isdigit() for name in names):
        return False
    if labels.is_counter(names):
        return True
    rising = all(int(a) <= int(b) for a, b in pairwise(names)) and int(names[-1]) > 0
    fractional = not any(
        all(cells[i].strip().isdigit() for i in numeric if i < len(cells)) for cells in below
    )
    return fractional and (rising or len(set(names)) == len(names))


def _numeric_names(
    header: list[str] | None, rows: list[list[str]], numeric: list[int], text: list[int]
) -> list[int]:
    """Columns of numbers that name the rows: Entrez ids, row numbers, time points."""
    if len(numeric) < 2 or not rows:
        return []
    rows = [cells for cells in rows if len(cells) > numeric[-1]]
    first = numeric[0]
    headed = [
        i
        for i in numeric[:30] + numeric[30:][-30:]
        if header is not None
        and (labels.names_identifiers(header[i]) if i == first else _names_genes(header[i]))
        and (header[i] or not i or not any(is_word(rows[0][j]) for j in range(i)))
        and _could_be_names(header[i], [cells[i].strip() for cells in rows])
    ]
    if headed or any(is_word(cells[i]) for cells in rows[:3] for i in text if i < first):
        return headed
    column = [cells[first].strip() for cells in rows]
    distinct = (
        len(column) >= 8 and len(set(column)) == len(column) and all(map(str.isdigit, column))
    )
    if not distinct:
        return []
    others = [cells[i] for cells in rows for i in numeric[1:20] if i < len(cells)]
    fractions = sum(not cell.strip().isdigit() and not is_missing(cell) for cell in others)
    counting = all(int(b) - int(a) == 1 for a, b in pairwise(column))
    is_gene = header is not None and labels.gene_likeness(header[first : first + 1]) > 0
    return [first] if not is_gene and (counting or 2 * fractions > len(others)) else []


def _names_genes(heading: str) -> bool:
    return labels.is_heading(heading, labels.GENE_HEADING)


def _could_be_names(heading: str, column: list[str]) -> bool:
    """A gene can be called IDS, x or target; its values are seldom distinct whole numbers."""
    if (
        not heading
        or "gene" in heading.lower()
        or labels.is_heading(heading, labels.SAMPLE_HEADING)
    ):
        return True
    filled = [cell for cell in column if not is_missing(cell)]
    fractions = sum(is_number(cell) and not cell.isdigit() for cell in filled)
    return 2 * fractions <= len(filled) and (
        _names_genes(heading) or len(set(filled)) == len(filled)
    )


def id_like(rows: list[Row], numeric: list[int]) -> list[int]:
    """The places of the outer columns that start with distinct or long whole numbers."""
    found = []
    for place in sorted({*range(len(numeric))[:6], *range(len(numeric))[-6:]}):
        cells = [row.cells[numeric[place]] for row in rows if numeric[place] < len(row.cells)]
        cells = [cell for cell in cells if not is_missing(cell)]
        is_whole = cells and all(cell.strip().isdigit() for cell in cells)
        if is_whole and (len(set(cells)) > 0.95 * len(cells) or max(map(len, cells)) > 7):
            found.append(place)
    return found
