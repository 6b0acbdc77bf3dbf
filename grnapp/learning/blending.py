"""One probability from all the evidence on a pair: a logistic regression."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from grnapp.arrays import Bools, Floats
from grnapp.learning.evidence import Evidence

_OTHER_PAIRS = 40_000
_MOST_KNOWN_PAIRS = 40_000
_INVERSE_PENALTY = 0.03
_LEAST_SLOPE = 0.02


@dataclass(frozen=True, eq=False)
class Blend:
    """Every term's weight depends on how many targets the regulator is known to have."""

    weights: Floats
    slopes: Floats
    intercept: float
    unstudied: tuple[float, float]
    """For a regulator with no known targets: the intercept, and the weight of its log rank."""

    def probabilities(self, evidence: Evidence, ranks: Sequence[Floats]) -> Floats:
        odds = logit(evidence.share[0])
        total = np.full(evidence.share.shape, self.intercept, np.float32)
        terms = _terms(evidence._replace(share=evidence.share[0]), ranks)
        for term, weight, slope in zip(terms, self.weights, self.slopes, strict=True):
            total += term * (weight + slope * odds)
        found: Floats = expit(total)
        return found


def fit_blend(evidence: Evidence, ranks: Sequence[Floats], known: Bools, possible: Bools) -> Blend:
    """`ranks` are minus log ranks from expression alone, the run's own first."""
    # The few pairs that look like edges and are not decide the fit, so they are drawn most often.
    interest = np.maximum(np.maximum.reduce(evidence.fits), 0) + 0.01
    interest += 0.01 * np.square(np.maximum(ranks[0] - 3, 0))
    chance = np.minimum(interest * (_OTHER_PAIRS / interest.sum()), 1)
    chance[known] = min(1, _MOST_KNOWN_PAIRS / known.sum())
    pairs = np.nonzero(possible & (np.random.default_rng(0).random(chance.shape, "f4") < chance))
    drawn = Evidence(
        evidence.share[pairs], *([each[pairs] for each in part] for part in evidence[1:])
    )
    terms = np.column_stack(list(_terms(drawn, [each[pairs] for each in ranks])))
    odds, labels, counts = logit(drawn.share), known[pairs], 1 / chance[pairs]
    weights, intercept = regress(np.c_[terms, terms * odds[:, None]], labels, counts)

    (of_rank, of_odds), plain = regress(np.c_[ranks[0][pairs], odds], labels, counts)
    # It is taken to be like the least studied regulator, and keeps the run's order.
    least = float(logit(evidence.share.mean(axis=0).min()))
    unstudied = plain + float(of_odds) * least, max(float(of_rank), _LEAST_SLOPE)
    return Blend(weights[: terms.shape[1]], weights[terms.shape[1] :], intercept, unstudied)


def regress(
    terms: Floats, labels: Bools, counts: Floats | None = None, strength: float = _INVERSE_PENALTY
) -> tuple[Floats, float]:
    """A logistic regression's weights and intercept, penalised on standardised terms."""
    from sklearn.linear_model import LogisticRegression

    if labels.all() or not labels.any():
        share = (labels.sum() + 0.5) / (len(labels) + 1)
        return np.zeros(terms.shape[1], np.float32), float(logit(share))
    terms = terms.astype(float)
    means, spreads = terms.mean(axis=0), terms.std(axis=0) + 1e-6
    # Scaling the rows stands for C, whose name differs between scikit-learn's versions.
    rows = strength * (np.ones(len(terms)) if counts is None else counts)
    model = LogisticRegression(solver="newton-cholesky", tol=1e-5)
    model.fit((terms - means) / spreads, labels, sample_weight=rows)
    weights = model.coef_[0] / spreads
    return weights.astype(np.float32), float(model.intercept_[0] - weights @ means)


def _terms(evidence: Evidence, ranks: Sequence[Floats]) -> Iterator[Floats]:
    yield logit(evidence.share)
    yield from ranks
    yield np.maximum(ranks[0] - 5, 0)
    yield from evidence.votes
    for fit in evidence.fits:
        yield fit
        yield np.arcsinh(fit / np.float32(0.03))
