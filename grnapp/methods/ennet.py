"""ENNET: gradient boosting with one-split trees.

Every round's bootstrap is of all samples, even among many cells: drawing only 2,000 of them lowers
the accuracy.
"""

import math

import numpy as np
from pydantic import Field

from grnapp.arrays import Floats
from grnapp.kernels.boosting import boost
from grnapp.kernels.lanes import LANES
from grnapp.kernels.randomness import deal
from grnapp.kernels.tiles import from_tiles, to_tiles
from grnapp.kernels.walks import Sorted
from grnapp.methods.base import (
    Checkpoint,
    Citation,
    Correction,
    LaggableParameters,
    Method,
    Solver,
    correction_field,
    ensemble_field,
)
from grnapp.methods.knockouts import knockout_effects, knockouts_field
from grnapp.methods.problem import Problem, stream_key

_ROUNDS_AT_ONCE = 10
"""On small data a round is so short that threads would queue for Python between rounds."""


class EnnetParameters(LaggableParameters):
    correction: Correction = correction_field("hub")
    rounds: int = ensemble_field(5000, "Rounds", "How many stumps are fitted for each target.")
    rate: float | None = Field(
        None,
        gt=0,
        le=1,
        title="Learning rate",
        description="The share of each stump that is applied. Automatic: 5 / rounds.",
    )
    knockouts: bool = knockouts_field()
    regulator_share: float = Field(
        0.3, gt=0, le=1, title="Regulators a round", description="The share that each stump tries."
    )


class _Ennet(Solver):
    """Each round builds on the last, so all rounds are one draw."""

    def __init__(self, problem: Problem, parameters: EnnetParameters, seed: int) -> None:
        self.problem, self._parameters = problem, parameters
        self._rate = parameters.rate or min(1.0, 5 / parameters.rounds)
        self._key = stream_key(seed, "ennet")
        self._sorted = Sorted.of(problem.regulator_values())
        size = math.ceil(parameters.regulator_share * len(problem.regulators))
        sizes = np.full(parameters.rounds, size, np.int64)
        dealt = deal(stream_key(self._key, "regulators"), sizes, len(problem.regulators))
        self._hands = dealt.reshape(parameters.rounds, size)
        # Wide blocks share more of each round's set-up, but there must be blocks to go round.
        self.width = int(np.clip(len(problem.targets) / 8, 64, 1024))
        walked = (size + 50) * float(self._sorted.above_lowest.mean())
        self.seconds = parameters.rounds * (1e-9 * problem.samples + 2.5e-11 * walked)

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        own_rows = self.problem.own_rows(targets)
        own = to_tiles(own_rows[None], fill=-1)[:, 0]
        residuals = to_tiles(self.problem.target_values(targets))
        gains = np.zeros((len(residuals), len(self.problem.regulators), LANES), np.float32)
        for first in range(0, len(self._hands), _ROUNDS_AT_ONCE):
            checkpoint()
            hands = self._hands[first : first + _ROUNDS_AT_ONCE]
            boost(self._sorted, self._key, first, hands, own, self._rate, residuals, gains)
        return from_tiles(gains, len(own_rows))

    def finish(self, totals: Floats) -> Floats:
        totals /= np.maximum(totals.sum(axis=0), np.finfo(np.float32).tiny)
        measured = self.problem.unlagged or self.problem
        for row, effects in knockout_effects(measured) if self._parameters.knockouts else ():
            others = self.problem.targets != self.problem.regulators[row]
            before = totals[row, others].var()
            totals[row] *= effects
            # The paper takes hub variances before this step. This scale makes the order immaterial.
            if self._parameters.correction == "hub" and (after := totals[row, others].var()):
                totals[row] *= np.cbrt(before / after)
        return totals


def _is_fitted_to_correction(
    problem: Problem, parameters: EnnetParameters, correction: Correction
) -> bool:
    is_scaled_otherwise = (correction == "hub") != (parameters.correction == "hub")
    return parameters.knockouts and is_scaled_otherwise and bool(list(knockout_effects(problem)))


ENNET = Method(
    name="ennet",
    title="ENNET",
    summary="each regulator's share of the gain in gradient boosting with regression stumps",
    advice="Among the best on simulated data; weaker on real compendia.",
    citation=Citation(
        "Sławek and Arodź (2013), BMC Systems Biology 7: 106", "10.1186/1752-0509-7-106"
    ),
    departures="All targets share each round's draw. Regulators with no knock-out keep their "
    "scores in the second refinement.",
    parameters=EnnetParameters,
    solver=_Ennet,
    is_fitted_to_correction=_is_fitted_to_correction,
)
