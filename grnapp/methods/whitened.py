"""The default's whitened form: regulon activity, with evidence shared among similar genes.

An edge starts with the score of `regulon.py`, from the strongest principal components. It is
multiplied by `opposed` if the two genes are anticorrelated, and `smoothing` times the weighted mean
of the regulator's scores for the target's nearest genes is added. Last, both genes are credited for
their variance, the more so the fewer the samples.
"""

import numpy as np
from pydantic import Field

from grnapp.arrays import Floats
from grnapp.kernels.components import components, to_unit_length
from grnapp.kernels.neighbours import as_rows, nearest
from grnapp.methods.base import Parameters
from grnapp.methods.problem import Problem
from grnapp.methods.regulon import (
    activity_scores,
    evenly_weighted,
    shrinkage_field,
    threshold_field,
)
from grnapp.parallel import map_chunks

_MOST_COMPONENTS, _NEIGHBOURS = 300, 20
_PULL = 0.15
_REGULATORS_AT_ONCE = 128


class WhitenedParameters(Parameters):
    shrinkage: float = shrinkage_field(0.5)
    threshold: float = threshold_field(5.5)
    opposed: float = Field(
        0.7,
        gt=0,
        le=1,
        title="Weight of opposed pairs",
        description="When whitened, how much a negative correlation counts beside a positive one.",
    )
    smoothing: float = Field(
        2,
        ge=0,
        le=100,
        title="Weight of similar genes",
        description="When whitened, how much the scores of a gene's nearest genes count beside "
        "its own.",
    )
    spread: float = Field(
        2,
        ge=0,
        le=10,
        title="Weight of variance",
        description="When whitened, how far genes that vary more are favoured among few samples.",
    )


def whitened_scores(problem: Problem, parameters: WhitenedParameters) -> Floats:
    """Regulators x genes."""
    rows, shrinkage = problem.regulators, parameters.shrinkage
    profiles, variances = components(evenly_weighted(problem.values), _MOST_COMPONENTS)
    profiles /= np.sqrt(variances + problem.samples * shrinkage / (1 - shrinkage))
    scores = activity_scores(to_unit_length(profiles), rows, parameters.threshold, _PULL)

    columns, likeness = nearest(profiles, _NEIGHBOURS, either_sign=True)
    weights = np.maximum(likeness, 0) ** 4
    weights *= parameters.smoothing / np.maximum(weights.sum(axis=1, keepdims=True), 1e-20)
    neighbours = as_rows(weights, columns, len(profiles))
    credit = _credit(problem, parameters.spread)

    def finish(some: slice) -> None:
        part = scores[some]
        part *= np.where(profiles[rows[some]] @ profiles.T < 0, np.float32(parameters.opposed), 1)
        part += (neighbours @ part.T).T
        part *= credit
        part *= credit[rows[some], None]

    map_chunks(finish, len(rows), _REGULATORS_AT_ONCE)
    return scores


def _credit(problem: Problem, weight: float) -> Floats:
    """Among few samples, a gene that hardly varies owes more of its correlations to noise."""
    spreads = np.ones(len(problem.genes)) if problem.spreads is None else problem.spreads
    # In steps of a tenth, so that rounding does not order genes that were standardised already.
    logs = np.log(np.maximum(spreads, 1e-30))
    _, steps, counts = np.unique(
        (logs - np.median(logs)).round(1), return_inverse=True, return_counts=True
    )
    places = (np.cumsum(counts) - counts / 2)[steps] / len(spreads)
    credit: Floats = ((0.5 + places) ** (weight / np.sqrt(problem.samples))).astype(np.float32)
    return credit
