"""Linear support vector regression for many targets on the same predictors."""

from typing import NamedTuple

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.batches import Batch, add_draws
from grnapp.kernels.compiling import kernel, step, template
from grnapp.kernels.contractions import FASTER_HERE, LEVELS, in_pairs, multiply_roughly
from grnapp.kernels.lanes import LANES, Lanes, load, root, spread, store, true_lanes
from grnapp.kernels.tiles import clear, clip, column_dots, multiply, transposed

_RELAXATION = 1.9
_RECENCY = 7.0
"""In the mean of the steps, step t counts about as t to this power."""
_MEAN_GAP_SHARE = 0.65
"""Of the tolerance: gaps partly cancel in their mean."""
_MOST_STEPS = 20_000


class Settings(NamedTuple):
    cost: float
    epsilon: float
    tolerance: float


@kernel
def add_svr_draws(batch: Batch, settings: Settings) -> None:
    add_draws(svr_weights, batch, settings)


@template
def svr_weights(x: Floats, y: Floats, own: Ints, settings: Settings) -> Floats:
    """For each column of the tiles `y`, the w that minimises

        |w|^2 / 2 + cost * sum(max(0, |y - x w - b| - epsilon))

    `x` and `y` are centred. `own` gives the column of `x` that is the target itself, or -1; its
    weight is held at zero. ADMM alternates a ridge fit, which is one matrix for all the targets,
    with clipping of the residuals. Its steps spiral round the answer, so their mean is used.
    Momentum and Anderson acceleration save no steps.
    """
    (samples, predictors), (cost, epsilon, tolerance) = x.shape, settings
    # This sets the speed of convergence. Far above the cost, gaps are small long before the end.
    rho = min(1.5, 1.5 * cost, 0.7 * samples / predictors)
    bound = cost / rho
    ridge, slack, first, second = _ridge(x, 1 / rho)
    first_pairs, second_pairs = in_pairs(first), in_pairs(second)
    packed, sums = np.empty((samples, LANES), np.int32), np.empty((samples, LANES), np.int32)
    weights = np.empty((len(y), predictors, LANES), np.float32)
    state = np.empty((samples, LANES), np.float32)
    goal = np.empty((samples, LANES), np.float32)
    fit = np.empty((samples, LANES), np.float32)
    mean_goal = np.empty((samples, LANES), np.float32)
    mean_gap = np.empty((samples, LANES), np.float32)
    own_ridge = np.empty((samples, LANES), np.float32)
    own_slack = np.empty((1, LANES), np.float32)
    for index in range(len(y)):
        target, w = y[index], weights[index]

        # Leaving one predictor out of a ridge fit is a rank-one change along its row of `ridge`.
        clear(own_ridge)
        for lane in range(LANES):
            column = own[index, lane]
            own_slack[0, lane] = slack[column] if column >= 0 else 1.0
            for row in range(samples if column >= 0 else 0):
                own_ridge[row, lane] = ridge[column, row]

        clear(state)
        clear(mean_goal)
        clear(mean_gap)
        for row in range(samples):
            store(goal, row, 0, load(target, row, 0))
        intercept, squares = spread(0.0), column_dots(goal, goal)
        own_weight = column_dots(own_ridge, goal) / load(own_slack, 0, 0)
        for taken in range(_MOST_STEPS):
            lengths, middle = root(squares) + 1e-10, w if len(second) else fit
            if FASTER_HERE and not true_lanes(lengths > tolerance * LEVELS / 2):
                multiply_roughly(first_pairs, goal, lengths, middle, packed, sums)
                if len(second):
                    multiply_roughly(second_pairs, middle, lengths, fit, packed, sums)
            else:
                multiply(first, goal, middle)
                multiply(second, middle, fit)
            unpin, newest = own_weight / rho, spread(_RECENCY / (taken + _RECENCY))
            total = own_total = gaps = squares = spread(0.0)
            for row in range(samples):
                value, along = load(state, row, 0), load(own_ridge, row, 0)
                residual = load(target, row, 0) - load(fit, row, 0) - intercept + unpin * along
                gap = residual - value + _multiplier(value, epsilon, bound)
                value += _RELAXATION * gap
                wanted = load(target, row, 0) - value + 2 * _multiplier(value, epsilon, bound)
                store(state, row, 0, value)
                store(goal, row, 0, wanted)
                total += wanted
                squares += wanted * wanted
                own_total += wanted * along
                _blend(mean_goal, row, wanted, newest)
                gap = _blend(mean_gap, row, gap, newest)
                gaps += gap * gap
            intercept, own_weight = total / samples, own_total / load(own_slack, 0, 0)
            if not true_lanes(gaps > (_MEAN_GAP_SHARE * tolerance) ** 2 * samples):
                break

        own_weight = column_dots(own_ridge, mean_goal) / load(own_slack, 0, 0)
        for row in range(samples):
            store(goal, row, 0, load(mean_goal, row, 0) + own_weight * load(target, row, 0))
        multiply(ridge, goal, w)
        for lane in range(LANES):
            if own[index, lane] >= 0:
                w[own[index, lane], lane] = 0
    return weights


@kernel
def _ridge(x: Floats, penalty: float) -> tuple[Floats, Floats, Floats, Floats]:
    """The matrix that turns a target into ridge weights, 1 - diagonal(that @ x), and two factors.

    The factors, applied in turn, give the fitted values, and neither lengthens a vector. Two thin
    ones pay only if samples far outnumber predictors; otherwise the second is empty.
    """
    samples, predictors = x.shape
    exact = np.empty(x.shape, np.float64)
    for row in range(samples):
        for column in range(predictors):
            exact[row, column] = x[row, column]
    gram = exact.T @ exact if predictors <= samples else exact @ exact.T
    for row in range(len(gram)):
        gram[row, row] += penalty
    inverse = np.linalg.inv(gram).T
    ridge = exact @ inverse if predictors <= samples else inverse @ exact
    slack = np.empty(predictors, np.float64)
    for column in range(predictors):
        slack[column] = 1
    for row in range(samples):
        for column in range(predictors):
            slack[column] -= ridge[row, column] * exact[row, column]
    weigh = transposed(ridge)
    if samples < 2 * predictors:
        return weigh, slack, x @ weigh, np.empty((0, 0), np.float32)
    factor = transposed(exact @ np.linalg.cholesky(inverse))
    return weigh, slack, factor, transposed(factor)


@step
def _multiplier(state: Lanes, epsilon: float, bound: float) -> Lanes:
    """The part of the state that the loss pushes back on; the rest is the residual."""
    return clip(state - clip(state, epsilon), bound)


@step
def _blend(means: Floats, row: int, newest: Lanes, share: Lanes) -> Lanes:
    mean = load(means, row, 0) + share * (newest - load(means, row, 0))
    store(means, row, 0, mean)
    return mean
