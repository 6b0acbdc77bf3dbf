import numpy as np
import pytest

import grnapp
from grnapp.inference.rerunning import by_name
from grnapp.methods.recipe import build_recipe
from grnapp.network.cutoff import Cutoff
from grnapp.trust.findings import agreement
from grnapp.trust.stability import with_more_draws


def test_an_edge_that_hangs_on_one_sample_is_less_stable(prepared, regulons):
    values = np.hstack([np.random.default_rng(1).normal(size=(60, 1)), regulons(60)])
    values = np.hstack([values, np.random.default_rng(2).normal(size=(60, 1))])
    values[0, [0, -1]] = 30
    checks = grnapp.check(prepared(values, 7), method="pearson")
    checks.stability()
    table = checks.to_pandas(61).set_index("regulator")
    assert table.loc["g000", "rank"] == 1
    assert 0.5 <= table.loc["g000", "stability"] <= 0.6
    assert table.drop("g000")["stability"].min() >= 0.9
    assert "g000" not in set(checks.to_pandas(Cutoff("edges", 61, 0.7))["regulator"])


@pytest.mark.parametrize("cutoff", [Cutoff("edges", 90), Cutoff("per-target", 2)])
def test_shares_match_repeats_made_with_numpy(prepared, regulons, cutoff):
    data = prepared(regulons(20), 6)
    checks = grnapp.check(data, method="pearson")
    checks.stability(repeats=4)
    network, kept = checks.cut(cutoff), []
    for pair in range(2):
        shuffled = checks.inference().random("halves", pair).permutation(by_name(checks.data))
        for half in np.split(shuffled, 2):
            scores = np.abs(np.corrcoef(data.values[half].T) - np.eye(66))[:6].round(6)
            least = np.sort(scores, axis=0)[-2]
            if cutoff.kind == "edges":
                least = np.sort(scores, axis=None)[-90]
            kept.append((scores >= least)[network.edges.regulators, network.edges.targets])
    # Two regulators score each other alike, and a cut-off may part that tie.
    plain = network.edges.targets >= 6
    found = network.edge_table()["stability"]
    np.testing.assert_allclose(found[plain], np.mean(kept, axis=0)[plain])


def test_halves_of_six_samples_with_many_zeros_can_be_inferred(prepared):
    values = np.random.default_rng(0).normal(size=(6, 30))
    values[1:, :10] = 0
    checks = grnapp.check(prepared(values))
    assert checks.stability(repeats=2).samples == 4
    with pytest.raises(grnapp.InputError, match="at least 6 samples"):
        grnapp.check(prepared(values[:5]), method="pearson").stability()


def test_more_draws_agree_better(simulation):
    shares = []
    for draws, verdict in (4, "should be larger"), (1500, "was large enough"):
        checks = grnapp.check(simulation.expression, method="plsnet", settings={"draws": draws})
        shares.append(agreement(checks.draws(), checks.cut(100)))
        assert verdict in checks.summary(100)
    assert shares[0] < 0.8 < shares[1]


def test_only_ensembles_grow_and_can_be_checked(simulation):
    recipe = build_recipe("consensus")
    expected = recipe.settings() | {"ennet.rounds": 4 * recipe.settings()["ennet.rounds"]}
    assert with_more_draws(recipe).settings() == expected
    checks = grnapp.check(simulation.expression, method="pearson")
    with pytest.raises(grnapp.InputError, match="no ensemble"):
        checks.draws()
    with pytest.raises(grnapp.InputError, match="Measure stability"):
        checks.result.at(Cutoff("edges", 10, 0.5))
