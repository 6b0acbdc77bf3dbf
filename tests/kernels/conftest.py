from dataclasses import dataclass

import numpy as np
import pytest

from grnapp.kernels.tiles import from_tiles, to_tiles
from grnapp.resources.simulator import simulate


@dataclass
class Draw:
    """Standardised predictors and targets; some targets are among the predictors."""

    x: np.ndarray
    y: np.ndarray
    own: np.ndarray

    def solve(self, kernel, settings):
        own = to_tiles(self.own[None], fill=-1)[:, 0]
        return from_tiles(kernel(self.x, to_tiles(self.y), own, settings), len(self.own))

    def one_by_one(self, fit):
        """What an independent one-target solver gives, with each target's own column removed."""
        weights = np.zeros((self.x.shape[1], len(self.own)))
        for target, own in enumerate(self.own):
            others = np.arange(self.x.shape[1]) != own
            weights[others, target] = fit(
                self.x[:, others].astype(float), self.y[:, target].astype(float)
            )
        return weights


@pytest.fixture(scope="session")
def make_draw():
    expression = simulate(150, 200, seed=3).expression.to_numpy()

    def make(samples, predictors, targets=20):
        values = expression[:samples]
        values = ((values - values.mean(axis=0)) / values.std(axis=0)).astype(np.float32)
        genes = np.arange(targets) + predictors - min(targets // 2, predictors)
        own = np.where(genes < predictors, genes, -1).astype(np.int32)
        return Draw(values[:, :predictors].copy(), values.take(genes, axis=1), own)

    return make


@pytest.fixture
def shared_top():
    def share(weights, expected, count):
        ours, theirs = (np.argsort(-np.abs(w), axis=0)[:count] for w in (weights, expected))
        return np.mean((ours[:, None] == theirs).any(axis=0))

    return share
