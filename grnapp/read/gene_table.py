"""Which column of a table is the list of genes, and which of its rows count."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from grnapp.data.gene_matching import GenePool
from grnapp.read.cells import labels
from grnapp.read.cells.name_columns import NO, YES, has_header, heading_words, is_flag, symbol_merit
from grnapp.read.cells.numbers import is_number, is_word
from grnapp.read.cells.rows import tidy
from grnapp.read.cells.text_table import TextTable
from grnapp.read.noted import Noted
from grnapp.wording import count_of, some_of

Role: TypeAlias = Literal["regulators", "targets"]

_LIST_HEADING = re.compile(
    "(tfs|regulators?|transcriptionfactors?|targets?|tf(?=.))(gene)?(names?|ids?|symbols?|list)?"
    "|x|v1|names?|ids?|genelist"
)
_NO_GENE = re.compile(r"Total|TOTAL|[-*\u2022]")
# Values show that a column says yes or no, but only its heading shows to what.
_ROLE_WORDS = {"regulators": r"\b(is)?tfs?\b|transcription.?factor|regulator", "targets": "target"}
_CHOICE_WORDS = r"\b(includ|keep|use\b|used\b|select|chosen|accept|approv|confirm|curated|verif)"
_OTHER_WORDS = re.compile(r"\b(not?|non|co)\b|motif|tested|bound|target of")


def is_list_heading(cell: str) -> bool:
    return labels.is_heading(cell, _LIST_HEADING, labels.GENE_HEADING)


@dataclass(frozen=True, eq=False)
class _Table:
    name: str
    columns: list[list[str]]
    is_headed: bool = False


@dataclass(frozen=True, eq=False)
class GeneTables:
    """A list as it was read, before the data shows which of its columns to use."""

    tables: Sequence[_Table] = ()
    names: tuple[str, ...] = ()
    """Instead of tables, where the list is only names."""

    @classmethod
    def of_names(cls, names: Iterable[str]) -> GeneTables:
        return cls(names=_distinct(names))

    @classmethod
    def of_tables(cls, tables: Sequence[TextTable]) -> GeneTables:
        return cls([_understood(table) for table in tables])

    @cached_property
    def every_name(self) -> tuple[str, ...]:
        """Enough to tell a table's genes from its samples."""
        columns = (column for table in self.tables for column in table.columns)
        words = (cell for column in columns for cell in column if is_word(cell))
        return tuple(dict.fromkeys([*self.choose().value, *words]))

    def choose(
        self, pool: GenePool | None = None, role: Role = "regulators"
    ) -> Noted[tuple[str, ...]]:
        if not self.tables:
            return Noted(self.names)
        places = [(table, i) for table in self.tables for i in _candidates(table, role)]
        table, column = places[0]
        found: Collection[str] = ()
        if pool and (len(places) > 1 or len(table.columns) > 1):
            found = pool.find(cell for t, i in places for cell in _distinct(t.columns[i]))
            table, column = _matching(places, found)
        cells = table.columns[column]
        # Without a familiar heading, a first cell that is no gene shows a header.
        is_odd = len(table.columns) > 1 and 2 * sum(c in found for c in cells) >= len(cells)
        is_headed = table.is_headed or (is_odd and all(c[0] not in c[1:] for c in table.columns))
        first = is_headed and (cells[0] not in found or is_list_heading(cells[0]))
        notes = []
        if len(places) > 1:
            title = cells[0] if first and cells[0] else column + 1
            notes.append(f"The {role} are from the column {title} of {table.name}.")
        if not first:
            return Noted(_distinct(cells), tuple(notes))
        flagged = _flagged(table, cells[1:], role)
        return Noted(flagged.value, (*notes, *flagged.notes), flagged.warnings)


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    unquoted = (re.sub(r"""^(["'])(.*)\1$""", r"\2", tidy(name)) for name in names)
    return tuple(dict.fromkeys(name for name in unquoted if name and not _NO_GENE.fullmatch(name)))


