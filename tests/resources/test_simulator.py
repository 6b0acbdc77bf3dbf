import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

from grnapp.errors import InputError
from grnapp.resources.kinetics import Kinetics, draw_network
from grnapp.resources.simulator import simulate, simulate_time_courses


def correlation_aupr(simulation):
    genes = simulation.expression.columns
    truth = np.zeros((len(genes), len(genes)), dtype=bool)
    edges = simulation.edges
    truth[genes.get_indexer(edges.regulator), genes.get_indexer(edges.target)] = True
    pairs = ~np.eye(len(genes), dtype=bool)
    strength = simulation.expression.corr().abs().to_numpy()
    return average_precision_score(truth[pairs], strength[pairs])


@pytest.mark.parametrize(("genes", "samples", "regulators"), [(2, 1, 1), (30, 5, 30), (300, 8, 20)])
def test_any_size_gives_positive_levels_and_a_simple_network(genes, samples, regulators):
    simulation = simulate(genes, samples, regulators=regulators)
    edges = simulation.edges
    assert simulation.expression.shape == (samples, genes)
    assert (simulation.expression > 0).all(axis=None)
    assert len(simulation.regulators) == regulators
    assert set(edges.regulator) <= set(simulation.regulators)
    assert set(edges.target) <= set(simulation.expression.columns)
    assert not edges.duplicated(["regulator", "target"]).any()
    assert (edges.regulator != edges.target).all()


def test_the_seed_fixes_the_result():
    pd.testing.assert_frame_equal(simulate(seed=3).expression, simulate(seed=3).expression)
    assert not simulate(seed=3).edges.equals(simulate(seed=4).edges)


def test_the_network_has_hubs_and_modules_and_no_telltale_order():
    edges = simulate(500, 2).edges
    out_degree = edges.regulator.value_counts()
    graph = nx.from_pandas_edgelist(edges, "regulator", "target")
    assert out_degree.max() > 10 * out_degree.median()
    assert nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=0)) > 0.55
    assert 0.3 < (edges.regulator < edges.target).mean() < 0.7


def test_signs_show_in_the_correlations():
    simulation = simulate(100, 300)
    correlation = simulation.expression.corr()
    agree = [correlation.at[a, b] * sign > 0 for a, b, sign in simulation.edges.to_numpy()]
    assert np.mean(agree) > 0.85


def test_correlation_finds_some_of_the_network_but_not_most():
    assert 0.15 < np.mean([correlation_aupr(simulate(seed=seed)) for seed in range(5)]) < 0.35


def test_treatment_changes_only_the_treated_samples():
    plain, treated = simulate(50, 10), simulate(50, 10, treated=4)
    changed = (plain.expression != treated.expression).any(axis=1)
    assert tuple(changed.index[changed]) == treated.treated == tuple(changed.index[-4:])


def test_counts_range_from_bulk_to_single_cell():
    simulation = simulate(200, 60)
    bulk, cells = simulation.counts(), simulation.counts(depth=0.5, dispersion=0.3)
    depths = bulk.sum(axis=1)
    assert bulk.to_numpy().dtype.kind == "i"
    assert bulk.mean(axis=None) == pytest.approx(1000, rel=0.2)
    assert depths.max() > 2 * depths.min()
    assert bulk.div(depths, axis=0).corrwith(simulation.expression).median() > 0.8
    assert (bulk == 0).mean(axis=None) < 0.02
    assert (cells == 0).mean(axis=None) > 0.6


@pytest.mark.parametrize(
    "sizes", [{"genes": 1}, {"samples": 0}, {"regulators": 0}, {"regulators": 101}, {"treated": -1}]
)
def test_impossible_sizes_are_refused(sizes):
    with pytest.raises(InputError):
        simulate(**sizes)


def test_replicates_differ_by_noise_alone():
    made = simulate(200, 12, replicates=3)
    conditions = made.sample_sheet["condition"].to_numpy()
    assert list(pd.Series(conditions).value_counts()) == [3] * 4
    logs = np.log(made.expression)
    alike = np.corrcoef(logs - logs.mean())
    is_same = conditions[:, None] == conditions
    assert alike[is_same].min() > 0.6 > alike[~is_same].max()


def test_steady_states_are_where_the_dynamics_rest():
    rng = np.random.default_rng(0)
    sources, targets = draw_network(60, 20, rng)
    kinetics = Kinetics(60, sources, targets, rng.choice([-1, 1], len(sources)), rng)
    pushes = rng.normal(size=(60, 4))
    levels = kinetics.steady_states(pushes, np.ones(pushes.shape))
    assert np.allclose(kinetics.tendencies(levels, pushes), levels)


@pytest.mark.parametrize("paired", [True, False])
def test_time_courses_move_away_and_relax(paired):
    made = simulate_time_courses(100, 6, times=[0, 1, 9, 20], replicates=2, paired=paired)
    assert ("series" in made.sample_sheet) == paired
    assert made.expression.shape == (48, 100)
    times, logs = made.sample_sheet["time"], np.log(made.expression)
    away = ((logs - logs[times == "0"].mean()) ** 2).mean(axis=1).groupby(times).mean()
    assert away["0"] < away["1"] < away["9"]
    assert away["20"] < away["9"] / 3


@pytest.mark.parametrize("times", [[0], [0, 2, 1], [-1, 0]])
def test_times_must_rise_from_zero(times):
    with pytest.raises(InputError, match="rising times"):
        simulate_time_courses(times=times)
