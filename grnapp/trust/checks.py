"""Every check of one ranking behind one object, for Python, the command and the app's jobs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from grnapp.data.known_edges import KnownEdges
from grnapp.engine.progress import Monitor
from grnapp.errors import InputError
from grnapp.evaluation.known_cuts import KnownCuts
from grnapp.inference.rerunning import Inference
from grnapp.network.cutoff import Cutoff
from grnapp.network.network import Network
from grnapp.network.result import Result
from grnapp.ranking.overlap import Overlap
from grnapp.ranking.ranking import Ranking
from grnapp.trust.chance import USUAL_LEVEL, ChanceLevel, chance_level, require_level
from grnapp.trust.conditions import USUAL_SPLITS, Comparison, compare
from grnapp.trust.findings import Findings
from grnapp.trust.stability import USUAL_REPEATS, Repeats, resample, reseed
from grnapp.trust.tuning import Tuning, tune

if TYPE_CHECKING:
    import pandas as pd

Found = TypeVar("Found")


@dataclass(eq=False, repr=False)
class Checks:
    """Each check returns what it found, and adds its column to `to_pandas` and `network`."""

    inference: Inference
    ranking: Ranking
    raw: Callable[[], Mapping[str, Ranking]]
    """Gives the members' uncorrected scores."""
    known: KnownEdges | None = None
    findings: Findings = field(default_factory=Findings)
    on_found: Callable[[str, Any], object] | None = None
    """Called with a field of `Findings` and its new value."""

    @property
    def result(self) -> Result:
        return Result(self.ranking, self.inference.data, self.known)

    def chance(self, shuffles: int | None = None, *, monitor: Monitor | None = None) -> ChanceLevel:
        """The share of chance edges above any cut-off. A shuffle costs about four runs."""
        level = chance_level(self.inference, shuffles=shuffles, monitor=monitor)
        return self._keep("chance", level)

    def stability(self, repeats: int = USUAL_REPEATS, *, monitor: Monitor | None = None) -> Repeats:
        """Repeat the inference on random halves of the samples."""
        found = resample(self.inference, self.ranking, repeats=repeats, monitor=monitor)
        return self._keep("stability", found)

    def draws(self, *, monitor: Monitor | None = None) -> Repeats:
        """Repeat it with other random draws, to see whether the ensemble was large enough."""
        return self._keep("draws", reseed(self.inference, self.ranking, monitor=monitor))

    def tune(self, *, monitor: Monitor | None = None) -> Tuning:
        """Learn a blend of the methods and their corrections from the known edges."""
        overlap, seed = self._overlap(), self.inference.seed
        found = tune(self.ranking, self.raw(), overlap, seed=seed, monitor=monitor)
        return self._keep("tuning", found)

    def compare(
        self,
        column: str,
        groups: tuple[str, str] | None = None,
        *,
        top: int | None = None,
        splits: int = USUAL_SPLITS,
        monitor: Monitor | None = None,
    ) -> Comparison:
        """Compare the `top` edges of two groups that a column of the sample sheet marks."""
        found = compare(self.inference, column, groups, top=top, splits=splits, monitor=monitor)
        return self._keep("conditions", found)

    def cut_at_chance(self, level: float = USUAL_LEVEL) -> int:
        """How many top edges hold at most this share of chance edges: 0 if nothing beats chance."""
        require_level(level)
        return (self.findings.chance or self.chance()).count_at(self.ranking, level)

    def known_cuts(self) -> KnownCuts:
        """Offers `at_precision(wanted)` and `best_f1()`."""
        return KnownCuts(self.ranking, self._overlap())

    def network(self, top: int | Cutoff) -> Network:
        """The network at a cut-off, with a column for each check made so far."""
        cutoff = top if isinstance(top, Cutoff) else Cutoff("edges", top)
        return self.findings.network(self.result, cutoff)

    def to_pandas(self, top: int | Cutoff) -> pd.DataFrame:
        return self.network(top).edge_table()

    def summary(self, top: int | Cutoff) -> str:
        """What the checks say about the network at a cut-off, in plain words."""
        return "\n".join(self.findings.sentences(self.network(top)))

    def _overlap(self) -> Overlap:
        overlap = self.result.overlap
        if overlap is None:
            raise InputError("This needs known edges, and none were given.")
        return overlap

    def _keep(self, name: str, found: Found) -> Found:
        changes: dict[str, Any] = {name: found}
        self.findings = replace(self.findings, **changes)
        if self.on_found:
            self.on_found(name, found)
        return found
