"""Mutual information, and the solver that the methods built on it share."""

import math
from typing import Literal

import numpy as np
from pydantic import Field

from grnapp.arrays import Floats, Ints
from grnapp.kernels import information
from grnapp.methods.base import Checkpoint, Citation, LaggableParameters, Method, Solver
from grnapp.methods.problem import Problem

Estimator = Literal["b-spline", "gaussian"]


def estimator_field(default: Estimator) -> Estimator:
    return Field(
        default,
        title="Estimator",
        description="b-spline sees any dependence; gaussian only linear, but is far faster.",
    )


class InformationParameters(LaggableParameters):
    estimator: Estimator = estimator_field("b-spline")
    bins: int | None = Field(
        None,
        ge=3,
        le=20,
        title="Bins",
        description="For b-spline. Automatic: the square root of the samples, from 4 to 10.",
    )


class InformationSolver(Solver):
    width = 128

    def __init__(self, problem: Problem, parameters: InformationParameters, seed: int) -> None:
        self.problem = problem
        automatic = min(max(math.isqrt(problem.samples), 4), 10)
        self._bins = (parameters.bins or automatic) if parameters.estimator == "b-spline" else None
        self._regulators = self.encode(problem.regulator_values())
        cells = (self._bins or 1) ** 2 * len(problem.regulators)
        self.seconds = cells * (5e-9 + 3e-11 * problem.samples)

    def encode(self, values: Floats) -> Floats:
        if self._bins is None:
            return information.unit_columns(values)
        return information.soft_bins(values, self._bins)

    def measure(self, regulators: Floats, targets: Floats, own_rows: Ints) -> Floats:
        """The information between two encoded sets of genes, with zero for a gene and itself."""
        if self._bins is None:
            scores = information.gaussian_information(regulators, targets)
        else:
            scores = information.binned_information(regulators, targets)
        scores[own_rows[own_rows >= 0], own_rows >= 0] = 0
        return scores

    def between_regulators(self) -> Floats:
        return self.measure(self._regulators, self._regulators, np.arange(len(self._regulators)))

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        encoded = self.encode(self.problem.target_values(targets))
        return self.measure(self._regulators, encoded, self.problem.own_rows(targets))


MUTUAL_INFORMATION = Method(
    name="mutual-information",
    title="Mutual information",
    summary="the mutual information between two genes",
    advice="Co-expression of any shape: a baseline, full of indirect edges.",
    citation=Citation(
        "Butte and Kohane (2000), Pacific Symposium on Biocomputing 5: 418",
        "10.1142/9789814447331_0040",
    ),
    parameters=InformationParameters,
    solver=InformationSolver,
    group="Pairwise methods",
    directed=False,
)
