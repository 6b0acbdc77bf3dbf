"""An expression table has the shape of a matrix or a list of edges, but is neither."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from grnapp.data.gene_matching import GenePool
from grnapp.errors import InputError
from grnapp.read.cells.labels import gene_likeness
from grnapp.read.cells.name_columns import spread
from grnapp.read.cells.numbers import is_number
from grnapp.wording import some_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from grnapp.read.edges.column import Column


def refuse_samples(
    name: str, sides: Sequence[Sequence[str]], values: Sequence[str], pool: GenePool | None
) -> None:
    """Refuse measurements between two sets of names, if one of these is not genes."""
    if not set(sides[0]).isdisjoint(sides[1]) or len(set(filter(is_number, values))) <= 5:
        return
    found = [bool(pool and pool.find(side)) for side in sides]
    for side, own, other in zip(sides, found, found[::-1], strict=True):
        is_unnamed = all(map(is_number, spread(side))) and not all(map(str.isdigit, side))
        if not own and (other or is_unnamed or gene_likeness(side) < -0.3):
            raise _refusal(name, f"{some_of(side, 3)} are not genes{' of the data' * other}")


def refuse_unnamed_samples(name: str, weights: np.ndarray) -> None:
    """With as many samples as genes, only the diagonal gives the table away."""
    if len(np.unique(weights.diagonal())) > max(5, len(weights) / 2):
        raise _refusal(name, "its rows have no names, and its diagonal is filled with values")


def refuse_gene_rows(name: str, ends: np.ndarray, columns: Sequence[Column]) -> None:
    """Two columns of names before the samples are a gene's id and its symbol or description."""
    if len(columns) < 4 or len(ends) < 10 or len(np.unique(ends[:, 0])) < 0.98 * len(ends):
        return
    if sum(column.is_numeric for column in columns[:30]) >= 4:
        raise _refusal(name, "it has one row for each gene, and many columns of values")


def _refusal(name: str, why: str) -> InputError:
    return InputError(
        f"{name} looks like an expression table, not like edges: {why}. Give a table with a "
        "regulator and a target in each row, or a matrix with genes on both sides."
    )
