"""ANOVerence: two-way analysis of variance of fold changes."""

from collections import defaultdict

import numpy as np
from pydantic import Field
from scipy.sparse import csr_array

from grnapp.arrays import Floats
from grnapp.errors import InputError
from grnapp.methods.base import (
    Checkpoint,
    Citation,
    Correction,
    Method,
    Parameters,
    Solver,
    correction_field,
)
from grnapp.methods.controls import Condition, conditions_of
from grnapp.methods.problem import Problem

_FEWEST_COMPARISONS = 3
_NEEDED = (
    "anoverence needs a sample sheet with at least three perturbed conditions and their controls. "
    "Name the perturbations in columns called Treatment, DeletedGenes or OverexpressedGenes, and "
    "leave them empty (or write control) for the controls. Samples are compared within the same "
    "Experiment and Time, where the sheet has those columns."
)


class AnoverenceParameters(Parameters):
    correction: Correction = correction_field("background")
    perturbation_weight: float = Field(
        50,
        ge=1,
        le=1000,
        title="Weight of a regulator's perturbations",
        description="How many times a deletion or overexpression counts for that regulator.",
    )


def _comparisons(conditions: list[Condition]) -> list[tuple[list[int], list[int], frozenset[str]]]:
    """Each condition against each of its controls: the samples of both, and the genes changed."""
    samples: dict[Condition, list[int]] = defaultdict(list)
    for sample, condition in enumerate(conditions):
        samples[condition].append(sample)
    return [
        (
            samples[condition],
            samples[control],
            (condition.deleted - control.deleted)
            | (condition.overexpressed - control.overexpressed),
        )
        for condition in samples
        for control in condition.controls(samples)
    ]


class _Anoverence(Solver):
    """Scores eta^2, the share of two genes' summed squares that the conditions explain."""

    def __init__(self, problem: Problem, parameters: AnoverenceParameters, seed: int) -> None:
        self.problem = problem
        comparisons = _comparisons(conditions_of(problem))
        if len(comparisons) < _FEWEST_COMPARISONS:
            raise InputError(_NEEDED)
        self._treated = _averager([each[0] for each in comparisons], problem.samples)
        self._controls = _averager([each[1] for each in comparisons], problem.samples)
        names = problem.names(problem.regulators)
        perturbed = np.array([[name in each[2] for each in comparisons] for name in names])
        replicates = np.array([len(each[0]) for each in comparisons])
        self._shares = replicates / replicates.sum()
        weights = np.where(perturbed, parameters.perturbation_weight, 1) * replicates
        self._weights = weights / weights.sum(axis=1, keepdims=True)
        self._changes, self._scatter = (part.T for part in self._fold(problem.regulator_values()))
        self.seconds = 5e-10 * self._weights.size

    def _fold(self, values: Floats) -> tuple[Floats, Floats]:
        """Each comparison's mean fold change and its replicates' variance, scaled gene by gene."""
        exact = values.astype(np.float64)
        means = self._treated @ exact
        changes, scatter = means - self._controls @ exact, self._treated @ exact**2 - means**2
        sizes = np.maximum(self._shares @ (changes**2 + scatter), 1e-12)
        return changes / np.sqrt(sizes), scatter / sizes

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        weights, a = self._weights, self._changes
        b, scatter = self._fold(self.problem.target_values(targets))
        mean_a, mean_b = np.sum(weights * a, axis=1, keepdims=True), weights @ b
        squares = np.sum(weights * a**2, axis=1, keepdims=True) + weights @ b**2
        within = np.sum(weights * self._scatter, axis=1, keepdims=True) + weights @ scatter
        products = (weights * a) @ b
        best = np.zeros(products.shape, np.float32)
        for sign in 1, -1:  # A repressor fits once its fold changes are reversed.
            grand = ((sign * mean_a + mean_b) / 2) ** 2
            between = (squares + 2 * sign * products) / 4 - grand
            np.maximum(best, between / np.maximum((squares + within) / 2 - grand, 1e-12), out=best)
        return best


def _averager(groups: list[list[int]], samples: int) -> csr_array:
    sizes = [len(group) for group in groups]
    shares, starts = np.repeat(1 / np.array(sizes), sizes), np.r_[0, np.cumsum(sizes)]
    return csr_array((shares, np.concatenate(groups), starts), shape=(len(groups), samples))


ANOVERENCE = Method(
    name="anoverence",
    title="ANOVerence",
    summary="the share of variance in two genes' fold changes that the conditions explain, in a "
    "two-way analysis of variance",
    advice="For perturbation experiments with controls; needs a sample sheet.",
    citation=Citation(
        "Küffner et al. (2012), Bioinformatics 28(10): 1376", "10.1093/bioinformatics/bts143"
    ),
    departures="It was built without the paper, and falls well short of the original on E. coli. "
    "Fold changes are scaled gene by gene, and scores are background-corrected.",
    parameters=AnoverenceParameters,
    solver=_Anoverence,
    group="Pairwise methods",
    needs_sample_sheet=True,
)
