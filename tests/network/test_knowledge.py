"""Signs, and known against new edges, from the rule to the files."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from python_calamine import load_workbook

import grnapp
from grnapp import Analysis, CutRule
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.export.report.methods import methods_of
from grnapp.network.annotated import for_reading
from grnapp.network.knowledge import NEW, NOT_SEEN, SUPPORTED
from grnapp.plots.network import network_drawing
from grnapp.ranking.grades import Grades
from grnapp.ranking.learned import LearnedRanking
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.read.edges.known import read_known_edges

GENES = ("a", "b", *(f"g{n}" for n in range(2, 44)))
KNOWN = [("a", "g2", "-"), ("a", "g5", "?"), ("a", "g6", "+"), ("b", "g2", "+"), ("b", "g43", "?")]
NEW_OF_TEN = CutRule("edges", 10, only_new=True)


def known_edges(rows):
    return read_known_edges(pd.DataFrame(rows, columns=["tf", "target", "effect"]))


@pytest.fixture
def plain():
    """Scores fall from g2 on, and b's are all below a's. g2 and g3 rise with a, and g4 falls."""
    values = np.random.default_rng(1).normal(size=(50, 44)).astype(np.float32)
    values[:, 2:5] += values[:, [0]] * [3, 3, -3]
    scores = np.float32([[1], [0.01]]) * np.linspace(1, 0.5, 44, dtype=np.float32)
    scores[:, :2], scores[1, 43] = [[0, 0.1], [0.001, 0]], 0
    data = PreparedData(values, GENES, tuple(map(str, range(50))), GENES[:2], GENES)
    return Analysis(Ranking(scores, GENES[:2], GENES), data, known_edges(KNOWN))


@pytest.fixture
def learned(plain):
    overlap, signs = plain.result.overlap, np.zeros((2, 44), np.int8)
    signs[0, [2, 4]] = 1
    ranking = LearnedRanking(
        plain.ranking.scores,
        GENES[:2],
        GENES,
        grades=Grades(*[0.5] * 9),
        prior=overlap.ranked,
        prior_signs=overlap.ranked_signs,
        signs=signs,
    )
    return replace(plain, ranking=ranking)


def signs(analysis):
    return analysis.to_pandas(3).filter(["sign", "sign_from"]).to_numpy().tolist()


def test_only_a_known_or_learned_sign_is_activation_or_repression(plain, learned):
    assert signs(replace(plain, known=None)) == [["together"], ["together"], ["oppositely"]]
    same = [["repression", "known"], ["together", "correlation"]]
    assert signs(plain) == [*same, ["oppositely", "correlation"]]
    assert signs(learned) == [*same, ["activation", "learned"]]
    other = replace(learned, known=known_edges([("a", "g2", "+"), ("a", "g4", "-")]))
    assert signs(other) == [*same, ["repression", "known"]]


def test_support_is_judged_within_a_regulator(plain):
    table = plain.cut(1).known_table()
    # Of a's 40 other genes, g5 and g6 both outscore 38.
    assert table["status"].tolist() == [SUPPORTED] * 4 + [NOT_SEEN]
    assert table["kept"].tolist() == [True] + [False] * 4
    lower = replace(plain, known=known_edges([("a", "g5", "+")]))
    assert lower.to_pandas(5)["status"].tolist() == [NEW, NEW, NEW, NOT_SEEN, NEW]


def test_tied_scores_support_nothing(plain):
    tied = replace(plain.ranking, scores=np.float32(plain.ranking.scores > 0))
    assert set(replace(plain, ranking=tied).cut(1).known_table()["status"]) == {NOT_SEEN}


def test_the_prior_decides_and_nothing_is_said_twice(learned):
    table = learned.to_pandas(3)
    assert "known" not in table
    assert {"score", "probability", "prior"} & set(for_reading(table)) == {"probability"}
    table = replace(learned, known=known_edges([("a", "g3", "+")])).to_pandas(3)
    assert table["status"].tolist() == [SUPPORTED, NEW, NEW]
    assert for_reading(table)["known"].tolist() == [False, True, False]


def test_the_picture_marks_signs_and_statuses(learned):
    drawing = network_drawing(learned.cut(3))
    assert [edge["arrows"]["to"]["type"] for edge in drawing["edges"]] == ["bar", "circle", "arrow"]
    assert drawing["edges"][2]["facts"] == "rank 3; new; learned activation"
    colours = {meaning.lower(): look["color"] for look, meaning in drawing["legend"]}
    assert len({colours[status] for status in (NEW, NOT_SEEN, SUPPORTED)}) == 3
    assert [edge["color"] for edge in drawing["edges"]] == [colours[SUPPORTED], *[colours[NEW]] * 2]


def test_only_new_edges_reach_every_file(plain, tmp_path):
    network = plain.cut(NEW_OF_TEN)
    assert network.recovery() is None
    assert network.node_table()["new_targets"].sum() == len(network) == 7
    assert "the best 10 edges, less those that are known" in methods_of(network).paragraph
    grnapp.save(network, tmp_path / "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert pd.read_csv(io.BytesIO(files["edges.csv"]))["status"].tolist() == [NEW] * 7
    whole = pd.read_csv(io.BytesIO(files["decoupler_network.csv"]))
    assert len(whole) == plain.result.edge_count(only_new=True) == 85 - 4
    assert b"less those that are known" in files["README.txt"]
    assert b"confirms" not in files["report.html"]
    book = load_workbook(io.BytesIO(files["network.xlsx"]))
    headings, *rows = book.get_sheet_by_name("known edges", load_merged_cells=False).to_python()
    sheet = pd.DataFrame(rows, columns=headings)
    table = pd.read_csv(io.BytesIO(files["known_edges.csv"]))
    assert sheet["status"].tolist() == table["status"].tolist() == [SUPPORTED] * 4 + [NOT_SEEN]


def test_other_programs_get_the_best_sign(plain, tmp_path):
    grnapp.save(plain, tmp_path / "n.sif", top=3)
    verbs = [line.split("\t")[1] for line in (tmp_path / "n.sif").read_text().splitlines()]
    assert verbs == ["represses", "rises_together", "rises_oppositely"]
    assert read_known_edges(tmp_path / "n.sif").signs.tolist() == [-1, 0, 0]
    grnapp.save(plain, tmp_path / "d.csv", format="decoupler")
    assert np.sign(pd.read_csv(tmp_path / "d.csv")["weight"][:3]).tolist() == [-1, 1, -1]


def test_a_cut_by_probability(learned, plain):
    network = learned.cut("probability=0.9")
    assert len(network) == (learned.ranking.scores >= 0.9).sum() == 7
    assert network.cutoff == learned.cut("score=0.9").cutoff
    assert "a probability of at least 0.9" in network.description
    assert network.rule_on(plain.result, network.rule).kind == "score"
    with pytest.raises(InputError, match="learned from known edges"):
        plain.cut("probability=0.9")


def test_new_edges_need_known_ones_or_a_prior(plain, learned):
    assert len(replace(learned, known=None).cut(NEW_OF_TEN)) == 7
    with pytest.raises(InputError, match="only with known edges"):
        replace(plain, known=None).cut(NEW_OF_TEN)


def test_each_regulator_reaches_as_far_as_its_weakest_kept_edge(plain):
    network, ends = plain.cut("per-regulator=2"), Edges(np.array([1, 0]), np.array([9, 9]))
    assert plain.result.cutter.reach(network.cutoff, ends).tolist() == [45, 2]
