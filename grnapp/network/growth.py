"""The steps of a cut-off's slider, and the size of the network at each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.network.annotated import AnnotatedRanking
from grnapp.network.cutoff import PER_GENE, Cutoff, Kind

MOST_EDGES = 100_000
"""Where the steps end. A typed cut-off may go further."""

_ROUND_NUMBERS = (10, 12, 15, 17, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90)


@dataclass(frozen=True, eq=False)
class Growth:
    kind: Kind
    values: Floats
    """Cut-offs of this kind, each keeping more than the one before, on a logarithmic scale."""
    counts: dict[str, Ints]
    """As `Network.counts`, at each."""


def growth(result: AnnotatedRanking, kind: Kind) -> Growth:
    ranking, cutter = result.ranking, result.cutter
    if kind in PER_GENE:
        candidates, genes = ranking.scores.shape[:: 1 if kind == "per-target" else -1]
        most = min(candidates, max(MOST_EDGES // genes, 10))
        values, edges = _steps(most), cutter.by_place(kind, most)
        evident = ranking.scores_of(edges) > 0
        counts = np.cumsum(evident)[values * genes - 1]
        return Growth(kind, values.astype(float), result.graph(edges[evident]).growth(counts))

    if kind == "supported":
        steps = _steps(len(edges := cutter.support.edges))
        return Growth(kind, steps.astype(float), result.graph(edges).growth(steps))

    steps = _steps(min(ranking.edge_count, MOST_EDGES))
    cutoffs = dict.fromkeys(equivalent(result, int(count), kind) for count in steps)
    counts = np.array([cutter.count(cutoff) for cutoff in cutoffs])
    graph = result.graph(cutter.best(int(counts.max())))
    return Growth(kind, np.array([cutoff.value for cutoff in cutoffs]), graph.growth(counts))


def equivalent(result: AnnotatedRanking, count: int, kind: Kind) -> Cutoff:
    """The cut-off of a kind that comes nearest to keeping `count` edges, and keeps at least one."""
    ranking = result.ranking
    count = max(min(count, ranking.edge_count), 1)
    match kind:
        case "edges":
            return Cutoff(kind, count)
        case "supported":
            return Cutoff(kind, min(count, len(result.cutter.support.edges)))
        case "score" | "probability":
            scores = ranking.sorted_scores
            high = scores[-count]
            below = int(scores.searchsorted(high))
            low = scores[below - 1] if below else 0
            middle = (float(low) + float(high)) / 2 if below else float(high)
            return Cutoff(
                kind, _shortest(middle, lambda x: low < np.float32(x) <= high, float(high))
            )
        case "density":
            pairs = ranking.pair_count
            share = count / pairs
            return Cutoff(kind, _shortest(share, lambda x: round(x * pairs) == count, share))
        case "per-target":
            return Cutoff(kind, max(round(count / len(ranking.targets)), 1))
        case "per-regulator":
            return Cutoff(kind, max(round(count / len(ranking.regulators)), 1))


def _shortest(near: float, keeps_the_same: Callable[[float], object], exact: float) -> float:
    """With few digits, yet so many that typing them in gives the same network."""
    rounded = (float(f"{x:.{digits}g}") for digits in range(3, 13) for x in (exact, near))
    return next(filter(keeps_the_same, rounded), float(exact))


def _steps(most: int) -> Ints:
    steps = np.outer(10 ** np.arange(6), _ROUND_NUMBERS).ravel()
    return np.unique(np.minimum(np.r_[1:10, steps], most))
