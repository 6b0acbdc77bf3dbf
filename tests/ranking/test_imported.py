import numpy as np
import pytest

from grnapp.errors import InputError
from grnapp.ranking import imported
from grnapp.ranking.imported import read_ranking
from grnapp.ranking.ranking import Ranking
from grnapp.read.cells.files import Upload

FILES = {
    "ours": "regulator,target,score,rank,rank_e-svr\nB,A,0.9,1,3\nA,C,0.5,2,\nA,B,0.1,3,1",
    "dream": "B\tA\t0.9\t\nA\tC\t0.5\t\nA\tB\t0.1\t",
    "genie3": '"","regulatoryGene","targetGene","weight"\n7,A,C,.5\n2,B,A,.9\n1,A,B,.1',
    "grnboost2": "TF\ttarget\timportance\nB\tA\t91.5\nA\tC\t5\nA\tB\t1e-3",
    "row numbers": "4\tB\tA\t0.9\n0\tA\tC\t0.5\n2\tA\tB\t0.1",
    "seidr": "A\tC\tDirected\t9;1\t.5;2\nB\tA\tDirected\tnan;nan\t.9;1\nA\tB\tDirected\t1;2\t.1;3",
    "seidr backbone": (
        "Source\tTarget\tType\tirp_score;irp_rank\tNC_Score;NC_SDev\n"
        "A\tC\tDirected\t.5;2\t.1;.37\nB\tA\tDirected\t.9;1\t.2;.41\nA\tB\tDirected\t.1;3\t.3;.2"
    ),
    "aracne": "Regulator,Target,MI,pvalue\nA,C,0.5,0\nB,A,0.9,0\nA,B,0.1,0",
    "no scores": "B,A\nA,C\nA,B",
    "signs only": "tf,target,sign\nB,A,-1\nA,C,1\nA,B,-1",
    "ranks": "B,A,1\nA,C,2\nA,B,3",
    "p-values": "tf,target,p-value\nA,C,1e-300\nB,A,0\nA,B,0.01",
    "worst first": "tf,target,score\nA,B,0.1\nA,C,0.5\nB,A,0.9",
    "correlations": "A,C,0.5\nB,A,-0.9\nA,B,0.1",
    "log scores": "B,A,0\nA,C,-5\nA,B,-9",
    "decimal commas": "B;A;0,9\nA;C;0,5\nA;B;0,1",
    "close scores": "A,B,1.0000000001\nB,A,1.0000000003\nA,C,1.0000000002",
    "extreme scores": "B,A,1e300\nA,C,1e-200\nA,B,1e-300",
    "zero is no evidence": "B,A,0.9\nA,C,0.5\nA,B,0.1\nB,C,0",
    "matrix": ",A,B,C\nA,0,0.1,0.5\nB,0.9,NA,0",
}


def read(text):
    return read_ranking(Upload("ranking.txt", text.encode()))


def listed(ranking):
    return ranking.to_pandas()[["regulator", "target", "rank"]].to_numpy().tolist()


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_every_layout_gives_the_same_order(text):
    assert listed(read(text)) == [["B", "A", 1], ["A", "C", 2], ["A", "B", 3]]


def test_our_own_table_comes_back_unchanged():
    genes = ("001", "G2", "nan", "z z")
    scores = np.random.default_rng(0).integers(1, 6, (4, 4)).astype(np.float32) / 7
    np.fill_diagonal(scores, 0)
    table = Ranking(scores, genes, genes).to_pandas()
    for again in (read(table.to_csv(index=False)), read_ranking(table)):
        assert again.regulators == again.targets == genes
        assert again.lists_every_pair
        np.testing.assert_array_equal(again.scores, scores)


def test_undirected_edges_count_both_ways():
    ranking = read("A\tB\tUndirected\t0.9;1\nB\tC\tUndirected\t0.5;2")
    assert listed(ranking) == [["A", "B", 1], ["B", "A", 1], ["B", "C", 3], ["C", "B", 3]]
    assert not ranking.directed


def test_what_is_left_out_is_counted_and_the_best_duplicate_stays():
    ranking = read("A,B,0.2\nA,A,1\nB,A,0.5\nA,B,0.9\nB,C,NA\nA,B,0.1")
    assert listed(ranking) == [["A", "B", 1], ["B", "A", 2]]
    assert ranking.dropped == {"duplicates": 2, "self_loops": 1, "missing_scores": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,B,0.01\nB,C,0.02\nA,C,0.5", "first edge or the last"),
        ("A,B,0.9\nB,C,high\nA,C,0.5", "line 2: 'high'"),
        ("A,B,#DIV/0!\nB,C,0.9\nA,C,0.5", "line 1: '#DIV/0!'"),
        ("A,B,0\nA,A,1\nB,A,0", "no scored edge"),
    ],
)
def test_unclear_files_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(imported, "MAX_PAIRS", 5)
    with pytest.raises(InputError, match="2 regulators and 3 targets"):
        read(FILES["dream"])
