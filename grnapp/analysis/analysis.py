"""A ranking with its data, its provenance, the known edges, and what checks have found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from grnapp.analysis.cutting import CutNetwork, cut_network, placed
from grnapp.analysis.rule import AnyRule, CutRule
from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import NO_DATA, PreparedData
from grnapp.engine.progress import Monitor
from grnapp.engine.solving import Executor
from grnapp.engine.threads import Threads
from grnapp.errors import InputError
from grnapp.evaluation.evaluation import Evaluation, evaluate
from grnapp.evaluation.known_cuts import KnownCuts
from grnapp.inference.rerunning import Inference
from grnapp.methods.recipe import Recipe
from grnapp.network.result import Result
from grnapp.ranking.overlap import Overlap
from grnapp.ranking.provenance import Inferred, inferences
from grnapp.ranking.ranking import Ranking
from grnapp.runs import Run
from grnapp.runs.findings import load_findings, save_finding
from grnapp.runs.known import load_known_edges
from grnapp.trust.chance import USUAL_LEVEL, ChanceLevel, chance_level
from grnapp.trust.conditions import Comparison, compare
from grnapp.trust.findings import Findings
from grnapp.trust.groups import USUAL_SPLITS
from grnapp.trust.stability import USUAL_REPEATS, Repeats, resample, reseed
from grnapp.trust.tuning import Tuning, tune

if TYPE_CHECKING:
    import pandas as pd

Found = TypeVar("Found")


@dataclass(eq=False, repr=False)
class Analysis:
    """Each check returns what it found, and adds its column to every later `cut`."""

    ranking: Ranking
    data: PreparedData
    known: KnownEdges | None = None
    findings: Findings = field(default_factory=Findings)
    name: str = ""
    run: Run | None = None
    """Keeps what the checks find."""
    parent: Analysis | None = None
    """The run's own analysis, if this is of a member, a re-mix, an import or the tuned ranking."""
    recipe: Recipe | None = None
    """Where the provenance cannot give it back, as for a scikit-learn estimator."""
    raw: Mapping[str, Ranking] | None = None
    """The members' uncorrected scores, where no run holds them."""
    executor: Executor = field(default_factory=Threads)

    @classmethod
    def of(
        cls, ranking: Ranking, data: PreparedData | None = None, known: KnownEdges | None = None
    ) -> Analysis:
        """By default, with the data that the ranking was inferred from, and its known edges."""
        data = data or next((each.data for each in inferences(ranking.provenance)), NO_DATA)
        return cls(ranking, data, known or data.known)

    @classmethod
    def of_run(cls, run: Run, known: KnownEdges | Literal["saved"] | None = "saved") -> Analysis:
        """Of the members finished so far, if the run is not."""
        ranking = run.ranking()
        if ranking is None:
            raise InputError(f"Run {run.id} has no result yet.")
        known = load_known_edges(run) if isinstance(known, str) else known
        return cls(ranking, run.data, known, load_findings(run, known), run.name, run)

    def beside(self, ranking: Ranking, title: str) -> Analysis:
        """Of another ranking of the same data. This one's doubts go with it."""
        return Analysis(ranking, self.data, self.known, name=f"{self.title}: {title}", parent=self)

    @property
    def title(self) -> str:
        made = self.ranking.provenance
        method = made.recipe.title if isinstance(made, Inferred) else "Gene regulatory network"
        return self.name or (f"{method} on {self.data.source}" if self.data.source else method)

    @cached_property
    def result(self) -> Result:
        return Result(self.ranking, self.data, self.known)

    @cached_property
    def evaluation(self) -> Evaluation:
        """Of the ranking against the known edges, without p-values."""
        self._overlap()
        assert self.known is not None
        return evaluate(self.ranking, self.known, aliases=self.data.aliases, random_rankings=0)

    @property
    def doubts(self) -> tuple[str, ...]:
        """Cautions about the ranking, wherever it is cut."""
        doubts = []
        if any(each.is_partial for each in inferences(self.ranking.provenance)):
            doubts.append("The run is not finished. This network is from the methods that are.")
        own = self.parent or self
        if doubt := own.findings.chance_doubt(own.ranking, self.data.design):
            is_inherited = self.parent is not None and own.findings.chance is not None
            doubts.append(doubt + " That was measured for the run's own result." * is_inherited)
        return tuple(doubts)

    def cut(self, rule: AnyRule = "legible") -> CutNetwork:
        """The network that a rule keeps: a number of edges, text such as "chance=0.05", or a
        `CutRule`. A check that the rule rests on is made first."""
        rule = CutRule.of(rule)
        if rule.needs_known_edges:
            self._overlap()
        if rule.kind == "chance" and not self.findings.chance:
            self.chance()
        if rule.least_stability and not self.findings.stability:
            self.stability()
        return cut_network(self.result, self.findings, rule, title=self.title, doubts=self.doubts)

    def nearest_rule(self, rule: CutRule) -> CutRule:
        """The rule itself if it needs nothing more; else what comes nearest without a new check."""
        least = rule.least_stability if self.findings.stability else 0
        if rule.kind == "chance" and not self.findings.chance:
            if (own := self.parent) and own.findings.chance:
                return CutRule("edges", placed(own.result, own.findings, rule)[0].value, least)
            return CutRule("legible", least_stability=least)
        if rule.needs_known_edges and self.known is None:
            return CutRule("legible", least_stability=least)
        return replace(rule, least_stability=least)

    def to_pandas(self, top: AnyRule) -> pd.DataFrame:
        return self.cut(top).edge_table()

    def summary(self, top: AnyRule) -> str:
        """What the checks say about the network at a cut-off, in plain words."""
        return "\n".join(self.cut(top).verdicts)

    def cut_at_chance(self, level: float = USUAL_LEVEL) -> int:
        """How many top edges hold at most this share of chance edges: 0 if nothing beats chance."""
        return len(self.cut(CutRule("chance", level)))

    def known_cuts(self) -> KnownCuts:
        """Offers `at_precision(wanted)` and `best_f1()`."""
        return KnownCuts(self.ranking, self._overlap())

    def chance(self, shuffles: int | None = None, *, monitor: Monitor | None = None) -> ChanceLevel:
        """The share of chance edges above any cut-off. A shuffle costs about four runs."""
        level = chance_level(self.inference(), shuffles=shuffles, monitor=monitor)
        return self._keep("chance", level)

    def stability(self, repeats: int = USUAL_REPEATS, *, monitor: Monitor | None = None) -> Repeats:
        """Repeat the inference on random halves of the independent units."""
        found = resample(self.inference(), self.ranking, repeats=repeats, monitor=monitor)
        return self._keep("stability", found)

    def draws(self, *, monitor: Monitor | None = None) -> Repeats:
        """Repeat it with other random draws, to see whether the ensemble was large enough."""
        return self._keep("draws", reseed(self.inference(), self.ranking, monitor=monitor))

    def tune(self, *, monitor: Monitor | None = None) -> Tuning:
        """Learn a blend of the methods and their corrections from the known edges."""
        overlap, inference = self._overlap(), self.inference()
        if run := self.run:
            raw: Mapping[str, Ranking] = {name: run.raw(name) for name in run.finished_members}
        else:
            raw = self.raw or inference.run()[1]
        found = tune(self.ranking, raw, overlap, seed=inference.seed, monitor=monitor)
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
        found = compare(self.inference(), column, groups, top=top, splits=splits, monitor=monitor)
        return self._keep("conditions", found)

    def inference(self) -> Inference:
        """What the checks run again."""
        inferred = self.ranking.provenance
        if self.parent or not isinstance(inferred, Inferred):
            raise InputError("Only a run's own result can be checked, since checks run it again.")
        if inferred.is_partial:
            raise InputError("This run is not finished, so it cannot be checked yet.")
        recipe = self.recipe or inferred.recipe.build()
        return Inference(self.data, recipe, inferred.seed, self.executor)

    def _overlap(self) -> Overlap:
        overlap = self.result.overlap
        if overlap is None:
            raise InputError("This needs known edges, and none were given.")
        return overlap

    def _keep(self, name: str, found: Found) -> Found:
        changes: dict[str, Any] = {name: found}
        self.findings = replace(self.findings, **changes)
        if self.run:
            save_finding(self.run, self.known, name, found)
        return found
