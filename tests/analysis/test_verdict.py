"""The verdict weighs samples, chance and known edges, and sets the cut-off at which a run opens."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.ranking.grades import Grades
from grnapp.read.edges.known import read_known_edges
from grnapp.resources.simulator import simulate
from grnapp.trust.chance import ChanceLevel
from grnapp.trust.findings import Findings

SIMULATION = simulate(80, 150, regulators=12, seed=1)


def analysed(table=SIMULATION.expression, **edges):
    data = grnapp.load(table, genes_in="columns", regulators=SIMULATION.regulators)
    return grnapp.check(data, method="partial-correlation", **edges)


def wrong_edges():
    genes = SIMULATION.expression.columns
    others = dict(zip(genes, np.random.default_rng(0).permutation(genes), strict=True))
    return SIMULATION.edges.assign(target=SIMULATION.edges["target"].map(others))


def test_beating_chance_alone_is_never_called_support():
    analysis = analysed()
    assert analysis.cut_at_chance() > 50
    assert analysis.verdict.level == "untested"
    assert len(analysis.cut()) <= len(analysis.cut("legible"))


def test_known_edges_overrule_chance():
    analysis = analysed(known=wrong_edges())
    assert analysis.cut_at_chance() > 50
    assert analysis.verdict.level == "unsupported"


def test_a_supported_ranking_opens_at_the_best_balance():
    analysis = analysed(known=SIMULATION.edges)
    assert analysis.verdict.level == "supported"
    assert len(analysis.cut()) == analysis.known_cuts().best_f1().edges


@pytest.mark.parametrize(("known", "level"), [(None, "unsupported"), (SIMULATION.edges, "leads")])
def test_few_samples_lower_the_verdict(known, level):
    verdict = analysed(SIMULATION.expression[:25], known=known).verdict
    assert verdict.level == level
    assert "only 25 independent units" in str(verdict)


def test_a_learned_ranking_is_judged_on_held_out_genes():
    analysis = analysed(prior=SIMULATION.edges)
    assert analysis.cut().edge_table()["probability"].min() >= 0.2
    assert analysis.verdict.level == "supported"
    assert "The data added nothing" in str(analysed(prior=wrong_edges()))
    with pytest.raises(grnapp.InputError, match="measured on expression alone"):
        analysis.cut("chance")


def test_a_learned_ranking_opens_on_what_the_data_adds_and_not_on_a_famous_regulator():
    edges, genes = SIMULATION.edges, SIMULATION.expression.columns
    famous = edges["regulator"].value_counts().index[-1]
    at_random = np.random.default_rng(0).choice(genes, 50, replace=False)
    prior = pd.concat([edges, pd.DataFrame({"regulator": famous, "target": at_random})])
    analysis = analysed(prior=prior[["regulator", "target"]].drop_duplicates())
    assert len(analysis.cut("probability=0.3").regulons()[famous]) > 60

    network = analysis.cut()
    assert len(network.regulons().get(famous, ())) < 15
    assert len(network.regulons()) >= 10
    found = network.recovery()
    assert f"Of {found.judged} recommended edges that can be judged, {found.precision:.0%}" in str(
        analysis.verdict
    )


def test_shuffled_expression_gives_another_picture_and_no_support():
    simulation = simulate(400, 100, regulators=20, seed=1)
    table, regulators = simulation.expression, simulation.regulators
    noise = pd.DataFrame(np.random.default_rng(0).permuted(table, axis=0), columns=table.columns)
    real, shuffled = (
        grnapp.check(
            grnapp.load(each, genes_in="columns", regulators=regulators), prior=simulation.edges
        )
        for each in (table, noise)
    )
    assert real.cut().edges.among(shuffled.cut().edges).mean() < 0.15
    assert shuffled.verdict.level != "supported"


def test_a_gain_in_doubt_is_not_called_nothing():
    grades = Grades(0.21, 0.06, 0.05, 0.02, 0.58, 0.03, likely=0, stated=0, confirmed=0)
    assert "too few to tell" in grades.finding
    assert "added nothing" in replace(grades, aupr=0.062).finding
    assert "worked" in replace(grades, best_judged=40, best_known=0.5, best_by_count=0.1).finding
    dense = replace(grades, best_judged=80, best_known=0.57, best_by_count=0.38)
    assert "adds a little" in dense.finding


@pytest.mark.parametrize(
    ("known", "share", "level"),
    [(None, 0.08, "untested"), (None, 0.6, "unsupported"), (SIMULATION.edges, 0.08, "supported")],
)
def test_a_little_over_five_percent_of_chance_is_not_called_noise(known, share, level):
    chance = ChanceLevel(np.array([10**6]), np.array([share]), shuffles=1)
    analysis = replace(analysed(known=known), findings=Findings(chance))
    verdict = analysis.verdict
    assert verdict.level == level
    assert f"Chance alone would give about {share:.0%} of the best" in str(verdict)


@pytest.mark.parametrize(("effect", "level"), [(3, "untested"), (0, "unsupported")])
def test_markers_of_cell_types_are_told_from_noise(effect, level):
    rng, kinds = np.random.default_rng(0), np.arange(600) % 3
    values = rng.normal(size=(600, 90)) + effect * (kinds[:, None] == np.arange(90) % 3)
    table = pd.DataFrame(values).rename(index="c{}".format, columns="g{}".format)
    sheet = pd.DataFrame({"cell_type": np.array(["B", "T", "NK"])[kinds]}, table.index)
    data = grnapp.load(table, genes_in="columns", sample_sheet=sheet)
    data = replace(data, design=replace(data.design, are_cells=True))
    analysis = grnapp.check(data, method="pearson")
    assert analysis.cut_at_chance() == 0
    assert analysis.verdict.level == level
    assert ('Differences by "cell_type"' in str(analysis)) == bool(effect)


def test_a_remix_of_what_was_learned_says_so():
    learned = analysed(prior=SIMULATION.edges)
    alone = learned.own.ranking
    for other, is_doubted in (learned.ranking, True), (alone, False):
        mixed = learned.own.beside(grnapp.combine({"a": alone, "b": other}, "mean"), "mixed")
        assert any("well-studied" in each for each in mixed.cut(10).cautions) == is_doubted


@pytest.mark.parametrize("precision", [0.06, 0.25])
def test_a_balance_that_is_too_impure_or_too_large_to_draw_is_not_recommended(precision):
    rng = np.random.default_rng(0)
    genes = tuple(f"g{n}" for n in range(1000))
    scores = rng.random((50, 950), np.float32)
    rows, columns = np.nonzero(rng.random(scores.shape) < np.where(scores > 0.9, precision, 0.015))
    known = pd.DataFrame({"tf": np.take(genes, rows), "target": np.take(genes, 50 + columns)})
    ranking = grnapp.Ranking(scores, genes[:50], genes[50:], "made up")
    analysis = grnapp.Analysis.of(ranking, known=read_known_edges(known))
    assert analysis.verdict.level == "leads"
    balanced = analysis.known_cuts().best_f1()
    assert balanced.precision < 0.1 if precision < 0.1 else balanced.edges > 2000
    assert analysis.verdict.rule.kind == "legible"


@pytest.mark.parametrize("use", ["known", "prior"])
def test_reversed_edges_are_refused_though_a_few_fit(use):
    turned = SIMULATION.edges.rename(columns={"regulator": "target", "target": "regulator"})
    assert turned["regulator"].isin(SIMULATION.regulators).any()
    with pytest.raises(grnapp.InputError, match="seem reversed"):
        analysed(**{use: turned})
