"""Lists of regulators and targets, and tables of gene names."""

from __future__ import annotations

import re
from collections.abc import Iterable

from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.cells.files import FileSource, Upload, is_workbook, read_single_file
from grnapp.read.cells.numbers import is_number
from grnapp.read.cells.rows import starts_comment, text_lines, tidy
from grnapp.read.cells.text_table import table_rows

_LIST_HEADING = re.compile(
    "(tfs|regulators?|transcriptionfactors?|targets?|tf(?=.))(gene)?(names?|ids?|symbols?|list)?"
    "|x|v1|names?|ids?|genelist"
)
_NO_GENE = re.compile("Total|TOTAL")


def read_gene_list(source: FileSource) -> tuple[str, ...]:
    """The names in a file: one a line, all on one line, or a column of a table."""
    file = read_single_file(source)
    if not is_workbook(file.content):
        lines = _filled_lines(text_lines(file))
        if len(lines) == 1:
            return _distinct(_split(lines[0]))
    rows = table_rows(file)
    if len(rows) == 1:
        return _distinct(rows[0])
    return _distinct(_name_column(rows))


def parse_gene_list(text: str) -> tuple[str, ...]:
    """The names in pasted text, apart by lines, commas, semicolons or spaces."""
    lines = _filled_lines(text.splitlines())
    if len(lines) > 1 and all("\t" in line.strip() for line in lines[1:]):
        return read_gene_list(Upload("The pasted list", text.encode()))
    if len(lines) > 1 and _is_list_heading(lines[0]):
        del lines[0]
    return _distinct(name for line in lines for name in _split(line))


def _filled_lines(lines: Iterable[str]) -> list[str]:
    return [line for line in lines if line.strip() and not starts_comment(line)]


def _split(line: str) -> list[str]:
    return re.split(r"[,;\t]" if re.search(r"[,;\t]", line) else r"\s+", line)


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    unquoted = (re.sub(r"""^(["'])(.*)\1$""", r"\2", tidy(name)) for name in names)
    return tuple(dict.fromkeys(name for name in unquoted if name and not _NO_GENE.fullmatch(name)))


def _is_list_heading(cell: str) -> bool:
    return labels.is_heading(cell, _LIST_HEADING, labels.GENE_HEADING)


def _heading_rank(heading: str) -> tuple[bool, int, bool]:
    return (
        not labels.heading_key(heading).startswith(("tf", "regulator", "transcriptionfactor")),
        labels.symbol_rank(heading),
        labels.is_heading(heading, labels.INDEX_HEADING),
    )


def _name_column(rows: list[list[str]]) -> list[str]:
    # A title can stand above the heading of a single column.
    while len(rows) > 1 and " " in rows[0][0] and not any(rows[0][1:]):
        if _is_list_heading(rows[0][0]) or not any(_is_list_heading(r[0]) for r in rows[1:5]):
            break
        rows = rows[1:]
    if len(rows) > 2 and len(rows[0]) > 1 and any(map(_is_list_heading, rows[1])):
        rows = rows[1:]  # The first row groups the headings.
    header, *body = rows
    columns = [list(column) for column in zip(*body, strict=True)]
    # TF is a human gene, so it counts as a heading only beside other headings.
    headed = [
        i
        for i, cell in enumerate(header)
        if _is_list_heading(cell) or (cell.lower() == "tf" and len(header) > 1)
        if len(header) == 1 or not labels.is_counter(columns[i])
    ]
    if headed:
        return columns[min(headed, key=lambda i: _heading_rank(header[i]))]
    cells = [cell for row in rows for cell in row if cell]
    if len(header) > 2 and len(set(cells)) > 0.9 * len(cells) and labels.gene_likeness(cells) > 0.5:
        return cells  # A list that runs on over several lines.
    worded = [i for i, column in enumerate(columns) if not all(map(is_number, column))]
    chosen = (worded or [0])[0]
    has_header = not header[0] or any(
        not is_number(header[i]) for i in range(len(header)) if i not in worded
    )
    return columns[chosen] if has_header else [header[chosen], *columns[chosen]]


def read_gene_names(source: FileSource) -> dict[str, str]:
    """A table of ids and, in its second column, the names to show for them."""
    file = read_single_file(source)
    rows = table_rows(file)
    if len(rows[0]) < 2:
        raise InputError(f"{file.name} needs two columns: each gene's id, then its name.")
    return {cells[0]: cells[1] for cells in rows if not labels.is_blank(cells[1])}
