"""Least-angle regression on random halves of the samples, with randomly weighted predictors."""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel
from grnapp.kernels.lars import lars_entries
from grnapp.kernels.randomness import below, draw_next, restart
from grnapp.kernels.tiles import centred, scale_columns

_FINE = 1 << 24


@kernel
def add_splits(
    x: Floats,
    y: Floats,
    own: Ints,
    key: int,
    first: int,
    count: int,
    min_weight: float,
    steps: int,
    totals: Floats,
) -> None:
    """Add the areas of both halves of `count` splits, numbered from `first`, to `totals`."""
    samples, predictors = x.shape
    stream, order = np.empty(1, np.uint64), np.empty(samples, np.int32)
    weights = np.empty(predictors, np.float32)
    for split in range(first, first + count):
        restart(stream, key, split)
        for sample in range(samples):
            order[sample] = sample
        for position in range(samples // 2):
            draw_next(stream, order, position, samples)
        for half in order[: samples // 2], order[samples // 2 :]:
            for column in range(predictors):
                weights[column] = 1 - (1 - min_weight) * below(stream, _FINE) / _FINE
            part = centred(x, half, None)
            scale_columns(part, weights)
            add_areas(totals, lars_entries(part, centred(y, half, None), own, steps))


@kernel
def add_areas(totals: Floats, entries: Ints) -> None:
    """Credit each predictor with the number of steps for which it was in the model."""
    targets, steps = entries.shape
    for target in range(targets):
        for position in range(steps):
            if entries[target, position] >= 0:
                totals[entries[target, position], target] += steps - position
