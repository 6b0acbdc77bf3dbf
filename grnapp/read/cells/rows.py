"""Delimited text and spreadsheets as numbered rows of text cells."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from grnapp.data import limits
from grnapp.errors import InputError
from grnapp.read.cells.files import Upload, refusing_damage

COMMENT_MARKS = ("#", "!", "^", "//")
_MARKED_NAME = re.compile(r"[!^][^\sA-Za-z!^]")
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_QUOTED = re.compile(r'"[^"]*"')
_NOT_TEXT = re.compile(r"\x00|\A(%PDF|\{\\rtf|\s*<(!doctype|html|\?xml))", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    """Counted from 1, as an editor or a spreadsheet shows it."""
    cells: list[str]


def starts_comment(text: str) -> bool:
    """GEO's remarks have a letter after their ! or ^, so `![a]` is a name."""
    return text.startswith(COMMENT_MARKS) and not _MARKED_NAME.match(text)


def text_lines(file: Upload) -> Iterator[str]:
    from charset_normalizer import from_bytes

    _check_lines(file)
    # Tables are not prose, so the library's ranking by language is replaced by a fixed order.
    matches = from_bytes(file.content, cp_isolation=_ENCODINGS, threshold=10)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or _NOT_TEXT.search(file.content[:2048].decode(match.encoding, "ignore")):
        raise InputError(
            f"{file.name} is not a table in a format that can be read. Save it as CSV (UTF-8), "
            "tab-separated text or an Excel workbook; from R, use saveRDS()."
        )
    with refusing_damage(file.name, "text"):
        for line in io.TextIOWrapper(io.BytesIO(file.content), encoding=match.encoding):
            yield line.lstrip("\ufeff")


def _check_lines(file: Upload) -> None:
    """Refuse at once what would take minutes to find empty, or too wide."""
    content, start = file.content, 0
    while len(content) - start > limits.MAX_LINE_BYTES:
        window = start, start + limits.MAX_LINE_BYTES
        start = max(content.rfind(b"\n", *window), content.rfind(b"\r", *window)) + 1
        if not start:
            raise InputError(
                f"{file.name} has a line of over {limits.MAX_LINE_BYTES // 2**20} MB, more than "
                "any table within the limits has. Check that it was saved with its line breaks."
            )
    # Counting is left to the few files that have a stretch of very short lines.
    stretches = (content[start : start + 4096] for start in range(0, len(content), 2**20))
    if any(part.count(b"\n") > 800 for part in stretches) and (
        content.count(b"\n") > max(3 * limits.SPARE_LINES, len(content) / 5)
    ):
        raise InputError(f"{file.name} has millions of lines that are empty, or nearly so.")


def text_rows(file: Upload, delimiter: str | None = None) -> Iterator[Row]:
    delimiter = delimiter or find_delimiter(file)
    # A stray quote in a comment must not swallow the lines after it.
    lines = (
        line.replace('"', "") if line.startswith(COMMENT_MARKS) and line.count('"') % 2 else line
        for line in text_lines(file)
    )
    if delimiter == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallowed_rows(cells, delimiter):
                raise csv.Error
            if any(map(str.strip, cells)):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'{file.name}, line {line}: a cell never ends, as when a quotation mark (") is not '
            "closed. Correct that line."
        ) from error


def _swallowed_rows(cells: list[str], delimiter: str) -> bool:
    """Whether a cell of several lines is really rows of the table, and not wrapped text."""
    return any(
        "\n" in cell and (cell.count(delimiter) >= len(cells) - 1 or cell.count("\n") > 5)
        for cell in cells
    )


def find_delimiter(file: Upload) -> str:
    lines = (
        line.strip(" \n")
        for line in islice(text_lines(file), 100_000)
        if line.strip() and not starts_comment(line) and not line.startswith("sep=")
    )
    sample, size = [], 0
    for line in islice(lines, 40):
        sample.append(_QUOTED.sub("x", line[:50_000]))
        size += len(line)
        if size > 50_000 and len(sample) > 2:
            break
    # A mark that most lines lack is part of a name or a title.
    candidates = [
        mark for mark in "\t;,| " if 2 * sum(mark in line for line in sample) >= len(sample)
    ]
    if "\t" in candidates or len(candidates) < 2:
        return candidates[0] if candidates else "\t"

    from clevercsv import Sniffer

    text = re.sub(" +", " ", re.sub("([,;|]) +", r"\1", "\n".join(sample)))
    dialect = Sniffer().sniff(text, delimiters=candidates)
    return (dialect and dialect.delimiter) or candidates[0]


def read_sheets(file: Upload) -> dict[str, list[Row]]:
    """The sheets of a workbook that are not empty."""
    from python_calamine import CalamineError, CalamineWorkbook

    sheets = {}
    with refusing_damage(file.name, "an Excel workbook", CalamineError):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        for name in workbook.sheet_names:
            grid = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            rows = [Row(line, list(map(cell_text, cells))) for line, cells in enumerate(grid, 1)]
            if filled := [row for row in rows if any(map(str.strip, row.cells))]:
                sheets[name] = filled
    if not sheets:
        raise InputError(f"{file.name} is empty. Check that it was saved in full.")
    return sheets


def cell_text(value: object) -> str:
    """A typed cell as it would stand in a text file."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, date):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def tidy(cell: str) -> str:
    """A name without the padding and invisible marks that copying leaves."""
    cell = unicodedata.normalize("NFC", cell)  # macOS can write é as e and an accent.
    return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
