"""Lists of regulators and targets, from files and pasted text."""

from __future__ import annotations

import re
from collections.abc import Iterable

from grnapp.read.cells.files import FileSource, Upload, is_workbook, read_single_file
from grnapp.read.cells.numbers import is_number
from grnapp.read.cells.r_objects import is_r_file
from grnapp.read.cells.rows import starts_comment, text_lines
from grnapp.read.cells.text_table import read_text_tables
from grnapp.read.gene_table import GeneTables, is_list_heading

# As Python and R write or print a list: ['a', 'b'], c("a", "b"), or [1] "a" "b".
_QUOTED_CODE = re.compile(r"""\s*([\w.]+\s*(<-|=)\s*)?([\w.]*[\[({]\s*)+(\d+\]\s*)?["']""")
_QUOTED_NAME = re.compile(r"""(=\s*)?(?:"([^"\n]*)"|'([^'\n]*)')""")
_BARE_CODE = re.compile(r"\s*(?:c\(|[\[{])([^\]}]*,[^\]}]*)[\])}]\s*")
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def read_gene_list(source: FileSource) -> tuple[str, ...]:
    """The names in a file, as far as can be told without the data."""
    return read_gene_tables(source).choose().value


def read_gene_tables(source: FileSource) -> GeneTables:
    """Names one a line, all on one line, or in a table whose column is yet to be chosen."""
    file = read_single_file(source)
    if not is_workbook(file.content) and not is_r_file(file.content):
        lines = _filled_lines(text_lines(file))
        if names := _from_code("".join(lines)) or (_split(lines[0]) if len(lines) == 1 else []):
            return GeneTables.of_names(names)
    return GeneTables.of_tables(read_text_tables(file))


def parse_gene_list(text: str) -> tuple[str, ...]:
    """The names in pasted text, as far as can be told without the data."""
    return parse_gene_tables(text).choose(role="targets").value


def parse_gene_tables(text: str) -> GeneTables:
    """Pasted text: names apart by lines, commas, semicolons or spaces; code; or a table."""
    lines = _filled_lines(text.splitlines())
    names = _from_code("\n".join(lines))
    if not names and _is_table(lines):
        return read_gene_tables(Upload("The pasted list", text.encode()))
    if len(lines) > 1 and is_list_heading(lines[0]):
        del lines[0]
    return GeneTables.of_names(names or (n for line in lines for n in _split(line)))


def _filled_lines(lines: Iterable[str]) -> list[str]:
    return [line for line in lines if line.strip() and not starts_comment(line)]


def _split(line: str) -> list[str]:
    return re.split(r"[,;\t]" if re.search(r"[,;\t]", line) else r"\s+", line.strip())


def _from_code(text: str) -> list[str]:
    text = text.translate(_STRAIGHT_QUOTES)
    if _QUOTED_CODE.match(text):
        # A keyword's value, as in dtype='object', is no gene.
        return [a or b for keyword, a, b in _QUOTED_NAME.findall(text) if not keyword]
    bare = _BARE_CODE.fullmatch(text)
    return bare[1].split(",") if bare else []


def _is_table(lines: list[str]) -> bool:
    """Whether lines of several words are rows, and not a list that runs on."""
    if len(lines) < 2:
        return False
    header, *rows = map(_split, lines)
    if min(map(len, rows)) < 2:
        return False
    if all("\t" in line for line in lines[1:]):
        return True
    if {len(row) for row in rows} not in ({len(header)}, {len(header) + 1}):
        return False
    kinds = {all(map(is_number, column)) for column in zip(*rows, strict=True)}
    is_mixed = len(kinds) > 1 and (len(rows) > 1 or len(header) == len(rows[0]))
    return is_mixed or (len(header) > 1 and any(map(is_list_heading, header)))
