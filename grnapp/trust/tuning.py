"""Learns from known edges how to blend a run's methods and their corrections.

The blend is a logistic regression on log ranks. A regulator's edges are always scored by a model
that never saw its known edges: otherwise the model would learn which regulators are well studied.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

import numpy as np

from grnapp.arrays import Bools, Floats, Ints
from grnapp.engine.progress import Monitor
from grnapp.engine.threads import serial_blas
from grnapp.errors import InputError
from grnapp.evaluation.evaluation import DREAM_TOP
from grnapp.evaluation.scoring import count_pairs
from grnapp.inference.running import mix
from grnapp.methods.base import Correction
from grnapp.methods.problem import stream_key
from grnapp.ranking.combining import mean_ranks
from grnapp.ranking.overlap import Overlap
from grnapp.ranking.provenance import Tuned
from grnapp.ranking.ranking import Ranking

FOLDS = 5
_FEWEST_KNOWN_EDGES = 20
_MOST_TRAINING_PAIRS = 200_000
_BOOTSTRAPS = 200
_CONVINCING = 0.95


@dataclass(frozen=True, eq=False)
class Tuning:
    ranking: Ranking
    """Every regulator's row comes from models that were not trained on it."""
    aupr: float
    untuned_aupr: float
    chance: float
    """The AUPR of a random ranking."""
    wins: float
    """The share of resampled sets of regulators on which it beats the untuned ranking."""
    weights: Mapping[str, float]
    """Each ingredient's weight, averaged over the folds."""

    @property
    def is_better(self) -> bool:
        return self.wins >= _CONVINCING and self.aupr > max(self.untuned_aupr, self.chance)

    def __str__(self) -> str:
        figures = (
            f"On regulators that it was not trained on, its AUPR is {self.aupr:.3f}, against "
            f"{self.untuned_aupr:.3f} untuned and {self.chance:.3f} by chance."
        )
        if self.is_better:
            return f"Tuning does better than the untuned ranking. {figures}"
        unsure = " That gain could be luck." if self.aupr > self.untuned_aupr else ""
        return f"Tuning does no better than the untuned ranking, so keep that. {figures}{unsure}"


