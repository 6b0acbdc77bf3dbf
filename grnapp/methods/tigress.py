"""TIGRESS: stability selection with least-angle regression."""

import numpy as np
from pydantic import Field

from grnapp.arrays import Floats
from grnapp.kernels.stability_selection import add_splits
from grnapp.methods.base import (
    Checkpoint,
    Citation,
    LaggableParameters,
    Method,
    Solver,
    ensemble_field,
)
from grnapp.methods.problem import Problem, stream_key


class TigressParameters(LaggableParameters):
    draws: int = ensemble_field(500, "Splits", "Random splits of the samples; each gives two fits.")
    steps: int = Field(
        5, ge=1, le=50, title="LARS steps (L)", description="Regulators chosen in each fit."
    )
    min_weight: float = Field(
        0.2,
        gt=0,
        le=1,
        title="Smallest weight (alpha)",
        description="Each fit rescales every regulator by a random weight between this and 1.",
    )


class _Tigress(Solver):
    width = 1024

    def __init__(self, problem: Problem, parameters: TigressParameters, seed: int) -> None:
        self.problem, self.draws, self._parameters = problem, parameters.draws, parameters
        self._key = stream_key(seed, "tigress")
        self._values = problem.regulator_values()
        self.seconds = 1e-6 + len(problem.regulators) * (2e-8 + 4e-11 * problem.samples)

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        y, own = self.problem.target_values(targets), self.problem.own_rows(targets)
        totals = np.zeros((len(self.problem.regulators), len(own)), np.float32)
        settings = self._parameters.min_weight, self._parameters.steps
        for part in self.between_checkpoints(draws, len(own)):
            checkpoint()
            add_splits(self._values, y, own, self._key, part.start, len(part), *settings, totals)
        return totals

    def finish(self, totals: Floats) -> Floats:
        totals /= 2 * self.draws * self._parameters.steps
        return totals


TIGRESS = Method(
    name="tigress",
    title="TIGRESS",
    summary="how often and how early least-angle regression picks each regulator, over random "
    "halves of the samples with randomly weighted regulators",
    advice="A few confident regulators for each target.",
    citation=Citation("Haury et al. (2012), BMC Systems Biology 6: 145", "10.1186/1752-0509-6-145"),
    parameters=TigressParameters,
    solver=_Tigress,
)
