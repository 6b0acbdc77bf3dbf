"""Partial least squares (SIMPLS) for many targets on the same predictors."""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.batches import Batch, add_draws
from grnapp.kernels.compiling import kernel, template
from grnapp.kernels.lanes import LANES, load, spread, store, where
from grnapp.kernels.tiles import clear, column_dots, multiply, transposed

_EXHAUSTED = 1e-9
"""The share of squared covariance below which a further component would only fit rounding."""


@kernel
def add_pls_draws(batch: Batch, components: int) -> None:
    add_draws(pls_importances, batch, components)


@template
def pls_importances(x: Floats, y: Floats, own: Ints, components: int) -> Floats:
    """Each predictor's squared importance in projection, for each column of the tiles `y`:

        predictors * sum_a(explained_a * w_a^2) / sum_a(explained_a)

    where w_a are SIMPLS weights scaled so that the score x w_a has unit length, and explained_a is
    that score's squared correlation with the target. `x` and `y` are centred. `own` gives the
    column of `x` that is the target itself, or -1; it is left out.

    For one target, SIMPLS's weights are the conjugate-gradient directions of x'x w = x'y.
    """
    predictors = x.shape[1]
    rows = transposed(x)
    gram = rows @ x
    importances = np.empty((len(y), predictors, LANES), np.float32)
    covariance = np.empty((predictors, LANES), np.float32)
    direction = np.empty((predictors, LANES), np.float32)
    loading = np.empty((predictors, LANES), np.float32)
    for index in range(len(y)):
        importance, own_row = importances[index], load(own, index, 0)
        multiply(rows, y[index], covariance)
        for row in range(predictors):
            store(covariance, row, 0, where(own_row != row, load(covariance, row, 0), 0.0))
            store(direction, row, 0, load(covariance, row, 0))
        clear(importance)
        left = column_dots(covariance, covariance)
        floor = left * _EXHAUSTED
        total = spread(0.0)
        for _ in range(components):
            multiply(gram, direction, loading)
            squared_length = column_dots(direction, loading)
            alive = (left > floor) & (squared_length > 0.0)
            stride = where(alive, left / squared_length, 0.0)
            total += stride * left
            next_left = spread(0.0)
            for row in range(predictors):
                weight = stride * load(direction, row, 0)
                store(importance, row, 0, load(importance, row, 0) + weight * weight)
                rest = load(covariance, row, 0) - stride * load(loading, row, 0)
                rest = where(own_row != row, rest, 0.0)
                store(covariance, row, 0, rest)
                next_left += rest * rest
            carry = where(alive, next_left / left, 0.0)
            for row in range(predictors):
                store(direction, row, 0, load(covariance, row, 0) + carry * load(direction, row, 0))
            left = next_left
        used = where(own_row >= 0, spread(predictors - 1.0), predictors)
        scale = where(total > 0.0, used / total, 0.0)
        for row in range(predictors):
            store(importance, row, 0, load(importance, row, 0) * scale)
    return importances