def tune(
    ranking: Ranking,
    raw: Mapping[str, Ranking],
    overlap: Overlap,
    *,
    seed: int = 0,
    monitor: Monitor | None = None,
) -> Tuning:
    """`raw` holds the uncorrected scores of the methods behind `ranking`."""
    from sklearn.linear_model import LogisticRegression

    monitor = monitor or Monitor()
    monitor.expect({"ranking": 1.0, "learning": 1.0})
    known, judged = _labels(ranking, overlap)
    random = np.random.default_rng(stream_key(seed, "tuning"))
    folds = _deal_folds(known, judged, random)
    ingredients = _ingredients(ranking, raw, monitor)

    others = np.flatnonzero(judged & ~known)
    drawn = random.choice(others, min(len(others), _MOST_TRAINING_PAIRS), replace=False)
    pairs = np.r_[np.flatnonzero(known), drawn]
    features = np.column_stack([each.ravel()[pairs] for each in ingredients.values()])
    labels, fold_of_pair = known.ravel()[pairs], folds[pairs // known.shape[1]]
    models = np.empty((FOLDS, len(ingredients)))
    with serial_blas():
        for fold in range(FOLDS):
            monitor.checkpoint()
            train = fold_of_pair != fold
            if labels[train].all():
                raise InputError("Tuning needs pairs that are not known edges, and has too few.")
            # The weights stand for C = 0.1, whose name differs between scikit-learn's versions.
            x, y = features[train].astype(float), labels[train]
            model = LogisticRegression(solver="newton-cholesky")
            weights = model.fit(x, y, sample_weight=np.full(len(y), 0.1)).coef_[0]
            # Intercepts are left out and scales evened, since both tell of a fold's own labels.
            spread = float((features[train] @ weights).std())
            models[fold] = weights / spread if spread else 0
            monitor.advance("learning", (fold + 1) / FOLDS)

    # The last row serves fold -1: regulators with no known edges, which every model is new to.
    by_regulator = np.vstack([models, models.mean(axis=0)])[folds].astype(np.float32)
    blend = np.zeros(known.shape, np.float32)
    for column, ingredient in enumerate(ingredients.values()):
        blend += by_regulator[:, column, None] * ingredient
    blend += 1 - blend.min()
    blend *= ranking.scores > 0
    tuned = tuned_ranking(blend, ranking)

    after, before = (
        count_pairs(each, overlap, all_pairs=False, top=DREAM_TOP).recovery
        for each in (tuned, ranking)
    )
    return Tuning(
        tuned,
        aupr=after.aupr(),
        untuned_aupr=before.aupr(),
        chance=after.known / after.pairs,
        wins=_wins(tuned, ranking, known, judged, random),
        weights=dict(zip(ingredients, models.mean(axis=0).tolist(), strict=True)),
    )


def tuned_ranking(scores: Floats, untuned: Ranking) -> Ranking:
    names = untuned.regulators, untuned.targets
    return Ranking(scores, *names, "tuned", provenance=Tuned(untuned.provenance))


def _labels(ranking: Ranking, overlap: Overlap) -> tuple[Bools, Bools]:
    """The known edges, and the pairs that can be judged, both shaped like the scores."""
    known, judged = np.zeros((2, *ranking.scores.shape), bool)
    known[overlap.ranked.regulators, overlap.ranked.targets] = True
    judged[np.ix_(*overlap.judged_block)] = True
    judged[ranking.self_pairs.regulators, ranking.self_pairs.targets] = False
    edges, regulators = int(known.sum()), int(known.any(axis=1).sum())
    if edges < _FEWEST_KNOWN_EDGES or regulators < FOLDS:
        raise InputError(
            f"Tuning needs at least {_FEWEST_KNOWN_EDGES} known edges from {FOLDS} regulators. "
            f"This ranking has {edges:,} from {regulators:,}."
        )
    return known, judged


def _deal_folds(known: Bools, judged: Bools, random: np.random.Generator) -> Ints:
    """Each regulator's fold, or -1. Those with known edges are spread evenly."""
    rows = random.permutation(np.flatnonzero(judged.any(axis=1)))
    rows = rows[np.argsort(known[rows].sum(axis=1) == 0, kind="stable")]
    folds = np.full(len(known), -1)
    folds[rows] = np.arange(len(rows)) % FOLDS
    return folds


def _ingredients(
    ranking: Ranking, raw: Mapping[str, Ranking], monitor: Monitor
) -> dict[str, Floats]:
    """Each method under each correction, as minus log ranks with a mean of zero."""
    ingredients = {}
    for name in raw:
        for correction in get_args(Correction):
            monitor.checkpoint()
            member = mix(raw, {name: correction}, "mean", name, ranking.targets, {})
            logs = np.log(mean_ranks(member))
            title = name if correction == "none" else f"{name}, {correction}"
            ingredients[title] = logs.mean(dtype=float).astype(np.float32) - logs
            monitor.advance("ranking", len(ingredients) / len(raw) / len(get_args(Correction)))
    return ingredients


def _wins(
    tuned: Ranking, untuned: Ranking, known: Bools, judged: Bools, random: np.random.Generator
) -> float:
    """Compares average precision over bootstraps of regulators, whose edges go together."""
    rows = np.flatnonzero(judged.any(axis=1))
    times = np.zeros((_BOOTSTRAPS, len(judged)))
    times[:, rows] = random.multinomial(len(rows), np.full(len(rows), 1 / len(rows)), _BOOTSTRAPS)

    def summed_precisions(ranking: Ranking) -> Floats:
        edges = ranking.top(DREAM_TOP)
        edges = edges[judged[edges.regulators, edges.targets]]
        hits = np.flatnonzero(known[edges.regulators, edges.targets])
        sums = []
        for counts in times:
            weights = counts[edges.regulators]
            seen = np.maximum(weights.cumsum()[hits], 1)
            sums.append(weights[hits] @ (weights[hits].cumsum() / seen))
        return np.array(sums)

    return float(np.mean(summed_precisions(tuned) > summed_precisions(untuned)))
