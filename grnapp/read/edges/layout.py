"""Telling lists of edges from matrices, and headers from genes, in a grid of text cells."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from grnapp.data.known_edges import RegulatorsIn
from grnapp.read.cells.labels import heading_key
from grnapp.read.cells.numbers import is_number, is_word

_NAME = "(gene|node)?s?(names?|symbols?|ids?)?"
_REGULATOR = re.compile(
    rf"(regulat(or|ory|ing)|reg|tf|transcriptionfactor|source|from|cause|parent){_NAME}"
    rf"|(gene|node|protein)[1a]{_NAME}"
)
_TARGET = re.compile(rf"(target|regulated|tg|to|child){_NAME}|(gene|node|protein)[2b]{_NAME}")
_TARGET_OTHERWISE = re.compile(rf"effect|(?=.){_NAME}")
_NOT_NAMES = ("true", "false", "+")
_DEFAULT_HEADINGS = (["V1", "V2"], ["0", "1"])  # of R and of pandas
_SPOILED_VALUE = re.compile(r"#[A-Z/0]+[!?]|(about|ca\.?|[<>~]) ?[\d.,]+")
_SIF_RELATION = re.compile(r"p[pd]|(regulat|activat|repress|inhibit|interact|rises_)\w*|-+[>|]")


class ListLayout(NamedTuple):
    regulator: int
    target: int
    headed: bool
    is_named: bool
    """Whether headings say which column is which."""

    def others(self, grid: np.ndarray) -> list[int]:
        """The other columns. Those after both genes come first, since ids stand before them."""
        ends, first = (self.regulator, self.target), int(_has_row_labels(grid))
        rest = (i for i in range(first, grid.shape[1]) if i not in ends)
        return sorted(
            rest, key=lambda i: (_is_id_heading(grid[0, i]) and self.headed, i < max(ends))
        )


class MatrixLayout(NamedTuple):
    names: int | None
    """The column of row names; None in a square matrix that has only column names."""
    values: list[int]
    regulators_in: RegulatorsIn | None = None
    """Set where the corner says what the rows are."""


def has_two_headers(grid: np.ndarray) -> bool:
    """Whether the first row only groups the headings in the second."""
    if len(grid) < 3:
        return False
    values = _value_columns(grid[1:])
    if len(values) >= max(2, grid.shape[1] - 1):
        return not set(values) & set(_value_columns(grid[:2]))
    return bool(_named_gene_columns(grid[1:])) and not _named_gene_columns(grid)


def matrix_layout(grid: np.ndarray) -> MatrixLayout | None:
    """None unless the cells are values under gene names, perhaps with a column of remarks."""
    values = _value_columns(grid)
    texts = [i for i in range(grid.shape[1]) if i not in values]
    # Headings decide only where the names could be numbers, since TF and TG are genes too.
    named = _named_gene_columns(grid)
    if named and (named in ((0, 1), (1, 0)) or len(texts) != 1 or is_number(grid[1, 0])):
        return None
    if not values or (len(texts) > 1 and (1 in texts or len(values) < 2)):
        return None
    if not texts and grid.shape[1] == len(grid) - 1 and all(map(is_word, grid[0])):
        return MatrixLayout(None, values)

    names = texts[0] if texts else 0
    values = [i for i in values if i != names]
    corner = grid[0, names]
    # A list of numeric identifiers has numbers in its first row too, and a name in the corner.
    if corner and not any(map(is_word, grid[0, values])):
        if not is_word(corner) or len(values) <= 3:
            return None
    elif len(values) <= 3 and len(set(grid[1:, names])) < len(grid) - 1:
        return None
    if _REGULATOR.fullmatch(heading_key(corner)):
        return MatrixLayout(names, values, "rows")
    return MatrixLayout(
        names, values, "columns" if _TARGET.fullmatch(heading_key(corner)) else None
    )


def list_layout(grid: np.ndarray) -> ListLayout:
    """By familiar headings, or else by the usual order."""
    named = _named_gene_columns(grid)
    first = int(_has_row_labels(grid))
    regulator, target = named or (first, first + (2 if _is_sif(grid[:, first:]) else 1))
    headed = bool(named) or _has_other_header(grid, regulator, target)
    return ListLayout(regulator, target, headed, bool(named))


def _is_id_heading(heading: str) -> bool:
    return heading_key(heading).endswith(("id", "entrez"))


def _value_columns(grid: np.ndarray) -> list[int]:
    """The columns that hold mostly numbers, truth values or nothing below the first row."""

    def holds_values(cells: np.ndarray) -> bool:
        words = sum(is_word(cell) and cell.lower() not in _NOT_NAMES for cell in cells)
        return 2 * words < len(cells)

    return [i for i, cells in enumerate(grid[1:20].T) if holds_values(cells)]


def _named_gene_columns(grid: np.ndarray) -> tuple[int, int] | None:
    """The regulator's and the target's column, where the first row says so."""
    keys = [heading_key(cell) for cell in grid[0]]

    def find(*kinds: re.Pattern[str]) -> int | None:
        for kind in kinds:
            if fits := [i for i, key in enumerate(keys) if kind.fullmatch(key)]:
                # Databases give an accession and a symbol for each gene; symbols match more often.
                return min(fits, key=lambda i: not re.search("symbol|name", keys[i]))
        return None

    regulator, target = find(_REGULATOR), find(_TARGET, _TARGET_OTHERWISE)
    if regulator is None or target is None:
        return None
    # Genes can be called Gene1 and Gene2, but then others are called Gene3.
    stem = re.fullmatch(r"(\w+)[1a]", keys[regulator])
    below = (heading_key(cell) for cell in grid[1:20, [regulator, target]].ravel())
    if stem and any(re.fullmatch(rf"{stem[1]}(\d+|[c-z])", key) for key in below):
        repeats = grid[1:, regulator] == grid[0, regulator], grid[1:, target] == grid[0, target]
        if np.any(repeats) or any(map(is_number, grid[0])):
            return None
    return regulator, target


def _has_row_labels(grid: np.ndarray) -> bool:
    """Whether the first column only labels rows: a number, or the next two joined."""
    if grid.shape[1] < 3:
        return False
    labels = grid[1:200, 0]
    counts = all(map(str.isdigit, labels)) and len(set(labels)) == len(labels) > 0
    if len(labels) and all(_is_pair_key(*cells) for cells in grid[1:200, :3]):
        return True
    return not grid[0, 0] or (counts and all(map(is_word, grid[1:200, 1:3].ravel())))


def _is_pair_key(key: str, regulator: str, target: str) -> bool:
    rest = key.removeprefix(regulator)
    return is_word(target) and rest not in (key, target) and rest.endswith(target)


def _is_sif(grid: np.ndarray) -> bool:
    """Whether the rows run regulator, relation, target, as in Cytoscape's SIF."""
    return grid.shape[1] > 2 and all(map(_SIF_RELATION.fullmatch, grid[-20:, 1][len(grid) > 1 :]))


def _has_other_header(grid: np.ndarray, regulator: int, target: int) -> bool:
    """Whether a first row that does not name both gene columns is a header all the same."""
    first, below = grid[0], grid[1:50]
    over_numbers = (
        is_word(cell)
        and not _SPOILED_VALUE.fullmatch(cell)
        and any(map(is_number, column))
        and not any(map(is_word, column))
        for cell, column in zip(first, below.T, strict=True)
    )
    if not first[0]:
        return True
    if {first[regulator], first[target]} & set(grid[1:, [regulator, target]].ravel()):
        return False
    if any(over_numbers) or list(first[:2]) in _DEFAULT_HEADINGS:
        return True
    keys = heading_key(first[regulator]), heading_key(first[target])
    familiar = _REGULATOR.fullmatch(keys[0]) or _TARGET.fullmatch(keys[1])
    symbols = (first[regulator] + first[target]).isupper()  # TF and TG are human genes.
    return bool(familiar) and not symbols and not any(map(is_number, first))
