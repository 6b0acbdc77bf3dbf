import numpy as np
import pandas as pd
import pytest
from scipy.linalg import fractional_matrix_power
from scipy.stats import zscore

import grnapp
from grnapp.resources.simulator import simulate

PLAIN = {"correction": "none"}


def background(scores):
    masked = np.ma.masked_array(np.abs(scores), np.eye(len(scores)))
    z = [(masked - masked.mean(a, keepdims=True)) / masked.std(a, keepdims=True) for a in (0, 1)]
    return np.hypot(*np.maximum([each.filled(0) for each in z], 0))


@pytest.mark.parametrize("samples", [25, 70])
def test_matches_the_definition_pair_by_pair(samples):
    data = grnapp.load(simulate(40, samples).expression)
    x = zscore(data.values.astype(float))
    x = zscore(x / np.linalg.norm(x, axis=1, keepdims=True))
    x = zscore(x @ fractional_matrix_power(0.3 * np.corrcoef(x.T) + 0.7 * np.eye(40), -0.5))
    correlations = np.corrcoef(x.T)
    weights = 0.5 * np.maximum(background(correlations) - 2.5, 0) * np.sign(correlations)
    assert np.count_nonzero(weights) > 20
    expected = np.zeros((40, 40))
    for regulator, target in np.ndindex(40, 40):
        others = np.where(np.arange(40) == target, 0, weights[regulator])
        expected[regulator, target] = np.corrcoef(x[:, regulator] + x @ others, x[:, target])[0, 1]
    settings = PLAIN | {"threshold": 2.5, "pull": 0.5}
    scores = grnapp.infer(data, method="regulon", settings=settings).scores
    np.testing.assert_allclose(scores, background(expected), atol=1e-3)


def test_targets_reveal_a_regulator_whose_expression_barely_follows_its_activity():
    random = np.random.default_rng(0)
    activities = random.normal(size=(300, 40))
    owners = np.arange(600) % 40
    loadings = np.where(np.arange(600) < 120, 2, 0.35)
    table = pd.DataFrame(
        np.c_[activities * 0.6, activities[:, owners] * loadings] + random.normal(size=(300, 640)),
        columns=[f"g{gene:03}" for gene in range(640)],
    )
    known = pd.DataFrame({"regulator": table.columns[owners], "target": table.columns[40:]})

    def aupr(**settings):
        options = {"regulators": table.columns[:40], "settings": PLAIN | settings}
        return grnapp.evaluate(grnapp.infer(table, method="regulon", **options), known).aupr

    assert aupr(threshold=3) > aupr(pull=0) + 0.05
