"""Scores every pair by a learner that has seen no known edge into the pair's gene or its group.

Genes that look like a regulator's known targets are likely targets too. The teachers, genes that
the prior covers, are dealt into folds in whole groups of very alike genes (`genes.py`). For each
fold, the other folds' teachers give evidence on every pair (`evidence.py`), and a logistic
regression weighs that and the pair's ranks from expression (`blending.py`). It is fitted to each
teacher's evidence from outside its own group, which keeps its probabilities true for other genes.

All other genes make one more fold, which all teachers teach.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit
from scipy.stats import rankdata

from grnapp.arrays import Bools, Floats, Ints
from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.engine.progress import Monitor
from grnapp.engine.threads import serial_blas
from grnapp.learning.blending import Blend, fit_blend
from grnapp.learning.evidence import Teachers
from grnapp.learning.genes import Genes
from grnapp.learning.grading import grade
from grnapp.learning.needs import MOST_TEACHERS
from grnapp.learning.signs import learn_signs
from grnapp.network.annotated import places
from grnapp.parallel import map_chunks, using_cores
from grnapp.ranking.combining import mean_ranks
from grnapp.ranking.learned import FOLDS, LearnedRanking, as_learned
from grnapp.ranking.overlap import Overlap
from grnapp.ranking.prior import is_screen, require_prior
from grnapp.ranking.ranking import Ranking

_PUPILS_AT_ONCE = 1024


def learn(
    ranking: Ranking,
    data: PreparedData,
    prior: KnownEdges,
    *,
    workers: int | None = None,
    monitor: Monitor | None = None,
) -> LearnedRanking:
    """On top of a ranking that was inferred from `data`."""
    monitor = monitor or Monitor()
    monitor.expect({"genes": 2.0} | {f"fold {fold}": 1.0 for fold in range(FOLDS + 1)})
    overlap = require_prior(prior, data, ranking)
    with serial_blas(), using_cores(workers, monitor.checkpoint):
        course = _Course(ranking, data, overlap)
        monitor.advance("genes", 1)
        blends = map_chunks(lambda part: course.teach(part.start, monitor), FOLDS + 1, 1)
        calls, accuracy = learn_signs(
            course.genes, course.signs, course.probabilities, course.lessons
        )

        intercept, slope = blends[-1].unstudied
        scores = expit(intercept + slope * course.all_ranks, out=course.all_ranks)
        scores[ranking.scores == 0] = 0
        course.spread(course.probabilities, scores)
        folds, shares = (
            np.where(course.folds < FOLDS, course.folds, -1),
            course.spread(course.shares),
        )
        grades = grade(scores, shares, ranking, overlap, folds, course.genes.groups)
    signs = None if calls is None else course.spread(calls)
    return as_learned(scores, signs, replace(grades, **accuracy._asdict()), ranking, data, prior)


class _Course:
    """Arrays are targets x regulators with known targets. A ranking has both by name."""

    def __init__(self, ranking: Ranking, data: PreparedData, overlap: Overlap) -> None:
        self._ranking, edges, names = ranking, overlap.ranked, ranking.targets
        self._rows, columns = np.unique(edges.regulators, return_inverse=True)
        self.genes = Genes.of(data, places(names, sorted(data.genes)))

        pairs, shape = (edges.targets, columns), (len(names), len(self._rows))
        self._labels = csr_array((overlap.ranked_weights, pairs), shape=shape)
        self.signs = csr_array((overlap.ranked_signs.astype(np.float32), pairs), shape=shape)
        self._itself = places([ranking.regulators[row] for row in self._rows], names)

        self.all_ranks = _log_ranks(ranking)
        self._ranks = list(self._expression_terms())
        self.folds = _deal(self.genes.groups, self._teachers(covers_all=is_screen(overlap)))
        self.lessons = [
            (
                np.flatnonzero((self.folds != fold) & (self.folds < FOLDS)),
                np.flatnonzero(self.folds == fold),
            )
            for fold in range(FOLDS + 1)
        ]
        self.probabilities, self.shares = np.zeros((2, *shape), np.float32)

    def teach(self, fold: int, monitor: Monitor) -> Blend:
        """Score the genes of one fold."""
        chosen, pupils = self.lessons[fold]
        teachers = Teachers(self.genes, chosen, self._labels)
        monitor.checkpoint()
        known, possible = self._labels[chosen].toarray() > 0, chosen[:, None] != self._itself
        ranks = [each[chosen] for each in self._ranks]
        blend = fit_blend(teachers.on_themselves, ranks, known, possible)
        for start in range(0, len(pupils), _PUPILS_AT_ONCE):
            monitor.checkpoint()
            some = pupils[start : start + _PUPILS_AT_ONCE]
            evidence, ranks = teachers.on(some), [each[some] for each in self._ranks]
            self.probabilities[some] = blend.probabilities(evidence, ranks)
            self.shares[some] = evidence.share
        monitor.advance(f"fold {fold}", 1)
        return blend

    def spread(self, values: np.ndarray, into: np.ndarray | None = None) -> np.ndarray:
        """Laid out like the ranking's scores."""
        into = np.zeros(self._ranking.scores.shape, values.dtype) if into is None else into
        into[self._rows] = values.T
        into[self._ranking.self_pairs.regulators, self._ranking.self_pairs.targets] = 0
        return into

    def _teachers(self, *, covers_all: bool) -> Bools:
        """The genes that the prior covers."""
        is_covered: Bools = (self._labels.sum(axis=1) > 0) | covers_all
        covered = np.random.default_rng(0).permutation(np.flatnonzero(is_covered))
        is_covered[covered[MOST_TEACHERS:]] = False
        return is_covered

    def _expression_terms(self) -> Iterator[Floats]:
        """The run's log rank; its neighbours'; within the regulator; and each member's."""
        own = np.ascontiguousarray(self.all_ranks[self._rows].T)
        yield own
        yield self.genes.neighbours @ own
        yield np.log(len(own) / rankdata(-own, axis=0)).astype(np.float32)
        for member in list(self._ranking.members.values()) * (len(self._ranking.members) > 1):
            yield np.ascontiguousarray(_log_ranks(member)[self._rows].T)


def _log_ranks(ranking: Ranking) -> Floats:
    ranks = mean_ranks(ranking)
    return np.log(np.divide(ranking.pair_count, ranks, out=ranks), out=ranks)


def _deal(groups: Ints, is_teacher: Bools) -> Ints:
    """Each teacher's fold, which is its whole group's. The other genes make one more fold."""
    sizes = np.bincount(groups)
    folds = np.argsort(np.argsort(-sizes, kind="stable"))[groups] % FOLDS
    if len(set(folds[is_teacher])) < 3:  # So few groups would leave nothing to learn from.
        folds = np.cumsum(is_teacher) % FOLDS
    return np.where(is_teacher, folds, FOLDS)
