"""Random subsets that all targets share."""

from collections.abc import Callable

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.batches import Batch, Subsets, add_draws
from grnapp.kernels.lanes import LANES
from grnapp.kernels.randomness import deal
from grnapp.kernels.tiles import from_tiles, to_tiles
from grnapp.methods.base import Checkpoint, Solver
from grnapp.methods.problem import Problem

BatchFit = Callable[[Batch], None]
"""Calls `add_draws` with a method's fit and settings."""


def in_python(fit: Callable[..., Floats], settings: object, batch: Batch) -> None:
    """`add_draws` for a fit that is not compiled."""
    add_draws.py_func(fit, batch, settings)  # type: ignore[attr-defined]


class Hands:
    """A random subset for each draw, dealt so that all items are drawn equally often.

    With independent draws, a lucky regulator would rise for every target at once.
    """

    def __init__(self, key: int, sizes: Ints, population: int) -> None:
        self.items = deal(key, sizes.astype(np.int64), population)
        self._bounds = np.r_[0, np.cumsum(sizes, dtype=np.int64)]

    def of(self, draws: range) -> Subsets:
        return Subsets(self.items, self._bounds[draws.start : draws.stop + 1])


class SharedDrawSolver(Solver):
    """Averages a fit over draws of samples and regulators, standardised within each draw."""

    def __init__(
        self,
        problem: Problem,
        regulators: Hands,
        samples: Callable[[range], Subsets],
        fit: BatchFit,
        votes: int = 0,
    ) -> None:
        self.problem = problem
        self._values = problem.regulator_values()
        self._regulators, self._samples, self._fit, self._votes = regulators, samples, fit, votes

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        own_rows = self.problem.own_rows(targets)
        own = to_tiles(own_rows[None], fill=-1)[:, 0]
        tiles = to_tiles(self.problem.target_values(targets))
        totals = np.zeros((len(tiles), len(self.problem.regulators), LANES), np.float32)
        for part in self.between_checkpoints(draws, len(own_rows)):
            checkpoint()
            samples, regulators = self._samples(part), self._regulators.of(part)
            self._fit(Batch(self._values, tiles, own, samples, regulators, self._votes, totals))
        return from_tiles(totals, len(own_rows))

    def finish(self, totals: Floats) -> Floats:
        times_drawn = np.bincount(self._regulators.items, minlength=len(totals))
        totals /= np.maximum(times_drawn, 1)[:, None]
        return totals


def single_fit(problem: Problem, key: int, fit: BatchFit, seconds: float) -> Solver:
    """The absolute weights of one fit on all the data, shuffled for the sake of any folds."""
    regulators, samples = len(problem.regulators), problem.samples
    solver = SharedDrawSolver(
        problem,
        Hands(key, np.array([regulators]), regulators),
        Hands(key, np.array([samples]), samples).of,
        fit,
    )
    solver.seconds = seconds
    return solver
