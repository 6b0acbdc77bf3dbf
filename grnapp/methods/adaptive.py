"""The default: one of three forms, whichever the data call for.

A time course that passes the tests of `inference/timing.py` is lagged (`lagging.py`), and solved by
ENNET. For other data, `inference/structure.py` chooses between `whitened.py` and `direct.py`. Both
choices are made once, and the run's checks keep to them.
"""

from typing import Literal

import numpy as np
from pydantic import Field

from grnapp.arrays import Floats
from grnapp.kernels.rescoring import favour_hubs
from grnapp.kernels.sparse_products import STRIP
from grnapp.methods.base import (
    AtOnce,
    Checkpoint,
    Citation,
    Lag,
    LaggableParameters,
    Method,
    Solver,
    lag_field,
)
from grnapp.methods.direct import direct_scores
from grnapp.methods.ennet import ENNET
from grnapp.methods.knockouts import knockout_effects, knockouts_field
from grnapp.methods.problem import Problem
from grnapp.methods.whitened import WhitenedParameters, whitened_scores

_LAGGED_ROUNDS = 500


class AdaptiveParameters(WhitenedParameters, LaggableParameters):
    lag: Lag = lag_field("auto")
    whitening: Literal["auto", "on", "off"] = Field(
        "auto",
        title="Whitening",
        description="on evens out the variation that many genes share; off takes it for the "
        "signal; auto tells from the data.",
    )
    knockouts: bool = knockouts_field()


class _Unlagged(AtOnce):
    def __init__(self, problem: Problem, parameters: AdaptiveParameters) -> None:
        is_direct = parameters.whitening == "off"
        scores = direct_scores(problem) if is_direct else whitened_scores(problem, parameters)
        super().__init__(problem, scores)
        self._knockouts = parameters.knockouts

    def finish(self, totals: Floats) -> Floats:
        for row, effects in knockout_effects(self.problem) if self._knockouts else ():
            totals[row] *= np.maximum(effects, 1)
        return totals


class _Lagged(Solver):
    """ENNET, hub-refined."""

    def __init__(self, problem: Problem, parameters: AdaptiveParameters, seed: int) -> None:
        settings = {"rounds": _LAGGED_ROUNDS, "knockouts": parameters.knockouts}
        self._ennet = ennet = ENNET.solver(problem, ENNET.parameters.model_validate(settings), seed)
        self.problem, self.width, self.seconds = problem, ennet.width, ennet.seconds

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        return self._ennet.score(targets, draws, checkpoint)

    def finish(self, totals: Floats) -> Floats:
        return favour_hubs(self._ennet.finish(totals), self.problem.self_pairs())


def _solver(problem: Problem, parameters: AdaptiveParameters, seed: int) -> Solver:
    if problem.later is None:
        return _Unlagged(problem, parameters)
    return _Lagged(problem, parameters, seed)


def _sparse_products(parameters: AdaptiveParameters, regulators: int) -> float:
    return 55 + regulators / STRIP if parameters.whitening == "off" else 80


ADAPTIVE = Method(
    name="adaptive",
    title="Adaptive",
    summary="the form that suits the structure of the data",
    advice="The safe choice: the best here on real data, and fast.",
    citation=Citation(
        "Introduced by grnapp, with the background correction of Faith et al. (2007), PLoS Biology "
        "5(1): e8",
        "10.1371/journal.pbio.0050008",
    ),
    parameters=AdaptiveParameters,
    solver=_solver,
    group="Recommended",
    gene_matrices=1,
    sparse_products=_sparse_products,
    compares_targets=True,
)
