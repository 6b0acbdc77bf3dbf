import numpy as np

from grnapp.ranking.ranking import Ranking

SCORES = np.array([[0, 2, 5], [2, 0, 0]], np.float32)
MEMBER = Ranking(np.array([[0, 0, 1], [3, 0, 0]], np.float32), ("a", "b"), ("a", "b", "c"))
RANKING = Ranking(SCORES, MEMBER.regulators, MEMBER.targets, members={"m": MEMBER})


def test_the_table_runs_best_first_and_omits_pairs_without_evidence():
    table = RANKING.to_pandas()
    assert list(table) == ["regulator", "target", "score", "rank", "rank_m"]
    assert table.fillna(0).to_numpy().tolist() == [
        ["a", "c", 5, 1, 2],
        ["a", "b", 2, 2, 0],
        ["b", "a", 2, 2, 1],
    ]
    assert (RANKING.pair_count, RANKING.edge_count) == (4, 3)


def test_top_is_exact_even_inside_a_tie():
    assert [len(RANKING.top(count)) for count in range(5)] == [0, 1, 2, 3, 3]


def test_the_graph_keeps_both_directions():
    graph = RANKING.to_networkx()
    assert set(graph.edges) == {("a", "c"), ("a", "b"), ("b", "a")}
    assert graph.edges["a", "c"] == {"score": 5, "rank": 1}
