"""GENIE3: the importances of a forest grown for each target."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np
from pydantic import Field, field_validator

from grnapp.arrays import Floats, Ints
from grnapp.kernels.codes import columns_of, linear_codes, rank_codes
from grnapp.kernels.forest import forest_importances
from grnapp.kernels.narrow_rows import PIECE
from grnapp.methods.base import (
    Checkpoint,
    Citation,
    LaggableParameters,
    Method,
    Solver,
    ensemble_field,
)
from grnapp.methods.problem import Problem, stream_key
from grnapp.parallel import map_chunks

_VALUES_AT_ONCE = 1 << 20
_ROUND_SECONDS = 0.05
"""For one tree of each target in a block."""


class Genie3Parameters(LaggableParameters):
    trees: int = ensemble_field(1000, "Trees", "How many trees are grown for each target.")
    candidates: Literal["sqrt", "all"] | int = Field(
        "sqrt",
        title="Candidates a split (K)",
        description="How many regulators each split tries: sqrt, all, or a number.",
    )
    forest: Literal["random-forest", "extra-trees"] = Field(
        "random-forest",
        title="Kind of forest",
        description="Extra-trees use all samples and cut at random.",
    )

    @field_validator("candidates")
    @classmethod
    def _at_least_one(cls, candidates: str | int) -> str | int:
        if isinstance(candidates, int) and candidates < 1:
            raise ValueError("must be sqrt, all, or at least 1")
        return candidates


def tree_seconds(samples: float, candidates: float) -> float:
    return 7e-10 * samples * math.log2(samples) ** 2 * (1 + math.ceil(candidates / 16))


def _codes_of(problem: Problem, encode: Callable[[Floats], Ints]) -> Ints:
    """A few regulators at a time, so that sparse values are never all dense at once."""

    def of_some(some: slice) -> Ints:
        return encode(problem.values.take(problem.regulators[some], axis=1))

    size = PIECE * math.ceil(_VALUES_AT_ONCE / problem.samples / PIECE)
    return np.hstack(map_chunks(of_some, len(problem.regulators), size))


class _Genie3(Solver):
    def __init__(self, problem: Problem, parameters: Genie3Parameters, seed: int) -> None:
        self.problem, self.draws, self._seed = problem, parameters.trees, seed
        regulators = len(problem.regulators)
        if isinstance(parameters.candidates, int):
            self._candidates = min(parameters.candidates, regulators)
        else:
            everything = parameters.candidates == "all"
            self._candidates = regulators if everything else round(math.sqrt(regulators))
        self._extra_trees = parameters.forest == "extra-trees"
        self._codes = _codes_of(problem, linear_codes if self._extra_trees else rank_codes)
        self._columns = columns_of(self._codes, regulators, self._candidates)
        if self._columns is None:
            self.seconds = tree_seconds(problem.samples, self._candidates)
        else:  # A fit to measurements. Sparse data makes deep trees, so it outgrows sorting.
            cells = self._candidates * self._columns.starts[-1] / regulators
            self.seconds = 1.8e-10 * problem.samples * cells**0.75
        # An estimate times one block's targets, and in cells a few targets take most of the time.
        self.width = min(max(4, int(_ROUND_SECONDS / self.seconds)), 64)

    def warm_up(self) -> None:
        self.score(slice(0, 1), range(0), lambda: None)

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        problem, scores = self.problem, []
        for gene, own in zip(problem.targets[targets], problem.own_rows(targets), strict=True):
            checkpoint()
            importances = forest_importances(
                self._codes,
                self._columns,
                len(problem.regulators),
                problem.outcome_of(gene),
                int(own),
                self._candidates,
                self._extra_trees or None,
                stream_key(self._seed, "genie3", problem.genes[gene]),
                draws.start,
                draws.stop,
            )
            scores.append(importances)
        return np.stack(scores, axis=1, dtype=np.float32)


GENIE3 = Method(
    name="genie3",
    title="GENIE3",
    summary="the variance that each regulator explains in a forest of regression trees",
    advice="The field's usual baseline; finds non-linear effects.",
    citation=Citation(
        "Huynh-Thu et al. (2010), PLoS ONE 5(9): e12776", "10.1371/journal.pone.0012776"
    ),
    departures="Equal gains are broken at random. As in scikit-learn, a regulator that is "
    "constant in a node counts as a candidate.",
    parameters=Genie3Parameters,
    solver=_Genie3,
    group="From the NIMEFI and PLSNET papers",
)
