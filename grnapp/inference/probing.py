"""Times a sliver of a method's work, to tell how long all of it takes."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from grnapp.engine.progress import CancelledError
from grnapp.kernels.lanes import LANES
from grnapp.methods.base import Solver

Result = TypeVar("Result")

_FEWEST_STEPS = 8
"""Draws differ in size, so several are timed even where that takes longer than wanted."""
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time
"""Windows counts processor time in steps of 16 ms, which is longer than many probes."""


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """The result and this thread's processor seconds, which other jobs do not disturb."""
    start = _clock()
    return work(), _clock() - start


def seconds_per_fit(solver: Solver, rounds: int, width: int, budget: float) -> float:
    """Processor seconds for one target and one draw, in blocks of `width` targets.

    Where the one draw is a chain of several `rounds`, only the first few are timed.
    """
    narrow = min(width, len(solver.problem.targets), LANES)
    steps = max(rounds, solver.draws)
    affordable = budget * rounds / solver.seconds  # In steps of one target.
    wide = int(affordable / min(steps, _FEWEST_STEPS)) // LANES * LANES
    wide = min(max(wide, 3 * LANES), width, len(solver.problem.targets))
    steps = min(steps, max(_FEWEST_STEPS, int(affordable / wide)))

    def seconds(targets: int) -> float:
        if rounds > 1:
            return _first_rounds(solver, targets, steps, rounds)
        return timed(lambda: solver.score(slice(0, targets), range(steps), lambda: None))[1] / steps

    measured = seconds(wide)
    if wide > width / 2 or wide == narrow:
        return measured / wide
    # A block costs something however few its targets, so two widths are timed.
    each = (measured - seconds(narrow)) / (wide - narrow)
    each = min(max(each, 0.1 * measured / wide), measured / wide)
    return (measured + each * (width - wide)) / width


def rounds_of(tiny: Solver) -> int:
    """How many checkpoints one draw passes, counted on a solver for tiny data."""
    passed: list[None] = []
    tiny.score(slice(0, 1), range(1), lambda: passed.append(None))
    return max(1, len(passed))


def _first_rounds(solver: Solver, targets: int, count: int, rounds: int) -> float:
    marks: list[float] = []

    def checkpoint() -> None:
        marks.append(_clock())
        if len(marks) > count:
            raise CancelledError

    start = _clock()
    with suppress(CancelledError):
        solver.score(slice(0, targets), range(1), checkpoint)
        return _clock() - start
    return marks[0] - start + (marks[-1] - marks[0]) * rounds / count
