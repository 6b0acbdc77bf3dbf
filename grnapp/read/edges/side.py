"""Which side of a matrix of edges holds the regulators."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from grnapp.arrays import Bools
from grnapp.data.gene_matching import GenePool
from grnapp.data.known_edges import RegulatorsIn
from grnapp.errors import InputError

_CLEARLY_FEWER = 1.5


class MatrixSideError(InputError):
    """Nothing shows which way a square matrix runs. Read again with `regulators_in`."""


def find_side(
    name: str,
    rows: Sequence[str],
    columns: Sequence[str],
    weights: np.ndarray,
    pool: GenePool | None,
) -> tuple[RegulatorsIn, str]:
    """The side, and how it is known. `weights` is zero where there is no edge."""
    edges: Bools = (weights != 0) & (np.array(rows)[:, None] != np.array(columns))
    in_rows, in_columns = _shares_from_regulators(rows, columns, edges, pool)
    more, less = max(in_rows, in_columns), min(in_rows, in_columns)
    is_lopsided = max(edges.shape) >= _CLEARLY_FEWER * min(edges.shape)
    if more > 2 * less and more >= (0.8 if is_lopsided else 0.3):
        return _side(in_rows > in_columns), "where the listed regulators have their edges"
    used = int(edges.any(axis=1).sum()), int(edges.any(axis=0).sum())
    if not is_lopsided and max(used) >= _CLEARLY_FEWER * min(used):
        return _side(used[0] <= used[1]), f"where only {min(used):,} genes have edges"
    if len(rows) != len(columns):
        return _side(len(rows) < len(columns)), "the shorter side"
    if list(rows) == list(columns) and np.array_equal(weights, weights.T):
        return "rows", "though it is symmetric"
    raise MatrixSideError(
        f"{name} is a square matrix with edges on both sides alike, so its regulators could be "
        "the rows or the columns."
    ).remedied('Say "rows" or "columns"', "regulators_in")


def _side(in_rows: bool) -> RegulatorsIn:
    return "rows" if in_rows else "columns"


def _shares_from_regulators(
    rows: Sequence[str], columns: Sequence[str], edges: Bools, pool: GenePool | None
) -> tuple[float, float]:
    """For either reading, the share of the edges that would start at a listed regulator."""
    if pool is None or not edges.any():
        return 0, 0
    listed = pool.regulators_among([*rows, *columns])
    return (
        float(edges[[name in listed for name in rows]].sum() / edges.sum()),
        float(edges[:, [name in listed for name in columns]].sum() / edges.sum()),
    )
