"""A rule applied to a ranking: the network that pages show and that files hold."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from grnapp.analysis.regulators import Activities, Answered
from grnapp.analysis.rule import DEFAULT_EDGES, CutRule
from grnapp.analysis.verdict import Verdict
from grnapp.evaluation.known_cuts import known_cuts_of
from grnapp.network.changed import ChangedGenes
from grnapp.network.cutoff import BY_SCORE, PER_GENE, Cutoff
from grnapp.network.growth import equivalent
from grnapp.network.network import Network
from grnapp.network.result import Result
from grnapp.ranking.ranking import Edges
from grnapp.trust.conditions import usual_top
from grnapp.trust.findings import Findings

if TYPE_CHECKING:
    import pandas as pd

    from grnapp.network.layout.arranging import Layout

PIECE_EDGES = 1 << 17


@dataclass(frozen=True, eq=False, kw_only=True)
class CutNetwork(Network):
    """Made by `Analysis.cut`."""

    result: Result
    title: str
    rule: CutRule
    reason: str
    """Why the cut-off lies where it does, in whole sentences."""
    findings: Findings
    judged: Network
    """What the checks speak of: these edges, or the best of a list too long to say much about."""
    doubts: tuple[str, ...]
    """The cautions that hold at any cut-off, apart from the data's own warnings."""
    verdict: Verdict
    activities: Activities
    shown: Layout | None = None
    """The layout on screen, which graph files keep."""

    @property
    def cautions(self) -> tuple[str, ...]:
        """What a reader must know. They go into every file that can hold them."""
        ties = [str(self.ties)] if self.ties else []
        return (*self.doubts, *ties, *self.result.data.warnings)

    @property
    def description(self) -> str:
        return (
            f"Of {self.result.ranking.pair_count:,} possible edges, the network holds "
            f"{self.cutoff_in_words}. {self.reason} {self.result.changes or ''}"
        ).strip()

    @property
    def remarks(self) -> tuple[str, ...]:
        """For a file that has room for a few lines of text."""
        return (
            self.description,
            f"Verdict: {self.verdict}",
            *(f"Caution: {caution}" for caution in self.cautions),
        )

    @cached_property
    def checks(self) -> tuple[str, ...]:
        """What each check that has been made says."""
        sentences = tuple(self.findings.sentences(self.judged))
        if sentences and self.judged.cutoff != self.cutoff:
            return (f"The checks speak of {self.judged.cutoff_in_words}.", *sentences)
        return sentences

    @property
    def answered(self) -> Answered | None:
        """Which regulators are active, if that can be told. No cut-off changes it."""
        return self.activities.if_possible(self.rule.contrast)

    @cached_property
    def final_layout(self) -> Layout:
        return self.layout(self.shown)

    @property
    def rule_for_others(self) -> CutRule:
        """Scores differ between methods, so those beside it are cut at the same size."""
        rule = replace(self.rule, least_stability=0, reason="")
        if rule.kind in PER_GENE:
            return rule
        size = len(self.unfiltered if rule.only_new or rule.only_changed else self)
        return replace(rule, kind="edges", value=size)

    def rule_on(self, other: Result, rule: CutRule) -> CutRule:
        """A score, density or support means little in another ranking, so the size is kept."""
        cutoff = rule.cutoff
        if not (
            cutoff
            and cutoff.kind in (*BY_SCORE, "density", "supported")
            and other.ranking.edge_count
        ):
            return rule
        cutoff = equivalent(other, len(self.unfiltered), other.own_kind(cutoff.kind))
        return replace(rule, kind=cutoff.kind, value=cutoff.value)

    def uncut(self) -> CutNetwork:
        """With every edge that has any evidence, for a file that takes no cut-off."""
        rule = self.rule.uncut
        cutoff, reason = placed(self.result, self.findings, rule)
        whole = self.result.at(replace(cutoff, only_new=rule.only_new))
        return replace(self, rule=rule, reason=reason, cutoff=whole.cutoff, edges=whole.edges)

    def pieces(self) -> Iterator[Edges]:
        """Best first; one empty piece if there are no edges."""
        for start in range(0, max(len(self), 1), PIECE_EDGES):
            yield self.edges[start : start + PIECE_EDGES]

    def edge_tables(self) -> Iterator[pd.DataFrame]:
        return map(self.result.table, self.pieces())


def cut_network(
    result: Result,
    findings: Findings,
    rule: CutRule,
    verdict: Verdict,
    title: str,
    doubts: tuple[str, ...],
    activities: Activities,
    changes: ChangedGenes | None = None,
) -> CutNetwork:
    if rule.kind == "recommended":
        advised = verdict.rule
        rule = replace(rule, kind=advised.kind, value=advised.value, reason=advised.reason)
    cutoff, reason = placed(result, findings, rule)
    judged = cutoff
    if rule.kind in ("default", "all"):
        # Nearly every edge comes back within a list as long as these, which says nothing.
        judged = Cutoff("edges", min(cutoff.value, usual_top(len(result.ranking.targets))))
        if rule.kind == "default" and rule.least_stability:
            cutoff = judged
    columns = {**result.columns, **findings.columns(result.ranking, judged)}
    result, filters = result.with_columns(columns, changes), (rule.only_new, rule.only_changed)
    network = result.at(Cutoff(cutoff.kind, cutoff.value, rule.least_stability, *filters))
    return CutNetwork(
        result=result,
        cutoff=network.cutoff,
        edges=network.edges,
        title=title,
        rule=rule,
        reason=rule.reason or reason,
        findings=findings,
        judged=network if judged == cutoff else result.at(judged),
        doubts=doubts,
        verdict=verdict,
        activities=activities,
    )


def placed(result: Result, findings: Findings, rule: CutRule) -> tuple[Cutoff, str]:
    """Where a rule cuts before its filter, and why."""
    ranking = result.ranking
    untested = "" if findings.chance else ", and is no test of significance"
    if cutoff := rule.cutoff:
        if cutoff.kind == "score" and cutoff.value <= 1:
            cutoff = replace(cutoff, kind=result.own_kind("score"))
        return cutoff, f"This cut-off was set by the user{untested}."
    match rule.kind:
        case "all":
            why = (
                f"These are all the {'new ' * rule.only_new}edges for which there is any evidence."
            )
            return Cutoff("edges", ranking.edge_count), why
        case "default":
            count = min(DEFAULT_EDGES, ranking.edge_count)
            return Cutoff("edges", count), f"This cut-off is grnapp's default{untested}."
        case "legible":
            why = f"This cut-off keeps as many edges as make a legible picture{untested}."
            return result.starting_cutoff, why
        case "chance":
            assert findings.chance is not None
            return Cutoff("edges", findings.chance.count_at(ranking, rule.value)), (
                "This cut-off keeps the estimated share of chance edges within "
                f"{100 * rule.value:g}%."
            )
    cuts = known_cuts_of(result)
    if rule.kind == "f1":
        cut, aim = cuts.best_f1(), "the best balance of precision and recall (F1)"
    else:
        cut, aim = cuts.at_precision(rule.value), f"a precision of at least {100 * rule.value:g}%"
    outcome = "Those were then left out." if cut and rule.only_new else cut or cuts.shortfall
    return Cutoff("edges", cut.edges if cut else 0), (
        f"This cut-off was chosen for {aim} on the known edges. {outcome}"
    )
