"""Finds the regulators that are themselves the strongest directions of variation."""

import numpy as np

from grnapp.arrays import Floats, Ints

_DIRECTIONS_TRIED, _RIVALS = 10, 20
_GENES_A_DIRECTION = 10
"""With fewer, directions bend toward single genes."""
_FEWEST_FREE, _MOST_FREE_TRUSTED = 3, 8
"""Real genes differ in noise, so with more samples small remainders are commoner than in theory."""
_ALIKE = 0.9
"""Regulators that correlate more than this follow one direction, and count once."""
_CHANCE, _ROUNDING = 1e-4, 1e-6


def hubs_among(regulators: Ints, loadings: Floats, clear: int) -> Ints:
    """Positions in `regulators`. `loadings` are the components of genes of unit length, of which
    the first `clear` stand above noise.

    A hub is the mean of its targets, so the strongest directions leave next to nothing of it. Among
    the genes of which they leave least, those under a remainder x number about x^(free / 2). That
    gives the chance of so many regulators so low.
    """
    genes, rank = loadings.shape
    left, hubs, least = np.ones(genes), regulators[:0], np.log(_CHANCE)
    most = min(max(clear, _DIRECTIONS_TRIED), rank - _FEWEST_FREE, genes // _GENES_A_DIRECTION)
    for taken in range(1, most + 1):
        left = np.maximum(left - np.square(loadings[:, taken - 1], dtype=float), _ROUNDING)
        rivals = min(taken + _RIVALS, genes - 1)
        best = np.argsort(left[regulators], kind="stable")[:taken]
        own = loadings[regulators[best]]
        best = best[np.abs(np.tril(own @ own.T, -1)).max(axis=1, initial=0) < _ALIKE]
        ratios = left[regulators[best]] / np.partition(left, rivals)[rivals]
        free = min(rank - taken, _MOST_FREE_TRUSTED)
        expected = rivals * len(regulators) / genes * ratios[ratios < 1] ** (free / 2)
        counts = np.arange(1, len(expected) + 1)
        chances = counts * np.log(expected) - np.cumsum(np.log(counts))  # Poisson's, at most.
        if chances.min(initial=0) < least:
            hubs, least = best[: chances.argmin() + 1], chances.min()
    return hubs
