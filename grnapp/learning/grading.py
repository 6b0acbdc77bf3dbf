"""Measures a learned ranking on the edges that it learned from, each of which was held out."""

import numpy as np
from scipy.stats import rankdata

from grnapp.arrays import Floats, Ints
from grnapp.evaluation.evaluation import DREAM_TOP
from grnapp.evaluation.scoring import count_pairs
from grnapp.ranking.grades import LIKELY, Grades, TopRecovery
from grnapp.ranking.overlap import Overlap
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.ranking.support import Support


def grade(
    scores: Floats, shares: Floats, expression: Ranking, prior: Overlap, folds: Ints, groups: Ints
) -> Grades:
    """`folds` and `groups` have an entry for each target; genes in no fold have -1."""
    learned, count_only = (
        Ranking(each, expression.regulators, expression.targets) for each in (scores, shares)
    )
    recoveries = [
        count_pairs(each, prior, all_pairs=False, top=DREAM_TOP).recovery
        for each in (learned, count_only, expression)
    ]
    judged = scores[np.ix_(*prior.judged_block)]
    likely = judged[judged > LIKELY]
    confirmed = int(np.count_nonzero(learned.scores_of(prior.ranked) > LIKELY))
    within, error = _within_regulators(scores, prior.ranked, folds, groups)
    best = _best_supported(learned, prior)
    return Grades(
        aupr=recoveries[0].aupr(),
        count_aupr=recoveries[1].aupr(),
        expression_aupr=recoveries[2].aupr(),
        chance=recoveries[0].known / recoveries[0].pairs,
        within=within,
        within_error=error,
        likely=len(likely),
        stated=float(likely.sum(dtype=float) / max(len(likely), 1)),
        confirmed=confirmed / max(len(likely), 1),
        best_judged=best.judged,
        best_known=best.precision,
        best_by_count=best.chance,
    )


def _best_supported(learned: Ranking, prior: Overlap) -> TopRecovery:
    support = Support.of(learned)
    best = support.edges[: support.recommended]
    best = best[prior.can_judge(best)]
    if not len(best):
        return TopRecovery(0, 0, 0)
    counts = np.bincount(prior.ranked.regulators, minlength=len(learned.regulators))
    by_count = counts[best.regulators].mean() / len(prior.judged_block[1])
    return TopRecovery(len(best), float(best.among(prior.ranked).mean()), float(by_count))


def _within_regulators(
    scores: Floats, known: Edges, folds: Ints, groups: Ints
) -> tuple[float, float]:
    """Within a fold, where a regulator's count is fixed. A group's genes err together."""
    edges = known[folds[known.targets] >= 0]
    rows, row_of = np.unique(edges.regulators, return_inverse=True)
    excess, room = np.zeros((2, len(edges)))
    for fold in np.unique(folds[edges.targets]):
        genes, here = np.flatnonzero(folds == fold), folds[edges.targets] == fold
        ranks = rankdata(scores[np.ix_(rows, genes)], axis=1)
        own = ranks[row_of[here], genes.searchsorted(edges.targets[here])]
        excess[here] = (own - (len(genes) + 1) / 2) / len(genes)
        room[here] = 1 - np.bincount(row_of[here])[row_of[here]] / len(genes)
    if not room.any():
        return 0.5, 0.5
    error = np.linalg.norm(np.bincount(groups[edges.targets], excess)) / room.sum()
    return 0.5 + float(excess.sum() / room.sum()), float(error)
