import numpy as np
import pytest

from grnapp.errors import InputError
from grnapp.network.cutoff import Cutoff, Cutter, Ties
from grnapp.ranking.ranking import Ranking


@pytest.fixture
def ranking():
    """Many ties and many zeros."""
    scores = np.random.default_rng(0).integers(0, 12, (40, 50)).astype(np.float32) / 4
    scores[:, 45:] *= scores[:, 45:] > 2.5
    np.fill_diagonal(scores, 0)
    genes = tuple(f"g{number}" for number in range(50))
    return Ranking(scores, genes[:40], genes)


def pairs(edges):
    return list(zip(edges.regulators.tolist(), edges.targets.tolist(), strict=True))


def in_order(ranking):
    evident = [pair for pair in np.ndindex(ranking.scores.shape) if ranking.scores[pair]]
    return sorted(evident, key=lambda pair: -ranking.scores[pair])


def test_each_kind_keeps_what_a_plain_sort_keeps(ranking):
    cutter, best = Cutter(ranking), in_order(ranking)
    assert pairs(cutter.edges(Cutoff("edges", 77))) == best[:77]
    assert pairs(cutter.edges(Cutoff("edges", 10**9))) == best
    assert pairs(cutter.edges(Cutoff("density", 0.1))) == best[: 40 * 49 // 10]
    assert pairs(cutter.edges(Cutoff("score", 2.5))) == [
        pair for pair in best if ranking.scores[pair] >= 2.5
    ]
    assert pairs(cutter.edges(Cutoff("score", 0))) == best
    assert not len(cutter.edges(Cutoff("score", 1e300)))


@pytest.mark.parametrize(("kind", "end"), [("per-regulator", 0), ("per-target", 1)])
@pytest.mark.parametrize("count", [0, 1, 7, 35, 99])
def test_best_per_gene(ranking, kind, end, count):
    cutter, best = Cutter(ranking), in_order(ranking)
    cutter.edges(Cutoff(kind, 1))  # A shallow cut must not limit a later, deeper one.
    kept = {p for gene in range(50) for p in [p for p in best if p[end] == gene][:count]}
    assert pairs(cutter.edges(Cutoff(kind, count))) == [p for p in best if p in kept]


def test_a_cut_inside_tied_scores_is_reported(ranking):
    cutter, top = Cutter(ranking), int((ranking.scores == 2.75).sum())
    second = int((ranking.scores == 2.5).sum())
    assert cutter.ties(Cutoff("edges", top + 3)) == Ties(3, second - 3)
    assert cutter.ties(Cutoff("edges", top)) is None
    assert cutter.ties(Cutoff("score", 2.5)) is None
    tied = (ranking.scores == ranking.scores.max(axis=0)) & (ranking.scores > 0)
    parted = tied.sum(axis=0)[tied.sum(axis=0) > 1]
    assert cutter.ties(Cutoff("per-target", 1)) == Ties(len(parted), (parted - 1).sum())


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("edges", -1),
        ("edges", 1.5),
        ("density", 2),
        ("probability", 30),
        ("score", np.nan),
        ("size", 1),
    ],
)
def test_bad_cutoffs_are_refused(kind, value):
    with pytest.raises(InputError):
        Cutoff(kind, value)
