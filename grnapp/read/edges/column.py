"""A column of scores or labels beside the genes of an edge list."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from grnapp.arrays import Floats, Ints
from grnapp.errors import InputError
from grnapp.read.cells.name_columns import spread
from grnapp.read.cells.numbers import find_number_style, is_missing, is_number, is_word

DENIAL = re.compile(r"[-+\u2212]?(0+([.,]0*)?|[.,]0+)(e[-+\u2212]?\d+)?|false|no")
"""A cell, in lower case, that says "no edge"."""


@dataclass(frozen=True, eq=False)
class Column:
    file: str
    key: str
    """The heading, in lower case and without punctuation; empty if there is none."""
    title: str
    """What messages call the column."""
    cells: np.ndarray
    lines: Ints

    @property
    def sample(self) -> list[str]:
        """Some cells from all along the column."""
        return list(spread(self.cells))

    @property
    def is_numeric(self) -> bool:
        """Whether most cells that say anything are numbers."""
        return sum(map(is_number, self.sample)) > sum(map(is_word, self.sample))

    def codes(self) -> Ints:
        """A number for each different cell, and zero for those that deny an edge or are empty."""
        codes, distinct = pd.factorize(self.cells)
        # A bare minus is a sign here.
        is_edge = [c == "-" or not (is_missing(c) or DENIAL.fullmatch(c.lower())) for c in distinct]
        return np.where(np.array(is_edge)[codes], codes + 1, 0)

    def at(self, rows: Ints) -> Column:
        return replace(self, cells=self.cells[rows], lines=self.lines[rows])

    def before(self, mark: str) -> Column:
        """The column with each cell cut off at `mark`."""
        return replace(self, cells=np.array([c.partition(mark)[0] for c in self.cells], object))

    def numbers(self, words: Mapping[str, float] | None = None) -> Floats:
        """NaN where a value is missing. Text is refused, unless `words` gives it a value."""
        style, words = find_number_style(self.sample, self.file), words or {}
        codes, distinct = pd.factorize(self.cells)
        values = [words[c.lower()] if c.lower() in words else style.parse(c) for c in distinct]
        if None in values:
            row = (codes == values.index(None)).argmax()
            raise InputError(
                f"{self.file}, line {self.lines[row]}: {self.cells[row]!r} in {self.title} is not "
                "a number. Correct it or remove that line."
            )
        numbers: Floats = np.array(values, dtype=float)[codes]
        return numbers
