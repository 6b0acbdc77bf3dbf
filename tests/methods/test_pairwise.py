"""The correlation and information methods, against plain calculations."""

import numpy as np
import pandas as pd
import pytest
from scipy.interpolate import BSpline
from scipy.stats import entropy, spearmanr

import grnapp
from grnapp.resources.simulator import simulate

GENES = 20
DATA = grnapp.load(simulate(GENES, 60, seed=2).expression.round(2))
VALUES = DATA.values.astype(float)
OTHERS = 1 - np.eye(GENES)
GAUSSIAN = -np.log(1 - (np.corrcoef(VALUES.T) * OTHERS) ** 2) / 2


def scores(method, data=DATA, **settings):
    return grnapp.infer(data, method=method, settings=settings).scores


def test_correlations():
    np.testing.assert_allclose(scores("pearson"), abs(np.corrcoef(VALUES.T)) * OTHERS, atol=1e-5)
    np.testing.assert_allclose(scores("spearman"), abs(spearmanr(VALUES)[0]) * OTHERS, atol=1e-5)


def test_spline_information():
    basis = BSpline([0, 0, 0, 1, 2, 3, 4, 4, 4], np.eye(6), 2)
    shares = [basis((gene - gene.min()) / np.ptp(gene) * 4) for gene in VALUES.T]
    expected = np.zeros((GENES, GENES))
    for a, b in np.argwhere(OTHERS):
        joint = shares[a].T @ shares[b]
        expected[a, b] = entropy(joint.ravel(), np.outer(joint.sum(1), joint.sum(0)).ravel())
    np.testing.assert_allclose(scores("mutual-information", bins=6), expected, atol=1e-5)


def test_information_sees_what_correlation_cannot():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(300, 5)), columns=list("abcde"))
    table["a"] = random.uniform(-2, 2, 300)
    table["b"] = table["a"] ** 2 + 0.2 * table["b"]
    information = scores("mutual-information", table)
    assert information[0, 1] > 5 * information[2:].max()
    assert scores("pearson", table)[0, 1] < 0.2


def test_clr():
    masked = np.ma.masked_array(GAUSSIAN, np.eye(GENES))
    z = np.maximum(((masked - masked.mean(axis=0)) / masked.std(axis=0)).filled(0), 0)
    np.testing.assert_allclose(scores("clr", estimator="gaussian"), np.hypot(z, z.T), atol=1e-4)


@pytest.mark.parametrize("tolerance", [0, 0.15])
def test_aracne(tolerance):
    expected = GAUSSIAN.copy()
    for a, b, c in np.ndindex(GENES, GENES, GENES):
        if GAUSSIAN[a, b] < (1 - tolerance) * min(GAUSSIAN[a, c], GAUSSIAN[c, b]):
            expected[a, b] = 0
    found = scores("aracne", estimator="gaussian", tolerance=tolerance)
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_mrnet():
    expected = np.zeros((GENES, GENES))
    for target in range(GENES):
        chosen, rest = [], set(range(GENES)) - {target}
        while rest:
            merit = {
                gene: GAUSSIAN[gene, target] - GAUSSIAN[gene, chosen].sum() / max(len(chosen), 1)
                for gene in rest
            }
            best = max(merit, key=merit.get)
            if merit[best] <= 0:
                break
            expected[best, target] = merit[best]
            chosen.append(best)
            rest.remove(best)
    found = scores("mrnet", estimator="gaussian")
    np.testing.assert_allclose(found, np.maximum(expected, expected.T), atol=1e-5)


def strongest(matrix):
    return np.arange(GENES)[:, None] == matrix.argmax(axis=0)


def test_c3net():
    kept = strongest(GAUSSIAN)
    np.testing.assert_allclose(scores("c3net"), GAUSSIAN * (kept | kept.T), atol=1e-5)


def test_bc3net():
    draws = np.random.default_rng(0).integers(0, 60, (1000, 60))
    shares = np.mean([strongest(abs(np.corrcoef(VALUES[d].T)) * OTHERS) for d in draws], axis=0)
    expected = np.maximum(shares, shares.T)
    np.testing.assert_allclose(scores("bc3net", draws=1000), expected, atol=0.08)
