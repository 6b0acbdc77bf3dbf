"""PLSNET: partial least squares on bootstrap samples and a few regulators at a time."""

import math
from functools import partial

import numpy as np
from pydantic import Field

from grnapp.kernels.batches import Subsets
from grnapp.kernels.pls import add_pls_draws
from grnapp.kernels.randomness import bootstraps
from grnapp.methods.base import (
    Citation,
    Correction,
    LaggableParameters,
    Method,
    Solver,
    correction_field,
    ensemble_field,
)
from grnapp.methods.draws import Hands, SharedDrawSolver
from grnapp.methods.problem import Problem, stream_key


class PlsnetParameters(LaggableParameters):
    correction: Correction = correction_field("hub")
    draws: int = ensemble_field(1000, "Draws (T)", "How many bootstrap samples are fitted.")
    candidates: int | None = Field(
        None,
        ge=2,
        title="Regulators a draw (K)",
        description="Automatic: 30, or the square root of the number of regulators if larger.",
    )
    components: int = Field(
        5, ge=1, le=20, title="Components (m)", description="PLS components in each fit."
    )


def _bootstraps(key: int, samples: int, draws: range) -> Subsets:
    items = bootstraps(key, draws.start, len(draws), samples)
    return Subsets(items.ravel(), np.arange(len(draws) + 1) * samples)


def _solver(problem: Problem, parameters: PlsnetParameters, seed: int) -> Solver:
    regulators = len(problem.regulators)
    size = min(parameters.candidates or max(30, math.isqrt(regulators)), regulators)
    key = stream_key(seed, "plsnet")
    solver = SharedDrawSolver(
        problem,
        Hands(stream_key(key, "regulators"), np.full(parameters.draws, size), regulators),
        partial(_bootstraps, key, problem.samples),
        partial(add_pls_draws, components=parameters.components),
    )
    solver.draws = parameters.draws
    solver.seconds = 3e-7 + 4e-11 * size * (problem.samples + parameters.components * size)
    return solver


PLSNET = Method(
    name="plsnet",
    title="PLSNET",
    summary="variable importance in partial least squares regressions on bootstrap samples and "
    "random sets of regulators",
    advice="Very fast, and good on simulated data; weaker on real compendia.",
    citation=Citation("Guo et al. (2016), BMC Bioinformatics 17: 545", "10.1186/s12859-016-1398-6"),
    departures="Importance in projection has no square root, as in the authors' code.",
    parameters=PlsnetParameters,
    solver=_solver,
    group="From the NIMEFI and PLSNET papers",
)
