"""The checks that infer again: made when asked for, and kept with the run."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.engine.progress import Monitor
from grnapp.engine.solving import Executor
from grnapp.engine.threads import Threads
from grnapp.errors import InputError
from grnapp.inference.rerunning import Inference
from grnapp.methods.recipe import DEFAULT_METHOD, Recipe, recipe_for
from grnapp.ranking.learned import LearnedRanking
from grnapp.ranking.provenance import Inferred
from grnapp.ranking.ranking import Ranking
from grnapp.runs import Run
from grnapp.runs.findings import save_finding
from grnapp.runs.needs import require_room
from grnapp.trust.chance import ChanceLevel, chance_level
from grnapp.trust.conditions import Comparison, compare
from grnapp.trust.findings import Findings
from grnapp.trust.groups import USUAL_SPLITS
from grnapp.trust.stability import USUAL_REPEATS, Repeats, resample, reseed

Found = TypeVar("Found")


@dataclass(eq=False, repr=False)
class Checks:
    """The half of `Analysis` that computes; the other half cuts and judges."""

    ranking: Ranking
    data: PreparedData
    known: KnownEdges | None = None
    findings: Findings = field(default_factory=Findings)
    name: str = ""
    run: Run | None = None
    """Keeps what the checks find."""
    parent: Self | None = None
    """The run's own analysis, if this is of a member, a re-mix, an import or what it learned."""
    recipe: Recipe | None = None
    """Where the provenance cannot give it back, as for a scikit-learn estimator."""
    executor: Executor = field(default_factory=Threads)
    prior: KnownEdges | None = None
    """The edges to learn from. With them, `final` is another analysis."""
    has_room: Collection[str] = ()
    """Steps that were found to fit in memory before the work began, and are not refused later."""

    @property
    def own(self) -> Self:
        """The one whose checks speak for this: of expression alone, if this is learned."""
        return self.parent if self.parent and isinstance(self.ranking, LearnedRanking) else self

    def chance(self, shuffles: int | None = None, *, monitor: Monitor | None = None) -> ChanceLevel:
        """The share of chance edges above any cut-off. A shuffle costs about four runs."""
        self.require_room({"chance"})
        level = chance_level(self.inference(), shuffles=shuffles, monitor=monitor)
        return self._keep("chance", level)

    def stability(self, repeats: int = USUAL_REPEATS, *, monitor: Monitor | None = None) -> Repeats:
        """Repeat the inference on random halves of the independent units."""
        self.require_room({"stability"})
        found = resample(self.inference(), self.own.ranking, repeats=repeats, monitor=monitor)
        return self._keep("stability", found)

    def draws(self, *, monitor: Monitor | None = None) -> Repeats:
        """Repeat it with other random draws, to see whether the ensemble was large enough."""
        self.require_room({"draws"})
        return self._keep("draws", reseed(self.inference(), self.own.ranking, monitor=monitor))

    def compare(
        self,
        column: str,
        groups: tuple[str, str] | None = None,
        *,
        top: int | None = None,
        splits: int = USUAL_SPLITS,
        monitor: Monitor | None = None,
    ) -> Comparison:
        """Compare the `top` edges of two groups that a column of the sample sheet marks.

        `groups` may be left out if it marks just two. `top` is by default two edges a target. The
        smallest p-value is 1 / (`splits` + 1).
        """
        self.require_room({"conditions"})
        found = compare(self.inference(), column, groups, top=top, splits=splits, monitor=monitor)
        return self._keep("conditions", found)

    def inference(self) -> Inference:
        """What the checks run again."""
        own, inferred = self.own, self._inferred()
        recipe = own.recipe or inferred.recipe.build()
        return Inference(self.data, recipe, inferred.seed, own.executor)

    def require_room(self, steps: Collection[str], prior: KnownEdges | None = None) -> None:
        """Refuse these checks, or "learning", if any cannot fit in memory."""
        own = self.own
        if steps := {*steps} - {*own.has_room}:
            saved, recipe = self._inferred().recipe, recipe_for(DEFAULT_METHOD)
            with suppress(InputError):  # Learning also works on a method that is gone.
                recipe = own.recipe or saved.build()
            edges = prior or own.prior or own.known
            require_room(self.data, recipe, steps, own.executor.workers, edges)

    def _inferred(self) -> Inferred:
        inferred = self.own.ranking.provenance
        if self.own.parent or not isinstance(inferred, Inferred):
            raise InputError("Only a run's own result can be checked, or learn from known edges.")
        if inferred.is_partial:
            raise InputError("This run is not finished, so it cannot be checked yet.")
        return inferred

    def _keep(self, name: str, found: Found) -> Found:
        changes: dict[str, Any] = {name: found}
        own = self.own
        own.findings = replace(own.findings, **changes)
        if own.run:
            save_finding(own.run, name, found)
        return found
