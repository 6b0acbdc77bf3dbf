import numpy as np
import pandas as pd
import pytest
from scipy.linalg import fractional_matrix_power
from scipy.special import softmax
from scipy.stats import rankdata, zscore
from sklearn.decomposition import PCA

import grnapp
from grnapp.export.report.methods import methods_of
from grnapp.inference.rerunning import Inference
from grnapp.kernels.components import components
from grnapp.methods.recipe import build_recipe
from grnapp.resources.simulator import simulate


def loaded(values, regulators=slice(None), **inputs):
    table = pd.DataFrame(values, columns=[f"g{gene:04}" for gene in range(values.shape[1])])
    return grnapp.load(table, regulators=table.columns[regulators], genes_in="columns", **inputs)


def hub_case(genes=1000, samples=100, regulators=50, hubs=1, noise=0.7, followers=0):
    """Four in five genes follow a hub. `followers` of those are listed as regulators too."""
    random = np.random.default_rng(0)
    values, targets = random.normal(size=(samples, genes)), np.arange(genes // 5, genes)
    signs = random.choice([-1, 1], len(targets))
    values[:, targets] = signs * values[:, targets % hubs] + noise * values[:, targets]
    edges = {(f"g{target % hubs:04}", f"g{target:04}") for target in targets}
    return loaded(values, np.r_[:regulators, targets[:followers]]), edges


def compendium(samples=120, genes=600):
    """30 regulators with 8 targets each, under 40 hidden factors that move all genes."""
    random = np.random.default_rng(0)
    values = random.normal(size=(samples, genes))
    values[:, 30:270] += np.tile(values[:, :30], 8)
    values += random.normal(size=(samples, 40)) @ random.normal(size=(40, genes)) / 2
    edges = [(f"g{target % 30:04}", f"g{target:04}") for target in range(30, 270)]
    return loaded(values, slice(30)), pd.DataFrame(edges, columns=["regulator", "target"])


def whitening_of(data):
    return Inference(data, build_recipe("adaptive")).recipe.settings()["whitening"]


@pytest.mark.parametrize(
    ("layout", "least"),
    [
        ({}, 0.99),
        ({"genes": 90, "samples": 30, "regulators": 10}, 0.99),
        ({"samples": 20}, 0.98),
        ({"samples": 50, "noise": 2}, 0.9),
        ({"samples": 200, "genes": 200, "regulators": 20, "hubs": 2, "noise": 0.3}, 0.99),
        ({"samples": 30, "hubs": 3}, 0.99),
        ({"samples": 40, "followers": 50}, 0.95),
        ({"samples": 60, "regulators": 200, "followers": 800}, 0.95),
    ],
    ids=str,
)
def test_a_regulator_that_drives_most_genes_is_found_and_beats_chance(layout, least):
    data, edges = hub_case(**layout)
    analysis = grnapp.check(data)
    best = analysis.ranking.to_pandas(len(edges))
    assert len(edges & set(zip(best.regulator, best.target, strict=True))) >= least * len(edges)
    assert analysis.chance().count_at(analysis.ranking) > len(edges) / 2


@pytest.mark.parametrize("regulators", [slice(30), slice(None)], ids=["listed", "no list"])
@pytest.mark.parametrize("samples", [12, 60])
def test_a_hub_is_found_among_hidden_factors_and_with_few_samples(samples, regulators):
    values = zscore(compendium(samples)[0].values)
    values[:, 200:] = values[:, :1] * np.resize([1, -1], 400) + 0.7 * values[:, 200:]
    best = grnapp.infer(loaded(values, regulators)).to_pandas(400)
    assert ((best.regulator == "g0000") & (best.target >= "g0200")).mean() > 0.9


def test_three_hubs_are_not_whitened_away_among_eight_samples():
    assert whitening_of(hub_case(samples=8, hubs=3)[0]) == "off"


def test_near_copies_of_one_gene_are_not_taken_for_hubs():
    values = zscore(compendium(16)[0].values)
    values[:, :8] = values[:, :1] + 0.2 * values[:, 8:16]
    values[:, 300:] += 0.7 * values[:, :1]
    assert whitening_of(loaded(values)) == "on"


def cells(effect):
    """Counts of 4 cell types, in which 150 regulators each move 3 targets by `effect`."""
    random = np.random.default_rng(0)
    logs = random.normal(0, 0.5, (4, 600))[random.integers(4, size=4000)]
    logs += effect * np.tile(random.normal(size=(4000, 150)), 4)
    edges = [(f"g{target % 150:04}", f"g{target:04}") for target in range(150, 600)]
    data = loaded(random.poisson(np.exp(logs)))
    return data, pd.DataFrame(edges, columns=["regulator", "target"])


def test_regulons_that_only_thousands_of_cells_show_are_whitened():
    data, edges = cells(0.35)
    chosen, direct = (grnapp.infer(data, settings=s) for s in ({}, {"whitening": "off"}))
    assert "both halves" in Inference(data, build_recipe("adaptive")).recipe.whitening_reason
    assert grnapp.evaluate(chosen, edges).aupr > 5 * grnapp.evaluate(direct, edges).aupr


def test_cell_types_alone_are_the_signal_however_many_the_cells():
    assert whitening_of(cells(0)[0]) == "off"


def test_hidden_factors_are_whitened_away():
    data, edges = compendium()
    chosen, direct = (grnapp.infer(data, settings=s) for s in ({}, {"whitening": "off"}))
    assert whitening_of(data) == "on"
    assert grnapp.evaluate(chosen, edges).aupr > 2 * grnapp.evaluate(direct, edges).aupr


def test_many_regulators_that_lead_their_targets_are_not_whitened_away():
    data, _ = hub_case(hubs=40, samples=200)
    recipe = Inference(data, build_recipe("adaptive")).recipe
    assert recipe.settings()["whitening"] == "off"
    assert "own expression leads" in recipe.whitening_reason


def test_uneven_noise_and_technical_copies_do_not_count_as_structure():
    random = np.random.default_rng(0)
    noise = random.normal(size=(100, 800))
    assert whitening_of(loaded(noise * random.uniform(0.8, 1.25, (100, 1)))) == "off"
    assert whitening_of(loaded(np.repeat(noise[:20], 2, axis=0))) == "off"


def test_the_report_tells_the_choice_and_a_setting_overrules_it():
    data, _ = hub_case()
    chosen, forced = (
        methods_of(grnapp.check(data, settings=settings).cut(10)).paragraph
        for settings in ({}, {"whitening": "on"})
    )
    assert "Whitening was set aside: 1 direction of variation" in chosen
    assert "evened out" not in chosen
    assert "Whitening was" not in forced
    assert "evened out" in forced


def test_the_direct_form_matches_its_definition():
    data = grnapp.load(simulate(40, 100).expression)
    x, own = zscore(data.values.astype(float)), np.eye(40, dtype=bool)
    r = np.where(own, 0, np.corrcoef(x.T))
    variances, axes = np.linalg.eigh(np.corrcoef(x.T))
    is_program = variances > (1 + np.sqrt(0.4)) ** 2
    assert is_program.sum() > 1
    programs = axes * np.sqrt(variances * variances.max()) * is_program @ axes.T
    shares = softmax(np.where(own, -np.inf, -30 * np.log(1 - r**2)), axis=0)
    expected = np.abs(r + 2 * programs) * np.sqrt(np.sqrt(shares) * shares.sum(axis=1)[:, None])
    scores = grnapp.infer(data, settings={"whitening": "off"}).scores
    np.testing.assert_allclose(scores, expected, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("samples", [25, 70])
def test_the_whitened_form_is_regulon_activity_weighted_and_smoothed(samples):
    data = grnapp.load(simulate(40, samples).expression)
    shared = {"shrinkage": 0.5, "threshold": 2.5}
    activity = grnapp.infer(data, method="regulon", settings=shared | {"correction": "none"}).scores
    x = zscore(data.values.astype(float))
    x = zscore(x / np.linalg.norm(x, axis=1, keepdims=True))
    r = np.corrcoef((x @ fractional_matrix_power(np.corrcoef(x.T) + np.eye(40), -0.5)).T)
    np.fill_diagonal(r, 0)
    weights = r**4 * (rankdata(-np.abs(r), axis=1) <= 20)
    signed = activity * np.where(r < 0, 0.7, 1)
    logs = np.log(data.values.std(axis=0))
    credit = (0.5 + (rankdata((logs - np.median(logs)).round(1)) - 0.5) / 40) ** (2 / samples**0.5)
    expected = (signed + 2 * signed @ weights.T / weights.sum(axis=1)) * np.outer(credit, credit)
    scores = grnapp.infer(data, settings=shared | {"whitening": "on"}).scores
    np.testing.assert_allclose(scores, expected * (1 - np.eye(40)), atol=3e-3)


@pytest.mark.parametrize("whitening", ["on", "off"])
def test_a_knock_out_lifts_the_genes_that_it_moves(whitening):
    values = np.random.default_rng(0).normal(size=(60, 80))
    values[:2, 40:45] += 6
    deleted = ["g0000"] * 2 + [f"g{gene:04}" for gene in range(1, 11)] + [""] * 48
    sheet = pd.DataFrame({"DeletedGenes": deleted})
    data = loaded(values, slice(20), sample_sheet=sheet, pair_by_order=True)
    used, unused = (
        grnapp.infer(data, settings={"whitening": whitening, "knockouts": each}).scores
        for each in (True, False)
    )
    assert (used[0, 40:45] > 2 * unused[0, 40:45]).all()
    np.testing.assert_array_equal(used[11:], unused[11:])


@pytest.mark.parametrize("shape", [(50, 20), (20, 50), (1100, 1050)])
def test_components_agree_with_scikit_learn(shape):
    random = np.random.default_rng(0)
    rows = random.normal(size=shape) + random.normal(size=(shape[0], 3)) @ random.normal(
        size=(3, shape[1])
    )
    rows -= rows.mean(axis=0)
    loadings, variances = components(rows.astype(np.float32), 5)
    expected = PCA(3, svd_solver="full").fit_transform(rows)
    np.testing.assert_allclose(np.abs(loadings[:, :3]), np.abs(expected), atol=0.02)
    np.testing.assert_allclose(variances[:3], np.square(expected).sum(axis=0), rtol=1e-4)
