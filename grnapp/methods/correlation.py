"""Pearson's and Spearman's correlation."""

import numpy as np

from grnapp.arrays import Floats
from grnapp.methods.base import Checkpoint, Citation, LaggableParameters, Method, Solver
from grnapp.methods.problem import Problem

_RELEVANCE_NETWORKS = Citation("Butte et al. (2000), PNAS 97(22): 12182", "10.1073/pnas.220392197")


class _Pearson(Solver):
    def __init__(self, problem: Problem, parameters: LaggableParameters, seed: int) -> None:
        self.problem = problem
        self._regulators = self._transform(problem.regulator_values()) / problem.samples
        self.seconds = 3e-11 * self._regulators.size + 1e-7 * problem.samples

    def _transform(self, values: Floats) -> Floats:
        return values

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        return np.abs(self._regulators.T @ self._transform(self.problem.target_values(targets)))


class _Spearman(_Pearson):
    def _transform(self, values: Floats) -> Floats:
        from scipy.stats import rankdata

        ranks = rankdata(values, axis=0) - (len(values) + 1) / 2
        standardised: Floats = (ranks / np.maximum(ranks.std(axis=0), 1e-9)).astype(np.float32)
        return standardised


PEARSON = Method(
    name="pearson",
    title="Pearson correlation",
    summary="the absolute Pearson correlation",
    advice="Plain co-expression: a baseline, full of indirect edges.",
    citation=_RELEVANCE_NETWORKS,
    parameters=LaggableParameters,
    solver=_Pearson,
    group="Pairwise methods",
    directed=False,
)
SPEARMAN = Method(
    name="spearman",
    title="Spearman correlation",
    summary="the absolute Spearman rank correlation",
    advice="Co-expression that outlying samples cannot dominate.",
    citation=_RELEVANCE_NETWORKS,
    parameters=LaggableParameters,
    solver=_Spearman,
    group="Pairwise methods",
    directed=False,
)
