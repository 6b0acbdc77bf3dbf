"""The steps of a cut-off's slider, and the size of the network at each."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.network.cutoff import Cutoff, Kind
from grnapp.network.result import Result
from grnapp.ranking.ranking import Edges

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


def growth(result: Result, kind: Kind) -> Growth:
    ranking, cutter = result.ranking, result.cutter
    if kind == "per-target":
        most = min(len(ranking.regulators), max(MOST_EDGES // len(ranking.targets), 10))
        values, rows = _steps(most), cutter.best_rows(most)
        edges = Edges(rows.ravel(), np.tile(np.arange(rows.shape[1]), len(rows)))
        evident = ranking.scores_of(edges) > 0
        counts = np.cumsum(evident)[values * rows.shape[1] - 1]
        return Growth(kind, values.astype(float), result.graph(edges[evident]).growth(counts))

    steps = _steps(min(ranking.edge_count, MOST_EDGES))
    cutoffs = dict.fromkeys(equivalent(result, int(count), kind) for count in steps)
    counts = np.array([cutter.count(cutoff) for cutoff in cutoffs])
    graph = result.graph(cutter.best(int(counts.max())))
    return Growth(kind, np.array([cutoff.value for cutoff in cutoffs]), graph.growth(counts))


def equivalent(result: Result, count: int, kind: Kind) -> Cutoff:
    """The cut-off of a kind that comes nearest to keeping `count` edges, and keeps at least one."""
    ranking = result.ranking
    count = max(min(count, ranking.edge_count), 1)
    match kind:
        case "edges":
            return Cutoff(kind, count)
        case "score":
            return Cutoff(kind, float(ranking.sorted_scores[-count]))
        case "density":
            return Cutoff(kind, count / ranking.pair_count)
        case "per-target":
            return Cutoff(kind, max(round(count / len(ranking.targets)), 1))


def _steps(most: int) -> Ints:
    steps = np.outer(10 ** np.arange(6), _ROUND_NUMBERS).ravel()
    return np.unique(np.minimum(np.r_[1:10, steps], most))
