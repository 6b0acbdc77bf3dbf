import numpy as np
import pytest
from scipy.stats import zscore
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import ElasticNet
from sklearn.svm import SVR

import grnapp
from grnapp.resources.simulator import simulate

DATA = grnapp.load(simulate(12, 50, seed=4).expression)
VALUES = zscore(DATA.values.astype(float))


def regressions(method, **settings):
    scores = grnapp.infer(DATA, method=method, settings={"tolerance": 1e-6, **settings}).scores
    for target in range(12):
        yield np.delete(scores[:, target], target), np.delete(VALUES, target, 1), VALUES[:, target]


def test_svr():
    for scores, x, y in regressions("svr"):
        expected = SVR(kernel="linear", tol=1e-7).fit(x, y).coef_[0]
        np.testing.assert_allclose(scores, abs(expected), atol=1e-3)


def test_el_is_the_elastic_net_at_one_of_its_penalties():
    for scores, x, y in regressions("el", penalties=2, min_penalty=0.25):
        penalties = np.array([0.5, 0.25]) * abs(x.T @ y).max() / 50 / 0.3
        fits = [ElasticNet(each, l1_ratio=0.3, tol=1e-9).fit(x, y).coef_ for each in penalties]
        assert any(scores == pytest.approx(abs(fit), abs=1e-4) for fit in fits)


def test_e_rfr_votes_as_scikit_learns_forest_does():
    settings = {"draws": 150, "min_regulators": 1, "max_regulators": 1}
    forest = RandomForestRegressor(10, max_features=3)
    data = grnapp.load(simulate(12, 50, seed=4).expression, targets=DATA.genes[:2])
    expected = grnapp.infer(data, method=forest, settings=settings).scores
    found = grnapp.infer(data, method="e-rfr", settings=settings | {"draws": 1000}).scores
    assert np.corrcoef(found.ravel(), expected.ravel())[0, 1] > 0.9
