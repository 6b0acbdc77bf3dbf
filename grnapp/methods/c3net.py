"""C3NET, which keeps each gene's strongest partner, and its bagged form BC3NET."""

import numpy as np

from grnapp.arrays import Bools, Floats
from grnapp.kernels.randomness import bootstraps
from grnapp.methods.base import Checkpoint, Citation, Method, ensemble_field
from grnapp.methods.information import (
    Estimator,
    InformationParameters,
    InformationSolver,
    estimator_field,
)
from grnapp.methods.problem import Problem, stream_key


class C3netParameters(InformationParameters):
    estimator: Estimator = estimator_field("gaussian")


class Bc3netParameters(C3netParameters):
    draws: int = ensemble_field(100, "Draws", "How many bootstrap samples are used.")


def _strongest(information: Floats) -> Bools:
    strongest: Bools = (information == information.max(axis=0)) & (information > 0)
    return strongest


class _C3net(InformationSolver):
    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        information = super().score(targets, draws, checkpoint)
        return information * _strongest(information)


class _Bc3net(InformationSolver):
    width = 1024

    def __init__(self, problem: Problem, parameters: Bc3netParameters, seed: int) -> None:
        super().__init__(problem, parameters, seed)
        self.draws, self._key = parameters.draws, stream_key(seed, "bc3net")

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        x, y = self.problem.regulator_values(), self.problem.target_values(targets)
        own_rows = self.problem.own_rows(targets)
        votes = np.zeros((x.shape[1], y.shape[1]), np.float32)
        for draw in draws:
            checkpoint()
            rows = bootstraps(self._key, draw, 1, len(x))[0]
            votes += _strongest(self.measure(self.encode(x[rows]), self.encode(y[rows]), own_rows))
        return votes


C3NET = Method(
    name="c3net",
    title="C3NET",
    summary="mutual information, kept only for each gene's strongest partner",
    advice="The sparsest network: one edge for each gene.",
    citation=Citation(
        "Altay and Emmert-Streib (2010), BMC Systems Biology 4: 132", "10.1186/1752-0509-4-132"
    ),
    departures="There is no significance test: the cut-off takes its place.",
    parameters=C3netParameters,
    solver=_C3net,
    group="Pairwise methods",
    directed=False,
)
BC3NET = Method(
    name="bc3net",
    title="BC3NET",
    summary="the share of bootstrap samples in which one gene is the other's strongest partner",
    advice="C3NET made steadier by resampling.",
    citation=Citation(
        "de Matos Simoes and Emmert-Streib (2012), PLoS ONE 7(3): e33624",
        "10.1371/journal.pone.0033624",
    ),
    departures="There is no significance test. An edge gets the larger of its two genes' shares.",
    parameters=Bc3netParameters,
    solver=_Bc3net,
    group="Pairwise methods",
    directed=False,
)
