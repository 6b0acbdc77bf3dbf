"""Many shared draws in one call. On small data, threads would queue for Python between draws."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel, template
from grnapp.kernels.lanes import LANES
from grnapp.kernels.tiles import standardised_columns, standardised_rows
from grnapp.kernels.votes import add_magnitudes, keep_largest


class Subsets(NamedTuple):
    """Subset i is items[bounds[i] : bounds[i + 1]]."""

    items: Ints
    bounds: Ints


class Batch(NamedTuple):
    values: Floats
    """Samples x regulators."""
    targets: Floats
    """Tiles."""
    own: Ints
    """Tiles x LANES: each target's column of `values`, or -1."""
    samples: Subsets
    regulators: Subsets
    votes: int
    """How many regulators of a draw score 1. With 0, each scores the magnitude of its weight."""
    totals: Floats
    """Tiles of all regulators' scores, to which the draws are added."""


@template
def add_draws(fit: Callable[..., Floats], batch: Batch, settings: object) -> None:
    """Calls fit(x, tiles of y, own, settings) for each draw, which gives tiles of weights.

    `x` and `y` are standardised within the draw. `own` is each target's column of `x`, or -1.
    """
    for draw in range(len(batch.samples.bounds) - 1):
        x, y, own, regulators = _take(batch, draw)
        _credit(batch, regulators, fit(x, y, own, settings))


@kernel
def _take(batch: Batch, draw: int) -> tuple[Floats, Floats, Ints, Ints]:
    samples = batch.samples.items[batch.samples.bounds[draw] : batch.samples.bounds[draw + 1]]
    bounds = batch.regulators.bounds
    regulators = batch.regulators.items[bounds[draw] : bounds[draw + 1]]
    column_of = np.empty(batch.values.shape[1] + 1, np.int32)  # The spare place answers for -1.
    for regulator in range(len(column_of)):
        column_of[regulator] = -1
    for column in range(len(regulators)):
        column_of[regulators[column]] = column
    own = np.empty(batch.own.shape, np.int32)
    for index in range(len(own)):
        for lane in range(LANES):
            own[index, lane] = column_of[batch.own[index, lane]]
    x = standardised_columns(batch.values, samples, regulators)
    return x, standardised_rows(batch.targets, samples), own, regulators


@kernel
def _credit(batch: Batch, regulators: Ints, weights: Floats) -> None:
    if batch.votes:  # A vote means something only if at least as many regulators go without.
        keep_largest(weights, max(1, min(batch.votes, len(regulators) // 2)))
    add_magnitudes(batch.totals, regulators, weights)
