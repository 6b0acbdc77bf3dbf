"""How far a run has come, and the means to stop it."""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass


class CancelledError(Exception):
    """The run was stopped on request."""


@dataclass(frozen=True)
class Progress:
    fraction: float
    """Of the whole run, from 0 to 1."""
    methods: Mapping[str, float]
    """The same for each method."""
    seconds_left: float | None
    """Unknown until enough work has been timed."""


class Monitor:
    """Follows one run. Any thread may read `progress` or call `cancel`."""

    def __init__(self, on_progress: Callable[[Progress], None] | None = None) -> None:
        self.progress = Progress(0.0, {}, None)
        self._on_progress = on_progress
        self._cancelled = threading.Event()
        self._costs: Mapping[str, float] = {}
        self._timed_from: dict[str, tuple[float, float]] = {}
        self._timed: dict[str, tuple[float, float]] = {}

    def cancel(self) -> None:
        self._cancelled.set()

    def checkpoint(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError

    def expect(self, costs: Mapping[str, float]) -> None:
        """Announce the methods to come, each with its rough cost in any one unit."""
        self._costs = costs
        self._timed_from, self._timed = {}, {}
        self._publish(Progress(0.0, dict.fromkeys(costs, 0.0), None))

    def part(self, name: str) -> "Monitor":
        """A monitor for a whole run that is only one of the steps announced to this one."""
        part = Monitor(lambda progress: self.advance(name, progress.fraction))
        part._cancelled = self._cancelled
        return part

    def skip(self, method: str, fraction: float) -> None:
        """Count work that an earlier attempt did, which says nothing about today's speed."""
        self._update(method, fraction)

    def advance(self, method: str, fraction: float) -> None:
        # A method's clock starts at its first result, which leaves out compiling.
        now = time.monotonic()
        since, done_then = self._timed_from.setdefault(method, (now, fraction))
        self._timed[method] = (now - since, (fraction - done_then) * self._costs[method])
        self._update(method, fraction)

    def _update(self, method: str, fraction: float) -> None:
        methods = {**self.progress.methods, method: fraction}
        left = sum(cost * (1 - methods[name]) for name, cost in self._costs.items())
        seconds, cost = map(sum, zip((0, 0), *self._timed.values(), strict=True))
        seconds_left = left * seconds / cost if seconds > 0.5 and cost else None
        self._publish(Progress(1 - left / sum(self._costs.values()), methods, seconds_left))

    def _publish(self, progress: Progress) -> None:
        self.progress = progress
        if self._on_progress:
            self._on_progress(progress)
