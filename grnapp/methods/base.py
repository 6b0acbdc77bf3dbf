"""What a method consists of: a parameter record, a solver, and a description."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from grnapp.arrays import Floats
from grnapp.methods.problem import Problem
from grnapp.parallel import Checkpoint as Checkpoint

Correction: TypeAlias = Literal["none", "hub", "background"]
Lag: TypeAlias = Literal["auto", "on", "off"]
Group: TypeAlias = Literal[
    "Recommended",
    "From the NIMEFI and PLSNET papers",
    "Other regression methods",
    "Pairwise methods",
]

_UNINTERRUPTED_SECONDS = 0.04
_SET_UP_TARGETS = 100
"""Setting up a draw takes about as long as fitting it for this many targets."""


def correction_field(default: Correction) -> Any:
    return Field(
        default,
        title="Correction",
        description="hub favours regulators with many strong targets; background scores each edge "
        "against the other edges of its two genes.",
    )


def lag_field(default: Lag) -> Any:
    return Field(
        default,
        title="Lag in time",
        description="on explains each gene by its regulators one time point earlier, and needs a "
        "time course; auto does so where the data show that it helps.",
    )


def ensemble_field(default: int, title: str, description: str) -> Any:
    """The parameter that sets how many independent fits are averaged."""
    return Field(
        default,
        ge=1,
        le=1_000_000,
        title=title,
        description=description,
        json_schema_extra={"ensemble": True},
    )


class Parameters(BaseModel):
    """A method's settings. Each field's title, range and description reach users."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    correction: Correction = correction_field("none")
    weight: float = Field(
        1.0,
        gt=0,
        le=100,
        title="Weight",
        description="This method's say in a mean or product of ranks. Alone, it has no effect.",
    )


class LaggableParameters(Parameters):
    """For a method that sees its targets only through `Problem.outcomes` or `target_values`."""

    lag: Lag = lag_field("off")


class Solver(ABC):
    """A method, set up for one problem. Its work is split by targets and by draws."""

    problem: Problem
    draws: int = 1
    """How many independent fits `score` can add up separately."""
    width: int = 512
    """How many targets are best solved together."""
    seconds: float
    """Rough processor time for one target and one draw. It sizes blocks and weighs progress."""

    @abstractmethod
    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        """Regulators x these targets, summed over these draws. Threads call this at once."""

    def warm_up(self) -> None:  # noqa: B027
        """Compile any kernel that only some data needs, so that a probe does not time that."""

    def between_checkpoints(self, draws: range, targets: int) -> list[range]:
        """`draws` in runs that are short enough not to hold up cancelling."""
        size = max(1, int(_UNINTERRUPTED_SECONDS / (self.seconds * (targets + _SET_UP_TARGETS))))
        return [draws[first : first + size] for first in range(0, len(draws), size)]

    def finish(self, totals: Floats) -> Floats:
        """The final scores, from the sum over all draws. May overwrite `totals`."""
        totals /= self.draws
        return totals


class AtOnce(Solver):
    """Its set-up scores every gene, whichever targets are asked for, so it has no blocks."""

    def __init__(self, problem: Problem, scores: Floats) -> None:
        """`scores` is regulators x genes."""
        self.problem, self.seconds = problem, 2e-9 * len(problem.regulators)
        is_whole = np.array_equal(problem.targets, np.arange(scores.shape[1]))
        self.totals = np.ascontiguousarray(scores if is_whole else scores.take(problem.targets, 1))

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        return self.totals[:, targets].copy()


@dataclass(frozen=True)
class Citation:
    reference: str
    doi: str


@dataclass(frozen=True)
class Method:
    """A module of this package declares a method by holding one of these."""

    name: str
    title: str
    summary: str
    """What it computes, as a phrase that fits a methods paragraph."""
    advice: str
    """When to use it, in one line."""
    citation: Citation
    parameters: type[Parameters]
    solver: Callable[[Problem, Any, int], Solver]
    """Takes the problem, the parameters and the seed."""
    departures: str = ""
    """Where it differs from the cited paper, beyond what its parameters show."""
    group: Group = "Other regression methods"
    directed: bool = True
    """If not, A -> B and B -> A both get the larger of their two scores."""
    needs_sample_sheet: bool = False
    gene_matrices: int = 0
    """If its set-up scores every gene, whichever targets are asked for: how many matrices of
    regulators x genes that holds at once."""
    sparse_products: Callable[[Any, int], float] | None = None
    """If that set-up leaves sparse data sparse: its time in products with a strip of columns, for
    these parameters and this many regulators."""
    compares_targets: bool = False
    """Whether a target's scores depend on the other targets', as a correction's do."""
    is_fitted_to_correction: Callable[[Problem, Any, Correction], bool] = lambda *_: False
    """Whether its raw scores would be others, had these parameters named this correction."""
