"""Cut-offs from known edges."""

import numpy as np
import pytest
from sklearn.metrics import precision_recall_curve

import grnapp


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
