"""Decides, once for a run, whether its methods use the lagged form.

"auto" lags only if the data pass four tests:

1. There are enough steps to single out a regulator.
2. Courses hold most of the samples, since the lagged form leaves out the others.
3. Beyond a gene's own past, regulators' earlier values tell a fair share of what their simultaneous
   values do. Otherwise genes mainly move together, which the other forms read better.
4. Genes resemble themselves one step later, also about each course's own mean. Otherwise the steps
   are too long for the dynamics. This is waived where earlier values tell at least as much as
   simultaneous ones.
"""

import math
from weakref import WeakKeyDictionary

import numpy as np

from grnapp.data.design import Design
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.inference.foresight import lag_evidence
from grnapp.methods.courses import courses_of, has_time, step_count
from grnapp.methods.recipe import Recipe
from grnapp.wording import count_of

_FEWEST_STEPS = 4
_FEWEST_AUTOMATIC_STEPS = 30
_STEPS_A_LOG_REGULATOR = 10
"""Picking a few regulators out of many takes steps in proportion to the log of their number."""
_LEAST_COVERAGE = 0.75
_LEAST_PERSISTENCE = 0.5
_LEAST_WITHIN = 0.25
_LEAST_FORESIGHT = 1 / 3

_verdicts: WeakKeyDictionary[PreparedData, tuple[bool, str]] = WeakKeyDictionary()
"""The Run page asks again at every click."""


def with_lag_settled(data: PreparedData, recipe: Recipe) -> Recipe:
    """With time in the design, no `lag` is left at "auto"; without, "auto" can only mean "off"."""
    asked = {member.lag for member in recipe.members}
    if "on" in asked:
        _require_steps(data.design)
    if "auto" not in asked or not has_time(data.design):
        return recipe.with_lag("auto", recipe.lag_reason)
    if data not in _verdicts:
        _verdicts[data] = _verdict(data)
    is_helpful, why = _verdicts[data]
    used = "chosen automatically" if is_helpful else "set aside"
    return recipe.with_lag("on" if is_helpful else "off", f"The lagged form was {used}: {why}.")


def _require_steps(design: Design) -> None:
    if not has_time(design):
        raise InputError(
            "The lagged form needs to know when each sample was taken. Give a sample sheet with a "
            "time or pseudotime column, or set lag to off."
        )
    origins = {tuple(samples) for course in courses_of(design) for samples in course.samples[:-1]}
    if len(origins) < _FEWEST_STEPS:
        raise InputError(
            f"The lagged form needs at least {_FEWEST_STEPS} time points that another follows in "
            f"the same series or condition, and these samples have {len(origins)}. Set lag to off."
        )


def _verdict(data: PreparedData) -> tuple[bool, str]:
    to_pick = math.ceil(_STEPS_A_LOG_REGULATOR * math.log(len(data.regulators)))
    steps, needed = step_count(data.design), max(_FEWEST_AUTOMATIC_STEPS, to_pick)
    if steps < needed:
        return False, f"the design has {count_of(steps, 'step')} in time, and {needed} are needed"
    points = [samples for course in courses_of(data.design) for samples in course.samples]
    if (coverage := len(np.unique(np.concatenate(points))) / len(data.samples)) < _LEAST_COVERAGE:
        return False, (
            f"{coverage:.0%} of the samples are in time courses, and {_LEAST_COVERAGE:.0%} are "
            "needed"
        )
    found = lag_evidence(data)
    foresight = (
        f"other genes' earlier values told {found.foresight:.0%} as much about genes as their "
        f"simultaneous values did ({_LEAST_FORESIGHT:.0%} is needed)"
    )
    if not _LEAST_FORESIGHT <= found.foresight < 1:  # Either way, that is decisive.
        return found.foresight >= 1, foresight
    persistence = (
        f"the median gene's correlation with itself one step later was {found.persistence:.2f} "
        f"overall and {found.persistence_within:.2f} within courses ({_LEAST_PERSISTENCE} and "
        f"{_LEAST_WITHIN} are needed)"
    )
    if found.persistence < _LEAST_PERSISTENCE or found.persistence_within < _LEAST_WITHIN:
        return False, persistence
    return True, f"{foresight}, and {persistence}"