def _understood(table: TextTable) -> _Table:
    first, *others = table.columns
    if not others and " " not in first[0]:
        return _Table(table.name, table.columns, len(first) > 1 and is_list_heading(first[0]))
    rows = table.rows
    if len(rows) == 1:
        return _Table(table.name, rows)
    # A title can stand above the heading of a single column.
    while len(rows) > 1 and " " in rows[0][0] and not any(rows[0][1:]):
        if is_list_heading(rows[0][0]) or not any(is_list_heading(r[0]) for r in rows[1:5]):
            break
        rows = rows[1:]
    has_two = len(rows) > 2 and len(rows[0]) > 1 and any(_is_heading(cell, 2) for cell in rows[1])
    if has_two and not _is_data(rows[1], rows[2:]):  # The first row groups the headings.
        rows = [[own or above for above, own in zip(*rows[:2], strict=True)], *rows[2:]]
    columns = [list(column) for column in zip(*rows, strict=True)]
    if any(_is_heading(cell, len(columns)) for cell in rows[0]) or has_header(columns):
        is_data = len(columns) > 1 and _is_data(rows[0], rows[1:])
        return _Table(table.name, columns, is_headed=not is_data)
    cells = [cell for row in rows for cell in row if cell]
    merits = {symbol_merit("", column)[:2] for column in columns if any(column[1:])}
    is_varied = len(set(cells)) > 0.9 * len(cells) and len(merits) == 1
    if len(columns) > 2 and is_varied and labels.gene_likeness(cells) > 0.5:
        return _Table(table.name, [cells])  # A list that runs on over several lines.
    return _Table(table.name, columns)


def _is_heading(cell: str, width: int) -> bool:
    """TF is a human gene, so it counts as a heading only beside other headings."""
    return is_list_heading(cell) or (cell.lower() == "tf" and width > 1)


def _is_data(row: list[str], below: list[list[str]]) -> bool:
    """Whether the words that look like headings are values, as TF is in a column of kinds."""
    like = [i for i, cell in enumerate(row) if _is_heading(cell, len(row))]
    others = [cells for cells in below if cells != row]
    return bool(like) and all(any(cells[i] == row[i] for cells in others) for i in like)


def _candidates(table: _Table, role: Role) -> list[int]:
    """The columns that could be the list, the likeliest first."""

    def doubt(i: int) -> tuple[bool, bool, bool, int, bool]:
        heading = table.columns[i][0] if table.is_headed else ""
        is_familiar = _is_heading(heading, len(table.columns))
        return (
            not is_familiar,
            not is_familiar and all(map(is_number, table.columns[i][1:])),
            not (is_familiar and re.search(_ROLE_WORDS[role], heading_words(heading))),
            labels.symbol_rank(heading),
            is_familiar and labels.is_heading(heading, labels.INDEX_HEADING),
        )

    def can_name(cells: list[str]) -> bool:
        # Row numbers and small counts would pass for Entrez ids.
        is_measure = not any(map(is_word, cells)) and 2 * len(set(cells)) < len(cells)
        return not (labels.is_counter(cells) or is_flag(cells) or is_measure)

    if len(table.columns) == 1:
        return [0]
    usable = [i for i, column in enumerate(table.columns) if can_name(column[1:])]
    return sorted(usable, key=doubt) or [0]


def _matching(places: list[tuple[_Table, int]], found: Collection[str]) -> tuple[_Table, int]:
    """The first that is found about as well as the best: regulators beside targets stay."""
    names = [_distinct(table.columns[i][table.is_headed :]) for table, i in places]
    hits = [sum(name in found for name in each) for each in names]
    shares = [count / max(1, len(each)) for count, each in zip(hits, names, strict=True)]
    best = hits.index(max(hits))
    table, column = places[0]
    is_familiar = table.is_headed and _is_heading(table.columns[column][0], len(table.columns))
    is_first_enough = is_familiar or table is not places[best][0] or 2 * hits[0] >= hits[best]
    return places[0 if is_first_enough and shares[0] >= 0.8 * shares[best] else best]


def _flagged(table: _Table, names: list[str], role: Role) -> Noted[tuple[str, ...]]:
    """The names, without those that a column such as "Is TF?" denies."""
    flags = {
        heading: [cell.lower() for cell in cells]
        for heading, *cells in table.columns
        if is_flag(cells) and not labels.is_counter(cells)
    }
    flags = {h: cells for h, cells in flags.items() if set() < YES & set(cells) < set(cells)}
    for words in _ROLE_WORDS[role], _CHOICE_WORDS:
        fitting = [h for h in flags if re.search(words, heading_words(h))]
        if fitting := [h for h in fitting if not _OTHER_WORDS.search(heading_words(h))]:
            heading = min(fitting, key=len)
            rows = zip(names, flags[heading], strict=True)
            kept = _distinct(n for n, flag in rows if flag not in NO and not labels.is_blank(flag))
            left = count_of(len(_distinct(names)) - len(kept), "gene")
            return Noted(kept, (f'Left out of the {role} {left} without a yes in "{heading}".',))
    warning = (
        f"All rows of {table.name} are taken as {role}, whatever they say in {some_of(flags)}. "
        'To use only those that say yes, head that column "Include".'
    )
    return Noted(_distinct(names), warnings=(warning,) if flags else ())
