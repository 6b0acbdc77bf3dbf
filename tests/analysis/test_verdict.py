"""The verdict weighs samples, chance and known edges, and sets the cut-off at which a run opens."""

import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.read.edges.known import read_known_edges
from grnapp.resources.simulator import simulate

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
    assert analysis.cut().edge_table()["probability"].min() >= 0.3
    assert analysis.verdict.level == "supported"
    assert "The data added nothing" in str(analysed(prior=wrong_edges()))
    with pytest.raises(grnapp.InputError, match="by its probability"):
        analysis.cut("chance")


def test_a_remix_of_what_was_learned_says_so():
    learned = analysed(prior=SIMULATION.edges)
    alone = learned.own.ranking
    for other, is_doubted in (learned.ranking, True), (alone, False):
        mixed = learned.own.beside(grnapp.combine({"a": alone, "b": other}, "mean"), "mixed")
        assert any("well-studied" in each for each in mixed.cut(10).cautions) == is_doubted


def test_a_balance_at_which_hardly_an_edge_is_known_is_not_recommended():
    rng = np.random.default_rng(0)
    genes = tuple(f"g{n}" for n in range(1000))
    scores = rng.random((50, 950), np.float32)
    rows, columns = np.nonzero(rng.random(scores.shape) < np.where(scores > 0.9, 0.06, 0.015))
    known = pd.DataFrame({"tf": np.take(genes, rows), "target": np.take(genes, 50 + columns)})
    ranking = grnapp.Ranking(scores, genes[:50], genes[50:], "made up")
    analysis = grnapp.Analysis.of(ranking, known=read_known_edges(known))
    assert analysis.verdict.level == "leads"
    assert analysis.known_cuts().best_f1().precision < 0.1
    assert analysis.verdict.rule.kind == "legible"


@pytest.mark.parametrize("use", ["known", "prior"])
def test_reversed_edges_are_refused_though_a_few_fit(use):
    turned = SIMULATION.edges.rename(columns={"regulator": "target", "target": "regulator"})
    assert turned["regulator"].isin(SIMULATION.regulators).any()
    with pytest.raises(grnapp.InputError, match="seem reversed"):
        analysed(**{use: turned})
