"""decoupler takes our networks, and scores regulators as we do."""

from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import grnapp
from grnapp.activities.targets import Targets, activity_in
from tests.interop.conftest import NAMES, expression_of, require
from tests.prepare import newt


@pytest.fixture(scope="module")
def decoupler():
    require(find_spec("decoupler"), "decoupler")
    return import_module("decoupler")


def test_ulm_scores_each_regulator_by_our_signed_scores(decoupler, saved, network):
    net = pd.read_csv(saved("net.csv", "decoupler"), keep_default_na=False)
    samples = expression_of(NAMES).T
    found, _ = decoupler.mt.ulm(samples, net)
    assert sorted(found) == sorted(NAMES)
    edges = network.edge_table()
    edges["weight"] = edges["score"].where(edges["sign"] != "oppositely", -edges["score"])
    for regulator, own in edges.groupby("regulator"):
        weights = own.set_index("target")["weight"].reindex(NAMES, fill_value=0)
        fits = [stats.linregress(weights, values) for values in samples.to_numpy()]
        wanted = [fit.slope / fit.stderr for fit in fits]
        np.testing.assert_allclose(found[regulator], wanted, atol=1e-4)


def test_the_table_fits_the_users_own_expression_where_a_pack_renamed_it(decoupler, tmp_path):
    newt.write_table(table := tmp_path / "table.csv")
    ranking = grnapp.infer(table, method="pearson", organism=newt.write_pack(tmp_path / "newt"))
    grnapp.save(ranking, tmp_path / "net.csv", format="decoupler")
    samples = pd.read_csv(table, index_col=0).T
    assert not set(samples) & set(ranking.targets)
    found, _ = decoupler.mt.ulm(samples, pd.read_csv(tmp_path / "net.csv"))
    assert sorted(found) == sorted(ranking.regulators)


def test_read_gmt_has_the_regulons(decoupler, saved, network):
    found = decoupler.pp.read_gmt(saved("regulons.gmt"))
    whole = {name for name in NAMES if " " not in name}  # It splits at spaces too.
    found, wanted = (
        sorted(pair for pair in table.itertuples(index=False, name=None) if whole >= set(pair))
        for table in (found, network.edge_table()[["regulator", "target"]])
    )
    assert found == wanted


def test_activities_agree_with_ulm_where_regulons_do_not_overlap(decoupler):
    """We scale the genes first, share credit between overlapping regulons, and give z, not t."""
    genes = [name for name in NAMES if name != "NA"]  # In a list of edges, that is a blank.
    genes += (f"g{n}" for n in range(len(genes), 1000))
    rng = np.random.default_rng(0)
    weights = rng.choice([1, -1], 200)
    net = pd.DataFrame({"source": [f"R{n % 10}" for n in range(200)], "target": genes[:200]})
    values = rng.normal(size=(1000, 30))
    values[:200] += weights[:, None] * np.tile(rng.normal(size=(10, 30)), (20, 1))
    table = pd.DataFrame(values, genes, [f"s{n}" for n in range(30)])
    data = grnapp.load(table, genes_in="rows", prior=net.assign(sign=weights))
    scaled = (table.T - table.T.mean()) / (values.std(axis=1) + np.median(values.std(axis=1)))
    theirs, _ = decoupler.mt.ulm(scaled, net.assign(weight=weights))

    activity = activity_in(data, Targets(data.prior))
    r = activity.plain_scores() / scaled.to_numpy().std(axis=1)[:, None] / np.sqrt(1000)
    wanted = theirs[list(activity.regulons.regulators)]
    np.testing.assert_allclose(r * np.sqrt(998 / (1 - r**2)), wanted, atol=1e-3)
    shown = grnapp.activity(data, format="matrix")
    assert shown.corrwith(theirs).min() > 0.999
    np.testing.assert_allclose(shown[theirs.columns], theirs, rtol=0.1, atol=0.1)
