import numpy as np
import pytest
from scipy.stats import gmean, rankdata

from grnapp import InputError
from grnapp.ranking.combining import combine, mean_ranks
from grnapp.ranking.ranking import Ranking

GENES = tuple("abcdefgh")
PAIRS = ~np.eye(5, 8, dtype=bool)


def ranking(seed):
    scores = np.random.default_rng(seed).integers(0, 3 + 4 * seed, (5, 8)) * PAIRS
    scores[0, 7] = 0
    return Ranking(scores.astype(np.float32), GENES[:5], GENES)


def test_ties_share_their_mean_rank():
    tied = ranking(0)
    np.testing.assert_array_equal(mean_ranks(tied)[PAIRS], rankdata(-tied.scores[PAIRS]))


@pytest.mark.parametrize(
    ("rule", "merge"),
    [("mean", np.mean), ("median", np.median), ("best", np.min), ("product", gmean)],
)
def test_rules(rule, merge):
    members = {str(seed): ranking(seed) for seed in range(3)}
    merged = merge([rankdata(-member.scores[PAIRS]) for member in members.values()], axis=0)
    selected = sum(member.scores[PAIRS] for member in members.values()) > 0
    scores = combine(members, rule, "mix").scores
    np.testing.assert_allclose(scores[PAIRS], np.log10(36 / merged) * selected, atol=1e-6)
    assert not scores[~PAIRS].any()
    assert scores[0, 7] == 0


def test_members_with_no_evidence_give_no_edges():
    empty = Ranking(np.zeros((5, 8), np.float32), GENES[:5], GENES)
    assert combine({"a": empty, "b": empty}, "mean", "mix").edge_count == 0


@pytest.mark.parametrize("rule", ["mean", "product"])
def test_a_weight_of_two_counts_a_member_twice(rule):
    one, other = ranking(1), ranking(2)
    weighted = combine({"a": one, "b": other}, rule, weights={"a": 2})
    repeated = combine({"a": one, "again": one, "b": other}, rule)
    np.testing.assert_allclose(weighted.scores, repeated.scores, atol=1e-6)


def test_rankings_of_other_genes_are_refused():
    with pytest.raises(InputError, match="same regulators and targets"):
        combine({"a": ranking(1), "b": Ranking(ranking(2).scores, GENES[3:], GENES)})
