"""Columns that were computed from the samples, and so resemble them: sums, means, spreads."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from grnapp.read.expression.roles.profiles import Mask, Numbers, products

_STATISTICS: dict[str, Callable[..., Any]] = {
    "mean": np.mean,
    "sum": np.sum,
    "median": np.median,
    "maximum": np.max,
    "minimum": np.min,
    "standard deviation": partial(np.std, ddof=1),
    "variance": partial(np.var, ddof=1),
}
# A true sample is nearly as far from anything made of the others as from the nearest of them.
_NEARER = 0.1
_MOST_COMBINED = 60
_SPARE_ROWS = 8


class RowStatistics:
    """The usual summaries of each gene across some samples."""

    def __init__(self, samples: Numbers) -> None:
        self._rows, self._weights = _telling_rows(samples)
        self._samples = samples[self._rows]
        self._each = {name: of(self._samples, axis=1) for name, of in _STATISTICS.items()}

    def matching(self, column: Numbers) -> str | None:
        """The name of the summary that a column is, but for rounding."""
        column = column[self._rows]
        if len(np.unique(column)) < 6 or np.isnan(column).any():
            return None
        nearest = (self._weights * np.abs(self._samples.T - column)).sum(axis=1).min()
        errors = {name: self._weights @ np.abs(each - column) for name, each in self._each.items()}
        best = min(errors, key=errors.__getitem__)
        own = self._weights @ np.minimum(np.abs(column - np.median(column)), 0.3 * np.abs(column))
        return best if errors[best] < _NEARER * min(nearest, own) else None


def combinations(values: Numbers, among: Mask) -> Iterable[int]:
    """The columns that are a sum or mean of others, weighted or not, such as a group's mean."""
    columns = np.flatnonzero(among)
    if not 2 < len(columns) <= _MOST_COMBINED:
        return
    rows, weights = _telling_rows(values[:, columns])
    if len(weights) < len(columns) + _SPARE_ROWS:
        return
    scaled = values[rows][:, columns] * weights[:, None]
    gram = products(scaled)
    lengths = gram.diagonal().copy()
    distances = lengths - gram**2 / (lengths[:, None] + 1e-12)  # From the best multiple of each.
    np.fill_diagonal(distances, np.inf)
    allowed = _NEARER**2 * distances.min(axis=0) * (1 - len(columns) / len(weights))
    gram += np.diag(1e-11 * lengths + 1e-12)
    unexplained = 1 / np.linalg.inv(gram).diagonal()
    for column in np.flatnonzero(unexplained < allowed):
        # Each part of a sum follows from the rest as well, but only with negative weights.
        parts = np.delete(np.arange(len(columns)), column)
        while len(parts) > 1:
            shares = np.linalg.solve(gram[np.ix_(parts, parts)], gram[parts, column])
            if shares.min() >= 0:
                error = lengths[column] - shares @ gram[parts, column]
                if error < allowed[column] and shares.max() < 0.9 * shares.sum():
                    yield int(columns[column])
                break
            parts = np.delete(parts, shares.argmin())


def _telling_rows(samples: Numbers) -> tuple[Mask, Numbers]:
    """The complete rows that rounding disturbs least, with weights that make them count alike."""
    sizes = np.nan_to_num(np.abs(samples).mean(axis=1))
    rows = sizes > (np.median(sizes) if len(sizes) > 200 else 0)
    return rows, 1 / sizes[rows]
