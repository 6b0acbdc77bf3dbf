"""One plain verdict on a ranking, and the one cut-off that follows from it.

A learned ranking is judged by its held-out grades (`ranking/grades.py`). Expression alone is judged
by the known edges among its best ones, or without those by chance and the design. Neither is
"supported" with few independent units.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np

from grnapp.analysis.rule import CutRule
from grnapp.evaluation.known_cuts import KnownCut, KnownCuts, known_cuts_of
from grnapp.network.network import DRAWING_LIMIT
from grnapp.network.result import Result
from grnapp.prepare.design.describing import has_few_units
from grnapp.ranking.grades import LIKELY, Grades
from grnapp.ranking.learned import LearnedRanking
from grnapp.ranking.support import FEWEST_CLEAR, Support
from grnapp.trust.chance import LAXEST_LEVEL, USUAL_LEVEL, ChanceLevel
from grnapp.trust.decoys import columns_kept
from grnapp.trust.findings import is_implausibly_many, kept_columns, percent
from grnapp.wording import count_of

Level: TypeAlias = Literal["supported", "leads", "untested", "unsupported"]

_LEAST_PRECISION = 0.1
_SUPPORTED: tuple[Level, str] = "supported", "Known edges bear out the best of these edges."
_LEADS: tuple[Level, str] = "leads", "Take these edges as leads: better than chance, but not sure."


@dataclass(frozen=True)
class Verdict:
    level: Level
    headline: str
    reasons: tuple[str, ...]
    rule: CutRule
    """The recommended cut-off."""

    def __str__(self) -> str:
        return " ".join([self.headline, *self.reasons])


def verdict_on(result: Result, chance: ChanceLevel | None) -> Verdict:
    """Known edges weigh most, since beating chance shows only that two genes are related."""
    design = result.data.design
    is_few = bool(design.size) and has_few_units(design)
    if isinstance(result.ranking, LearnedRanking):
        verdict = _of_learned(result.ranking.grades, result.cutter.support, is_few=is_few)
    else:
        verdict = _of_expression(result, chance, is_few=is_few)
    scarcity = f"The samples make only {count_of(design.unit_count, 'independent unit')}."
    return replace(verdict, reasons=(*verdict.reasons, *[scarcity] * is_few))


def useful_balance(cuts: KnownCuts, result: Result) -> KnownCut | None:
    """The cut at the best F1, unless that is no better than chance, too impure or too large, or
    mostly lists the genes of well-studied regulators."""
    if isinstance(result.ranking, LearnedRanking) and result.ranking.grades.is_mostly_count:
        return None
    balanced = cuts.best_f1() if cuts.top and cuts.top.beats_chance else None
    if balanced is None or is_implausibly_many(balanced.edges, result.ranking):
        return None
    return balanced if balanced.precision >= _LEAST_PRECISION else None


def _of_learned(grades: Grades, support: Support, *, is_few: bool) -> Verdict:
    """The figures are those that the headline rests on."""
    why = "This cut-off is grnapp's recommendation, which shows what the data adds to known edges."
    rule = CutRule("supported", support.recommended, reason=why)
    is_no_better = grades.data_adds and grades.aupr <= grades.expression_aupr
    rival = f"{grades.count_aupr:.2f} from counting each regulator's known targets"
    if is_no_better:
        rival = f"{grades.expression_aupr:.2f} from expression alone"
    figures = f"On held-out genes the AUPR is {grades.aupr:.2f}, against {rival}."
    if not grades.data_adds:
        level: Level = "untested" if grades.is_unclear else "unsupported"
        return Verdict(level, grades.finding, (figures,), rule)
    if is_no_better:
        return Verdict("leads", grades.finding, (figures,), rule)
    if grades.best.beats_chance:
        figures = (
            f"Of {grades.best_judged:,} recommended edges that can be judged, "
            f"{grades.best_known:.0%} are known, against {100 * grades.best_by_count:.2g}% "
            "at random."
        )
    is_strong = grades.is_borne_out and support.clear >= FEWEST_CLEAR and not is_few
    return Verdict(*(_SUPPORTED if is_strong else _LEADS), (figures,), rule)


def _of_expression(result: Result, chance: ChanceLevel | None, *, is_few: bool) -> Verdict:
    known, ranking = result.overlap, result.ranking
    can_judge = known is not None and known.judged_pairs > len(known.regulators)
    cuts = known_cuts_of(result) if can_judge else None
    top = cuts.top if cuts else None
    reasons = [str(top)] if top else []

    rule, count = CutRule("legible"), int(result.starting_cutoff.value)
    beating = chance.count_at(ranking) if chance else 0
    balanced = useful_balance(cuts, result) if cuts else None
    if balanced and balanced.edges <= DRAWING_LIMIT:
        rule, count = CutRule("f1"), balanced.edges
    if 0 < beating < count:
        rule = CutRule("chance", USUAL_LEVEL)
    elif balanced and rule.kind == "f1":
        reasons.append(f"At the recommended cut-off, {balanced.precision:.0%} are.")

    is_chance = chance is not None and not chance.count_at(ranking, LAXEST_LEVEL)
    marks_groups = is_chance and _marks_groups(result)
    if beating:
        reasons.append(f"{beating:,} beat shuffled genes, which alone does not show regulation.")
    elif chance:
        cause = f"Differences by {kept_columns(chance)}" if marks_groups else "Chance"
        share = percent(float(chance.share_at(count)))
        reasons.append(f"{cause} alone would give {share} of the best {count:,}.")

    level: Level = "unsupported"
    if top and top.beats_chance:
        is_strong = top.precision >= LIKELY and not is_chance and not is_few
        level, headline = _SUPPORTED if is_strong else _LEADS
    elif top:
        headline = "Do not rely on these edges: known edges do not bear them out."
    elif marks_groups:
        level, headline = "untested", "Untested: these edges mostly join markers of the same cells."
    elif is_chance:
        headline = "Do not rely on these edges: too many could be chance."
    elif is_few and not beating:
        headline = "Do not rely on single edges: the experiment is too small."
    else:
        level = "untested"
        headline = "Untested: without enough known edges, nothing shows how many are real."
    return Verdict(level, headline, tuple(reasons), rule)


def _marks_groups(result: Result) -> bool:
    """Decoys keep cells' groups, so markers fail against them. Unlike noise, they do correlate."""
    design = result.data.design
    if not (design.are_cells and columns_kept(design)):
        return False
    best = result.cutter.edges(result.starting_cutoff)
    highest_in_noise = np.sqrt(2 * np.log(2 * result.ranking.pair_count) / design.size)
    return bool(np.mean(np.abs(result.correlations(best)) > highest_in_noise) > 0.5)
