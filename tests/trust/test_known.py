"""Cut-offs from known edges, and tuning to them."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_recall_curve

import grnapp
from grnapp.ranking.overlap import find_overlap
from grnapp.ranking.ranking import Ranking
from grnapp.read.edges.known import read_known_edges
from grnapp.trust.tuning import tune

REGULATORS = tuple(f"r{row:02}" for row in range(30))
TARGETS = tuple(f"t{column:03}" for column in range(200))


def ranking_of(scores, name):
    return Ranking(np.exp(scores / 4).astype(np.float32), REGULATORS, TARGETS, name)


def tuned(raw, truth):
    rows, columns = np.nonzero(truth)
    ends = {"regulator": np.array(REGULATORS)[rows], "target": np.array(TARGETS)[columns]}
    blend = grnapp.combine(raw)
    return tune(blend, raw, find_overlap(blend, read_known_edges(pd.DataFrame(ends))))


@pytest.fixture
def planted():
    random = np.random.default_rng(0)
    truth = random.random((30, 200)) < 0.05
    good, useless = random.normal(size=(2, 30, 200))
    return {"good": ranking_of(good + 2 * truth, "good"), "bad": ranking_of(useless, "bad")}, truth


def test_cuts_match_scikit_learn(simulation):
    checks = grnapp.check(simulation.expression, known=simulation.edges, method="plsnet")
    table, edges = checks.to_pandas(10**6), simulation.edges
    genes = {*edges["regulator"], *edges["target"]}
    judged = table[table["regulator"].isin(edges["regulator"]) & table["target"].isin(genes)]
    precision, recall, scores = precision_recall_curve(judged["known"], judged["score"])
    best = np.argmax(2 * precision * recall / np.maximum(precision + recall, 1e-9))
    cuts = checks.known_cuts()
    assert cuts.best_f1().edges == (table["score"] >= scores[best]).sum()
    assert cuts.best_f1().precision == pytest.approx(precision[best])
    assert cuts.at_precision(0.3).recall == pytest.approx(recall[precision >= 0.3].max())
    assert checks.cut(cuts.at_precision(0.3).edges).recovery().precision >= 0.3
    assert cuts.at_precision(min(1, cuts.highest_precision + 0.01)) is None


def test_tuning_learns_to_drop_a_useless_method(planted):
    found = tuned(*planted)
    assert found.is_better
    assert found.aupr > 1.3 * found.untuned_aupr
    assert found.weights["good"] > 5 * abs(found.weights["bad"])


def test_a_regulators_own_labels_never_reach_its_scores(planted):
    raw, truth = planted
    altered = truth.copy()
    altered[3] = raw["bad"].scores[3] > np.quantile(raw["bad"].scores[3], 0.8)
    # Every target stays known, so the same pairs are judged.
    truth[0], altered[0] = True, True
    before, after = (tuned(raw, labels).ranking.scores for labels in (truth, altered))
    moved = np.ptp(after - before, axis=1) > 1e-4
    assert not moved[3]
    assert moved.sum() == 24  # All but its fold.


def test_shuffled_labels_score_at_chance(planted):
    raw, truth = planted
    found = tuned(raw, np.random.default_rng(1).permuted(truth, axis=1))
    assert found.aupr == pytest.approx(found.chance, rel=0.25)
    assert not found.is_better
    assert "no better" in str(found)


def test_too_few_known_edges_are_refused(simulation):
    checks = grnapp.check(simulation.expression, known=simulation.edges[:8], method="pearson")
    with pytest.raises(grnapp.InputError, match="at least 20 known edges"):
        checks.tune()
    with pytest.raises(grnapp.InputError, match="needs known edges"):
        replace(checks, known=None).tune()
