"""NIMEFI's scheme, which makes an ensemble of any fit that weighs its predictors.

Each draw takes a random share of the samples and of the regulators, standardises them, fits, and
gives a vote to the Z regulators of largest absolute weight (Ruyssinck et al. 2014). All targets
share each draw, which is where the speed comes from. The paper caps a draw's size too, but the
value of `cap` is ours.
"""

from collections.abc import Callable
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from grnapp.arrays import Ints
from grnapp.methods.base import Citation, LaggableParameters, ensemble_field
from grnapp.methods.draws import BatchFit, Hands, SharedDrawSolver
from grnapp.methods.problem import Problem, stream_key

NIMEFI = Citation("Ruyssinck et al. (2014), PLoS ONE 9(3): e92709", "10.1371/journal.pone.0092709")

_FEWEST_SAMPLES = 5
_FEWEST_REGULATORS = 3
_VOTE_SHARE = 0.05


def _share(default: float, title: str, description: str) -> float:
    return Field(default, gt=0, le=1, title=title, description=description)


class Subsampling(LaggableParameters):
    draws: int = ensemble_field(2000, "Draws", "How many random subsamples are fitted.")
    min_samples: float = _share(0.2, "Fewest samples", "The smallest share of samples in a draw.")
    max_samples: float = _share(0.8, "Most samples", "The largest share of samples in a draw.")
    min_regulators: float = _share(
        0.2, "Fewest regulators", "The smallest share of regulators in a draw."
    )
    max_regulators: float = _share(
        0.8, "Most regulators", "The largest share of regulators in a draw."
    )
    cap: int = Field(
        1000, ge=5, title="Cap", description="No draw has more samples or regulators than this."
    )
    votes: int | None = Field(
        None,
        ge=1,
        title="Votes (Z)",
        description="How many regulators get a vote in each draw. Automatic: 5% of regulators.",
    )

    @model_validator(mode="after")
    def _bounds_are_ordered(self) -> Self:
        if self.min_samples > self.max_samples or self.min_regulators > self.max_regulators:
            raise ValueError("min_samples and min_regulators cannot exceed their max_ partners")
        return self


def draw_sizes(key: int, draws: int, low: float, high: float, floor: int, cap: int) -> Ints:
    smallest, largest = (min(max(round(bound), floor), cap) for bound in (low, high))
    shares = np.random.default_rng(key).random(draws)
    return (smallest + shares * (largest - smallest + 1)).astype(np.int64)


class SubsamplingSolver(SharedDrawSolver):
    """Scores an edge by the share of its regulator's draws in which it won a vote."""

    def __init__(
        self,
        problem: Problem,
        scheme: Subsampling,
        key: int,
        fit: BatchFit,
        seconds: Callable[[float, float], float],
        width: int = 2048,
    ) -> None:
        """`seconds` gives the rough time of one target's fit from its samples and regulators."""
        samples, regulators = problem.samples, len(problem.regulators)
        sample_counts = draw_sizes(
            stream_key(key, "sample counts"),
            scheme.draws,
            scheme.min_samples * samples,
            scheme.max_samples * samples,
            min(_FEWEST_SAMPLES, samples - 1),
            scheme.cap,
        )
        regulator_counts = draw_sizes(
            stream_key(key, "regulator counts"),
            scheme.draws,
            scheme.min_regulators * regulators,
            scheme.max_regulators * regulators,
            min(_FEWEST_REGULATORS, regulators),
            scheme.cap,
        )
        automatic_votes = round(min(_VOTE_SHARE * regulators, scheme.cap / 4))
        super().__init__(
            problem,
            Hands(stream_key(key, "regulators"), regulator_counts, regulators),
            Hands(stream_key(key, "samples"), sample_counts, samples).of,
            fit,
            scheme.votes or max(1, automatic_votes),
        )
        self.draws, self.width = scheme.draws, width
        self.seconds = seconds(float(sample_counts.mean()), float(regulator_counts.mean()))
