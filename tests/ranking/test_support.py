"""Edges by how far they score above their regulator's median gene."""

import numpy as np
import pandas as pd

import grnapp
from grnapp.network.genes import cutoff_with
from grnapp.network.growth import growth

GENES = tuple(f"g{n:03}" for n in range(131))
SCORES = np.random.default_rng(0).random((30, 101), np.float32) ** 4 / 2
SCORES[0] = 0.6 + SCORES[0] / 100
ANALYSIS = grnapp.Analysis.of(grnapp.Ranking(SCORES, GENES[:30], GENES[30:], "made up"))


def test_the_best_supported_edges_match_pandas():
    table = ANALYSIS.cut("all").edge_table()
    table["gain"] = table["score"] - table.groupby("regulator")["score"].transform("median")
    expected = table.groupby("regulator").head(20).nlargest(570, "gain").sort_values("rank")
    found = ANALYSIS.cut("supported=570").edge_table()
    pd.testing.assert_frame_equal(found, expected.drop(columns="gain").reset_index(drop=True))
    assert table["regulator"][0] == "g000" not in set(found["regulator"])


def test_the_slider_counts_what_each_of_its_steps_keeps():
    curves = growth(ANALYSIS.result, "supported")
    assert curves.values[-1] == 30 * 20
    for step in 3, 15, -1:
        counts = ANALYSIS.cut(f"supported={curves.values[step]}").counts
        assert counts == {name: each[step] for name, each in curves.counts.items()}


def test_an_absent_gene_is_offered_the_nearest_cut_off_of_the_same_kind():
    wider = cutoff_with(ANALYSIS.cut("supported=100"), "g000")
    assert wider.kind == "supported"
    assert "g000" in ANALYSIS.cut(wider).regulons()
    assert "g000" not in ANALYSIS.cut(f"supported={wider.value - 1}").regulons()
