"""The learner, on genes that follow hidden activities which no regulator's own level shows."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import average_precision_score
from sklearn.metrics.pairwise import rbf_kernel

import grnapp
from grnapp.learning.ridge import fit_ridge

REGULATORS = [f"tf{number:02}" for number in range(12)]
TARGETS = [f"g{number:03}" for number in range(500)]
RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.choice([-1, 1], (12, 500)) * (
    RANDOM.random((12, 500)) < np.linspace(0.04, 0.2, 12)[:, None]
)
LEVELS = RANDOM.normal(size=(60, 12)) @ TRUTH + RANDOM.normal(0, 1.5, (60, 500))
TABLE = pd.DataFrame(np.c_[RANDOM.normal(size=(60, 12)), LEVELS], columns=REGULATORS + TARGETS)
HIDDEN = np.arange(500) % 4 == 0


def edges(truth):
    rows, columns = np.nonzero(truth)
    ends = {"regulator": np.array(REGULATORS)[rows], "target": np.array(TARGETS)[columns]}
    return pd.DataFrame(ends | {"sign": np.where(truth[rows, columns] > 0, "+", "-")})


def learned(truth, table=TABLE, **options):
    lists = {"regulators": REGULATORS, "targets": TARGETS, "genes_in": "columns"}
    return grnapp.infer(table, method="pearson", prior=edges(truth), **lists, **options)


@pytest.fixture(scope="module")
def ranking():
    return learned(TRUTH * ~HIDDEN)


def test_ridge_and_its_left_out_groups_match_scikit_learn():
    points, labels = RANDOM.normal(size=(300, 4)), RANDOM.random((300, 3)) < 0.2
    kernel, groups = rbf_kernel(points) + 1, np.array_split(RANDOM.permutation(300), 7)
    coefficients, left_out = fit_ridge(
        kernel.astype(np.float32), 0.3, csr_array(labels.astype(np.float32)), groups
    )
    solver, labels = KernelRidge(alpha=0.3, kernel="precomputed"), labels.astype(float)
    np.testing.assert_allclose(coefficients, solver.fit(kernel, labels).dual_coef_, atol=2e-3)
    for group in groups:
        rest = np.setdiff1d(range(300), group)
        solver.fit(kernel[np.ix_(rest, rest)], labels[rest])
        expected = solver.predict(kernel[np.ix_(group, rest)])
        np.testing.assert_allclose(left_out[group], expected, atol=2e-3)


def test_hidden_genes_are_found_with_true_probabilities(ranking):
    judged = HIDDEN & TRUTH.any(axis=0)
    truth, scores = TRUTH[:, judged].ravel() != 0, ranking.scores[:, judged].ravel()
    assert average_precision_score(truth, scores) > 0.8 > 0.3 > ranking.grades.expression_aupr
    assert scores[scores > 0.3].mean() == pytest.approx(truth[scores > 0.3].mean(), abs=0.1)
    assert ranking.grades.data_adds
    assert not ranking.grades.is_mostly_count


def test_signs_are_learned_where_they_can_be(ranking):
    called = (ranking.signs != 0) & (TRUTH != 0) & HIDDEN
    assert called.sum() > 100
    assert not ranking.signs[ranking.scores < 0.05].any()
    assert np.mean(ranking.signs[called] == TRUTH[called]) > 0.9
    assert learned(TRUTH * RANDOM.choice([-1, 1], TRUTH.shape)).signs is None


def test_no_score_depends_on_the_edges_into_its_gene(ranking):
    truth = TRUTH * ~HIDDEN
    gene = np.flatnonzero(truth.any(axis=0))[0]
    truth[:, gene] = truth[:, gene] == 0
    changed = learned(truth).scores
    np.testing.assert_array_equal(changed[:, gene], ranking.scores[:, gene])
    assert (changed != ranking.scores).any(axis=0).mean() > 0.7


@pytest.mark.parametrize("seed", range(3))
def test_with_the_priors_genes_shuffled_the_data_adds_nothing(seed):
    grades = learned(TRUTH[:, np.random.default_rng(seed).permutation(500)]).grades
    assert "The data added nothing" in str(grades)
    assert grades.aupr == pytest.approx(grades.count_aupr, rel=0.15)


def test_neither_the_order_of_genes_nor_the_cores_matter(ranking):
    other = learned(TRUTH * ~HIDDEN, TABLE.iloc[:, ::-1], workers=1)
    np.testing.assert_allclose(other.scores, ranking.scores, atol=1e-3)
    np.testing.assert_array_equal(learned(TRUTH * ~HIDDEN, workers=1).scores, ranking.scores)


def test_a_regulator_without_known_targets_keeps_the_order_of_expression():
    ranking = learned(TRUTH * (np.arange(12) > 0)[:, None])
    order = np.argsort(ranking.members["expression"].scores[0])
    assert (np.diff(ranking.scores[0, order]) >= 0).all()
    assert 0 < ranking.scores[0].min() < ranking.scores[0].max() < 0.3


def test_one_regulators_targets_are_enough():
    ranking = learned(TRUTH * (np.arange(12) == 11)[:, None] * (np.arange(500) % 4 > 0))
    assert average_precision_score(TRUTH[11, HIDDEN] != 0, ranking.scores[11, HIDDEN]) > 0.6


def test_too_few_edges_are_refused():
    with pytest.raises(grnapp.InputError, match="at least 20 known edges"):
        learned(TRUTH * (np.arange(500) < 5))
