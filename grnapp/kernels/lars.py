"""The first steps of least-angle regression, for many targets on the same predictors."""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel, step, template
from grnapp.kernels.lanes import LANES, load, smaller, spread, store, true_lanes, where

_NEVER = 1e30
_EXHAUSTED = 1e-5
"""The share of the first correlation, or of a column's squared length, that counts as nothing."""


@template
def lars_entries(x: Floats, y: Floats, own: Ints, steps: int) -> Ints:
    """For each column of `y`, the columns of `x` in the order that they enter the model.

    Returns targets x steps, with -1 after a path has ended. `x` is centred. `own` gives the column
    of `x` that is the target itself, or -1; it never enters.
    """
    targets, (samples, predictors) = y.shape[1], x.shape
    width = predictors + -predictors % LANES
    rows = np.empty((width, samples), np.float32)
    for row in range(width):
        for sample in range(samples):
            rows[row, sample] = x[sample, row] if row < predictors else 0
    correlations = y.T @ rows.T
    barred, floors, entries = _start(correlations, predictors, own, steps)

    # With many predictors, only the rows of the Gram matrix that some path reaches are computed.
    gram = np.empty((min(predictors, targets * steps), width), np.float32)
    reached = np.empty((min(predictors, targets), samples), np.float32)
    slots, filled = np.empty(predictors, np.int32), 0
    for predictor in range(predictors):
        slots[predictor] = -1
    factors = np.empty((targets, steps, steps))
    for active in range(1, steps):
        new = 0
        for target in range(targets):
            newest = entries[target, active - 1]
            if newest >= 0 and slots[newest] < 0:
                slots[newest] = filled + new
                for sample in range(samples):
                    reached[new, sample] = rows[newest, sample]
                new += 1
        if new:
            np.dot(reached[:new], rows.T, gram[filled : filled + new])
            filled += new
        _advance(gram, slots, correlations, barred, floors, factors, entries, active)
    return entries


@kernel
def _start(
    correlations: Floats, predictors: int, own: Ints, steps: int
) -> tuple[Floats, Floats, Ints]:
    """Which columns cannot enter, the level at which each path ends, and its first entry."""
    targets, width = correlations.shape
    barred = np.empty((targets, width), np.float32)
    floors = np.empty(targets, np.float32)
    entries = np.empty((targets, steps), np.int32)
    for target in range(targets):
        for column in range(width):
            barred[target, column] = _NEVER if column >= predictors or column == own[target] else 0
        first, level = -1, np.float32(0)
        for column in range(predictors):
            size = abs(correlations[target, column])
            if size > level and column != own[target]:
                first, level = column, size
        for position in range(steps):
            entries[target, position] = -1 if position else first
        floors[target] = level * _EXHAUSTED
    return barred, floors, entries


@step
def _extend_factor(gram: Floats, slots: Ints, members: Ints, factor: Floats) -> bool:
    """Add the newest member to the Cholesky factor. False if it depends on the others."""
    last = len(members) - 1
    for column in range(last + 1):
        rest = np.float64(gram[slots[members[last]], members[column]])
        for inner in range(column):
            rest -= factor[last, inner] * factor[column, inner]
        if column < last:
            factor[last, column] = rest / factor[column, column]
    factor[last, last] = np.sqrt(max(rest, 0.0))
    return bool(rest > _EXHAUSTED * gram[slots[members[last]], members[last]])


@step
def _solve(factor: Floats, vector: Floats, size: int) -> None:
    """vector = inverse(factor @ factor.T) @ vector."""
    for row in range(size):
        for column in range(row):
            vector[row] -= factor[row, column] * vector[column]
        vector[row] /= factor[row, row]
    for row in range(size - 1, -1, -1):
        for column in range(row + 1, size):
            vector[row] -= factor[column, row] * vector[column]
        vector[row] /= factor[row, row]


@kernel
def _advance(
    gram: Floats,
    slots: Ints,
    correlations: Floats,
    barred: Floats,
    floors: Floats,
    factors: Floats,
    entries: Ints,
    active: int,
) -> None:
    """Move each path along its equiangular direction until another predictor catches up."""
    width = gram.shape[1]
    direction = np.empty(active, np.float64)
    scratch = np.empty((3, width), np.float32)  # Slopes, distances, and the nearest in each lane.
    for target in range(len(entries)):
        members = entries[target][:active]
        if members[-1] < 0 or not _extend_factor(gram, slots, members, factors[target]):
            continue
        barred[target, members[-1]] = _NEVER
        level = abs(correlations[target, members[0]])
        for member in range(active):
            direction[member] = 1.0 if correlations[target, members[member]] > 0 else -1.0
        _solve(factors[target], direction, active)

        nearest = spread(_NEVER)
        for first in range(0, width, LANES):
            slope = spread(0.0)
            for member in range(active):
                slope += direction[member] * load(gram, slots[members[member]], first)
            now = load(correlations, target, first)
            rising, falling = (level - now) / (1.0 - slope), (level + now) / (1.0 + slope)
            distance = smaller(
                where(rising > 0.0, rising, _NEVER), where(falling > 0.0, falling, _NEVER)
            ) + load(barred, target, first)
            store(scratch, 0, first, slope)
            store(scratch, 1, first, distance)
            nearest = smaller(nearest, distance)
        store(scratch, 2, 0, nearest)
        stride = scratch[2, 0]
        for lane in range(1, LANES):
            stride = min(stride, scratch[2, lane])
        if level - stride <= floors[target]:
            continue
        for first in range(0, width, LANES):
            moved = load(correlations, target, first) - stride * load(scratch, 0, first)
            store(correlations, target, first, moved)
            if true_lanes(load(scratch, 1, first) == stride):
                for column in range(first, first + LANES):
                    if scratch[1, column] == stride:
                        entries[target, active] = column
