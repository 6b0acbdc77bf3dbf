import numpy as np
import pytest
from sklearn.metrics import auc, precision_recall_curve, roc_auc_score

from grnapp.evaluation.recovery import Recovery


def recovery_of(scores, truth):
    ranked = scores > 0
    return Recovery.from_scores(
        np.sort(scores[ranked]), scores[ranked & truth], pairs=len(scores), known=truth.sum()
    )


def plain_walk(scores, truth):
    """One step a pair; a tied pair finds its run's share of a known edge."""
    found = np.cumsum([truth[scores == score].mean() for score in sorted(scores, reverse=True)])
    precision, recall = found / np.arange(1, len(scores) + 1), found / truth.sum()
    area = 0.0
    for step in range(1, len(scores)):
        area += (recall[step] - recall[step - 1]) * (precision[step] + precision[step - 1]) / 2
    return found, area / (1 - 1 / truth.sum())


@pytest.mark.parametrize("levels", [1, 2, 5, 40, 10**9])
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_a_plain_walk_and_scikit_learn(levels, seed):
    rng = np.random.default_rng(seed)
    truth = rng.random(300) < 0.15
    scores = np.floor((rng.random(300) + 0.4 * truth) / 1.4 * levels) * (rng.random(300) < 0.8)
    recovery = recovery_of(scores, truth)
    found, aupr = plain_walk(scores, truth)
    assert recovery.aupr() == pytest.approx(aupr, rel=1e-9)
    assert recovery.auroc() == pytest.approx(roc_auc_score(truth, scores), rel=1e-12)
    np.testing.assert_allclose(recovery.found_within(np.arange(1, 301)), found, atol=1e-9)


def test_without_ties_aupr_is_scikit_learns_trapezoids_from_the_first_pair():
    rng = np.random.default_rng(0)
    truth = rng.random(500) < 0.1
    scores = rng.random(500) + 0.3 * truth
    precision, recall, _ = precision_recall_curve(truth, scores)
    expected = auc(recall[:-1], precision[:-1]) / (1 - 1 / truth.sum())
    assert recovery_of(scores, truth).aupr() == pytest.approx(expected)


@pytest.mark.parametrize("known", [1, 2, 7])
def test_a_perfect_ranking_scores_one(known):
    recovery = recovery_of(np.arange(20.0, 0, -1), np.arange(20) < known)
    assert (recovery.aupr(), recovery.auroc()) == pytest.approx((1, 1))


def test_one_known_edge_scores_the_precision_at_its_place():
    assert recovery_of(np.arange(20.0, 0, -1), np.arange(20) == 3).aupr() == pytest.approx(1 / 4)
