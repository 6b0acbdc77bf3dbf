"""A ranking with its data, its provenance, the known edges, and what checks have found."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias, cast

import numpy as np

from grnapp.activities.changes import gene_changes
from grnapp.activities.contrasts import Contrast
from grnapp.analysis.checks import Checks
from grnapp.analysis.cutting import CutNetwork, cut_network, placed
from grnapp.analysis.regulators import Activities
from grnapp.analysis.rule import AnyRule, CutRule
from grnapp.analysis.verdict import Verdict, verdict_on
from grnapp.data.gene_sets import GeneSets
from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import NO_DATA, PreparedData
from grnapp.engine.progress import Monitor
from grnapp.engine.threads import Threads
from grnapp.errors import InputError
from grnapp.evaluation.evaluation import Evaluation, evaluate
from grnapp.evaluation.known_cuts import KnownCuts, known_cuts_of
from grnapp.network.changed import ChangedGenes
from grnapp.network.result import Result
from grnapp.ranking.learned import EXPRESSION, LearnedRanking
from grnapp.ranking.overlap import Overlap, known_edges_for
from grnapp.ranking.provenance import Inferred, Learned, has_learned, inferences
from grnapp.ranking.ranking import Ranking
from grnapp.runs import Run, Store
from grnapp.runs.findings import load_findings
from grnapp.runs.gene_sets import load_gene_sets
from grnapp.runs.known import PRIOR, load_known_edges
from grnapp.trust.chance import USUAL_LEVEL
from grnapp.trust.findings import Findings

if TYPE_CHECKING:
    import pandas as pd

    from grnapp.read.edges.table import EdgeSource

Given: TypeAlias = KnownEdges | Literal["saved"] | None


@dataclass(eq=False, repr=False)
class Analysis(Checks):
    """Each check returns what it found, and adds its column to every later `cut`."""

    gene_sets: GeneSets | None = None
    """They name the regulons and modules of every `cut`."""
    _verdict: tuple[Findings, Verdict] | None = field(default=None, init=False)
    _changes: tuple[Contrast, ChangedGenes] | None = field(default=None, init=False)

    @classmethod
    def of(
        cls, ranking: Ranking, data: PreparedData | None = None, known: KnownEdges | None = None
    ) -> Analysis:
        """By default, with the data that the ranking was inferred from, and its known edges."""
        data = data or next((each.data for each in inferences(ranking.provenance)), NO_DATA)
        if isinstance(ranking, LearnedRanking) and isinstance(made := ranking.provenance, Learned):
            own = cls.of(ranking.members[EXPRESSION], data, known or data.known or made.prior)
            return replace(own, prior=made.prior, findings=Findings(learning=ranking)).final()
        known = known or data.known or data.prior
        return cls(ranking, data, known, prior=data.prior, gene_sets=data.gene_sets)

    @classmethod
    def of_run(cls, run: Run | str, known: Given = "saved", prior: Given = "saved") -> Analysis:
        """Of a saved run, its id, or "newest"; of the members finished so far, if it is not."""
        run = Store().open(run) if isinstance(run, str) else run
        ranking = run.ranking()
        if ranking is None:
            raise InputError(f"Run {run.id} has no result yet.")
        prior = load_known_edges(run, PRIOR) if isinstance(prior, str) else prior
        known = (load_known_edges(run) if isinstance(known, str) else known) or prior
        findings, prior = load_findings(run, known, prior), prior if run.finished else None
        sets = load_gene_sets(run)
        return cls(ranking, run.data, known, findings, run.name, run, prior=prior, gene_sets=sets)

    def final(self) -> Analysis:
        """What was learned from the prior, or this analysis itself if there is none."""
        return self.learn() if self.prior else self

    def beside(self, ranking: Ranking, title: str) -> Analysis:
        """Of another ranking of the same data. This one's doubts go with it."""
        name, sets = f"{self.title}: {title}", self.gene_sets
        return Analysis(ranking, self.data, self.known, name=name, parent=self, gene_sets=sets)

    @property
    def title(self) -> str:
        made = self.ranking.provenance
        method = made.recipe.title if isinstance(made, Inferred) else "Gene regulatory network"
        return self.name or self.data.name_for(method)

    def __str__(self) -> str:
        return str(self.verdict)

    @cached_property
    def result(self) -> Result:
        return Result(self.ranking, self.data, self.known, gene_sets=self.gene_sets)

    @cached_property
    def activities(self) -> Activities:
        """The run's, whichever of its rankings this is, unless that learned from other edges."""
        made, own = self.ranking.provenance, self.parent or self
        prior = made.prior if isinstance(made, Learned) else own.prior
        if self.parent and prior is own.prior:
            return own.activities
        return Activities.of_result(own.result, prior, lambda: self.final().result, own.run)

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
        if self.result.is_learned:
            return tuple(doubts)
        if has_learned(self.ranking.provenance):
            doubts.append(
                "Part of this ranking was learned from known edges, so well-studied regulators "
                "rank high whatever the data says. Its scores are not probabilities."
            )
        own = self.parent or self
        if doubt := own.findings.chance_doubt(own.ranking, self.data.design):
            is_inherited = self.parent is not None and own.findings.chance is not None
            doubts.append(doubt + " That was measured for the run's own result." * is_inherited)
        return tuple(doubts)

    @property
    def verdict(self) -> Verdict:
        """Weighs the independent samples, chance and the recovery of known edges."""
        findings = self.own.findings
        if self._verdict is None or self._verdict[0] is not findings:
            chance = None if findings.chance_ignores(self.data.design) else findings.chance
            self._verdict = findings, verdict_on(self.result, chance)
        return self._verdict[1]

    def cut(self, rule: AnyRule = "recommended") -> CutNetwork:
        """The network that a rule keeps: a number of edges, text such as "chance=0.05", or a
        `CutRule`. A check that the rule rests on is made first."""
        rule, findings = CutRule.of(rule), self.findings
        if rule.needs_known_edges:
            self._overlap()
        if self.result.is_learned:
            rule.require_for_learned()
            findings = replace(findings, conditions=self.own.findings.conditions)
        else:
            if rule.kind == "chance" and not findings.chance:
                self.chance()
            if rule.least_stability and not findings.stability:
                self.stability()
            findings = self.findings
        about, changes = (self.verdict, self.title, self.doubts), self._changes_in(rule.contrast)
        return cut_network(self.result, findings, rule, *about, self.activities, changes)

    def nearest_rule(self, rule: CutRule) -> CutRule:
        """The rule itself if it needs nothing more; else what comes nearest without a new check."""
        result, kind, value = self.result, rule.kind, rule.value
        if kind == "chance" and not self.findings.chance:
            kind, value = "recommended", 0
            if (own := self.parent) and own.findings.chance and not result.is_learned:
                kind, value = "edges", placed(own.result, own.findings, rule)[0].value
        elif (rule.needs_known_edges and self.known is None) or (
            kind == "probability" and not result.is_learned
        ):
            kind, value = "recommended", 0
        least = rule.least_stability if self.findings.stability else 0
        only_new = rule.only_new and result.knowledge is not None
        reason = rule.reason * (kind == rule.kind)
        return CutRule(kind, value, least, reason, only_new, rule.contrast, rule.only_changed)

    def to_pandas(self, top: AnyRule) -> pd.DataFrame:
        return self.cut(top).edge_table()

    def summary(self, top: AnyRule) -> str:
        """What the checks say about the network at a cut-off, in plain words."""
        return "\n".join([*self.cut(top).checks, f"Verdict: {self.verdict}"])

    def cut_at_chance(self, level: float = USUAL_LEVEL) -> int:
        """How many top edges hold at most this share of chance edges: 0 if nothing beats chance."""
        return len(self.own.cut(CutRule("chance", level)))

    def known_cuts(self) -> KnownCuts:
        """Offers `at_precision(wanted)` and `best_f1()`."""
        self._overlap()
        return known_cuts_of(self.result)

    def learn(
        self, prior: KnownEdges | EdgeSource | None = None, *, monitor: Monitor | None = None
    ) -> Analysis:
        """Of the ranking that is learned from these edges; by default, the prior or the known."""
        own = self.own
        own._inferred()
        edges = own.prior or own.known if prior is None else known_edges_for(prior, own.data)
        if edges is None:
            raise InputError("Learning needs known edges, and none were given.")
        learned = own.findings.learning
        if learned is None or cast(Learned, learned.provenance).prior is not edges:
            from grnapp.learning.learner import learn

            own.require_room({"learning"}, edges)
            workers = own.executor.workers if isinstance(own.executor, Threads) else None
            learned = learn(own.ranking, own.data, edges, workers=workers, monitor=monitor)
            own._keep("learning", learned)
        analysis = own.beside(learned, "learned from known edges")
        return replace(analysis, known=own.known or edges, findings=Findings(learning=learned))

    def tune(self, *, monitor: Monitor | None = None) -> Analysis:
        """`learn`, which also gives this ranking's tables the column `rank_tuned`."""
        return self.learn(monitor=monitor)

    def _changes_in(self, contrast: Contrast | None) -> ChangedGenes | None:
        if contrast is None:
            return None
        if self._changes is None or self._changes[0] != contrast:
            found = gene_changes(self.data, contrast)
            values = (
                np.r_[each, np.nan][self.result.data_columns]
                for each in (found.log_fold_change, found.fdr)
            )
            self._changes = contrast, ChangedGenes(str(contrast), found.basis, *values)
        return self._changes[1]

    def _overlap(self) -> Overlap:
        overlap = self.result.overlap
        if overlap is None:
            raise InputError("This needs known edges, and none were given.")
        return overlap
