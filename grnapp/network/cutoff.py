"""Where a ranking is cut, and the edges that the cut keeps."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Literal, TypeAlias, get_args

import numpy as np

from grnapp.arrays import Ints
from grnapp.errors import InputError
from grnapp.network.leaders import Leaders
from grnapp.ranking.edge_lookup import last_ranks
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.ranking.support import MOST_TARGETS, Support
from grnapp.wording import count_of

Kind: TypeAlias = Literal[
    "edges", "supported", "score", "probability", "density", "per-target", "per-regulator"
]
BY_SCORE = ("score", "probability")
PER_GENE = ("per-target", "per-regulator")
BY_REGULATOR = ("supported", "per-regulator")
UNEVEN = ("supported", *PER_GENE)
"""They may keep an edge and leave out a better one."""


@dataclass(frozen=True)
class Cutoff:
    """The best `value` edges; those that score at least `value`; the best share `value` of all
    possible edges; or the best `value` regulators of each target, or targets of each regulator.

    A learned ranking's score is called its probability, and its best `supported` edges are the
    first `value` of its `Support`.
    """

    kind: Kind
    value: float
    least_stability: float = 0
    """Of those edges, keep only the ones that come back in this share of repeats."""
    only_new: bool = False
    """And only the ones that are not known already."""
    only_changed: bool = False
    """And only the ones whose target changed in the result's contrast."""

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise InputError(f"A cut-off is by {', '.join(get_args(Kind))}, not by {self.kind!r}.")
        if not isfinite(self.value) or self.value < 0:
            raise InputError(f"A cut-off needs a number of zero or more, not {self.value}.")
        if self.kind in ("density", "probability") and self.value > 1:
            raise InputError(f"A {self.kind} is a share between 0 and 1, not {self.value}.")
        if self.kind in ("edges", *UNEVEN) and self.value % 1:
            raise InputError(f"A number of edges must be whole, not {self.value}.")
        if not 0 <= self.least_stability <= 1:
            raise InputError(f"Stability is a share between 0 and 1, not {self.least_stability}.")

    def __str__(self) -> str:
        less = ["those that are known already"] * self.only_new
        less += ["those whose target did not change"] * self.only_changed
        if self.least_stability:
            less.append(f"those with a stability under {self.least_stability:.0%}")
        return self._top() + f", less {' and '.join(less)}" * bool(less)

    @property
    def unfiltered(self) -> Cutoff:
        return Cutoff(self.kind, self.value)

    def _top(self) -> str:
        match self.kind:
            case "edges":
                return f"the best {count_of(int(self.value), 'edge')}"
            case "supported":
                return (
                    f"the {count_of(int(self.value), 'edge')} that score furthest above their "
                    f"regulator's median gene, with at most {MOST_TARGETS} for each regulator"
                )
            case "score":
                return f"edges that score at least {self.value:.12g}"
            case "probability":
                return f"edges with a probability of at least {self.value:.12g}"
            case "density":
                return f"the best {100 * self.value:.3g}% of all possible edges"
            case "per-target":
                return f"the best {count_of(int(self.value), 'regulator')} of each target"
            case "per-regulator":
                return f"the best {count_of(int(self.value), 'target')} of each regulator"


@dataclass(frozen=True)
class Ties:
    """Equal scores that a cut-off parts. Which of them it keeps follows the genes' order."""

    kept: int
    left_out: int

    def __str__(self) -> str:
        return (
            f"The cut-off falls among {self.kept + self.left_out:,} edges with tied scores. It "
            f"keeps {self.kept:,} of them, by the order of their genes and not by evidence."
        )


class Cutter:
    """Cuts one ranking many times. It sorts further ahead than asked, so most cuts are a slice."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        self._best = Edges(np.empty(0, np.intp), np.empty(0, np.intp))
        self._leaders = {
            "per-target": Leaders(ranking.scores),
            "per-regulator": Leaders(ranking.scores.T),
        }

    @cached_property
    def support(self) -> Support:
        return Support.of(self.ranking)

    def edges(self, cutoff: Cutoff) -> Edges:
        """Best first. A pair with no evidence is never kept."""
        kind, count = cutoff.kind, int(cutoff.value)
        if kind not in UNEVEN:
            return self.best(self.count(cutoff))
        edges = self.by_place(kind, count) if kind in PER_GENE else self.support.edges[:count]
        edges = edges[np.argsort(edges.keys)]
        scores = self.ranking.scores_of(edges)
        return edges[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]]

    def count(self, cutoff: Cutoff) -> int:
        ranking = self.ranking
        match cutoff.kind:
            case "edges":
                wanted = int(cutoff.value)
            case "density":
                wanted = round(cutoff.value * ranking.pair_count)
            case "score" | "probability":
                least = np.float32(min(cutoff.value, float(np.finfo(np.float32).max)))
                wanted = ranking.edge_count - int(ranking.sorted_scores.searchsorted(least))
            case "supported" | "per-target" | "per-regulator":
                wanted = len(self.edges(cutoff))
        return min(wanted, ranking.edge_count)

    def best(self, count: int) -> Edges:
        best = self._best
        if len(best) < min(count, self.ranking.edge_count):
            best = self._best = self.ranking.top(max(count, 4 * len(best), 100_000))
        return best[:count]

    def best_rows(self, count: int) -> Ints:
        """The rows of each target's best regulators: `count` x targets, best first."""
        return self._leaders["per-target"].rows(count)

    def by_place(self, kind: Kind, count: int) -> Edges:
        """Each gene's best pair, then each gene's second, and so on, with or without evidence."""
        best = self._leaders[kind].rows(count)
        ends = best.ravel(), np.tile(np.arange(best.shape[1]), len(best))
        return Edges(*(ends if kind == "per-target" else ends[::-1]))

    def reach(self, cutoff: Cutoff, edges: Edges) -> Ints | int:
        """The last rank that a cut-off keeps; per regulator, that of each edge's regulator."""
        if cutoff.kind not in BY_REGULATOR:
            return self.count(cutoff)
        kept, deepest = self.edges(cutoff), np.zeros(len(self.ranking.regulators), np.intp)
        np.maximum.at(deepest, kept.regulators, last_ranks(self.ranking, kept))
        return deepest[edges.regulators]

    def ties(self, cutoff: Cutoff) -> Ties | None:
        """None when no edge that is left out scores the same as one that is kept in its place."""
        if cutoff.kind == "supported":
            return None
        if cutoff.kind in PER_GENE:
            ties = Ties(*self._leaders[cutoff.kind].parted_ties(int(cutoff.value)))
            return ties if ties.kept else None
        scores, count = self.ranking.sorted_scores, self.count(cutoff)
        if not count:
            return None
        left_out = len(scores) - count - int(scores.searchsorted(scores[-count]))
        better = len(scores) - int(scores.searchsorted(scores[-count], side="right"))
        return Ties(count - better, left_out) if left_out else None
