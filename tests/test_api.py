"""What must hold for every method."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVR

import grnapp
from grnapp.methods.recipe import build_recipe, catalogue
from grnapp.resources.simulator import simulate

SIMULATION = simulate(40, 80, regulators=12, seed=1)
TABLE, REGULATORS = SIMULATION.expression, list(SIMULATION.regulators)
SMALLER = {"draws": 60, "trees": 60, "rounds": 300, "population": 200}


def infer(table, method, seed=0, workers=None, **reading):
    treatments = ["control", *(f"drug {number}" for number in range(len(TABLE) - 1))]
    sheet = pd.DataFrame({"sample": TABLE.index, "treatment": treatments})
    data = grnapp.load(table, sample_sheet=sheet, **reading)
    keys = {key.split(".")[-1] for key in build_recipe(method).settings()}
    settings = {key: value for key, value in SMALLER.items() if key in keys}
    return grnapp.infer(data, method=method, settings=settings, seed=seed, workers=workers)


@pytest.fixture(params=catalogue())
def method(request):
    return request.param


def test_finds_the_simulated_network(method):
    ranking = infer(TABLE, method, regulators=REGULATORS)
    result = grnapp.evaluate(ranking, SIMULATION.edges, random_rankings=0)
    assert result.aupr > 2 * result.chance
    assert ranking.scores.dtype == np.float32
    assert (ranking.scores >= 0).all()
    assert not ranking.scores_of(ranking.self_pairs).any()
    assert ranking.directed == getattr(catalogue()[method], "directed", True)
    if not ranking.directed:
        assert result.directionality.ties == result.directionality.edges


def test_a_seed_fixes_the_result_whatever_the_workers_or_the_order_of_the_file(method):
    shuffled = TABLE.sample(frac=1, random_state=0).sample(frac=1, axis=1, random_state=0)
    one = infer(TABLE, method, regulators=REGULATORS, seed=5, workers=1)
    other = infer(shuffled, method, regulators=REGULATORS[::-1], seed=5, workers=3)
    assert (one.regulators, one.targets) == (other.regulators, other.targets)
    np.testing.assert_array_equal(one.scores, other.scores)


@pytest.mark.parametrize(
    ("samples", "genes", "regulators", "targets"),
    [(4, 40, 40, 40), (30, 2, 2, 2), (30, 40, 1, 40), (30, 40, 2, 40), (30, 40, 40, 1)],
)
def test_the_smallest_inputs_still_give_edges(method, samples, genes, regulators, targets):
    table = TABLE.iloc[:samples, :genes]
    lists = {"regulators": table.columns[:regulators], "targets": table.columns[-targets:]}
    ranking = infer(table, method, genes_in="columns", **lists)
    assert ranking.scores.shape == (regulators, targets)
    assert np.isfinite(ranking.scores).all()
    assert ranking.edge_count > 0


@pytest.mark.parametrize("name", ["consensus", "genie3", "e-svr", "e-el", "plsnet", "tigress"])
def test_another_seed_gives_other_draws(name):
    assert (infer(TABLE, name, seed=1).scores != infer(TABLE, name, seed=2).scores).any()


@pytest.mark.parametrize("name", ["plsnet", "clr", "regulon"])
def test_chosen_targets_are_corrected_against_the_other_genes(name):
    whole = infer(TABLE, name)
    few = infer(TABLE, name, targets=whole.targets[:2])
    np.testing.assert_array_equal(few.scores, whole.scores[:, :2])


def test_an_estimator_goes_through_the_same_scheme_as_e_svr():
    options = {"regulators": REGULATORS, "settings": {"draws": 60, "votes": 2}}
    general = grnapp.infer(TABLE, method=SVR(kernel="linear"), **options)
    fast = grnapp.infer(TABLE, method="e-svr", **options)
    assert np.corrcoef(general.scores.ravel(), fast.scores.ravel())[0, 1] > 0.9


def test_a_random_estimator_follows_the_seed():
    options = {"method": ExtraTreesRegressor(2), "settings": {"draws": 3}}
    one, other = (grnapp.infer(TABLE.iloc[:, :8], **options).to_pandas() for _ in range(2))
    pd.testing.assert_frame_equal(one, other)
    assert len(one) > 0


def test_an_estimator_without_weights_is_refused():
    with pytest.raises(grnapp.InputError, match="neither coef_ nor feature_importances_"):
        grnapp.infer(TABLE, method=KNeighborsRegressor(2))
