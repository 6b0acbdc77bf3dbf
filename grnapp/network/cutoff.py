"""Where a ranking is cut, and the edges that the cut keeps."""

from __future__ import annotations

from dataclasses import dataclass
from math import isfinite
from typing import Literal, TypeAlias, get_args

import numpy as np

from grnapp.arrays import Ints
from grnapp.errors import InputError
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.wording import count_of

Kind: TypeAlias = Literal["edges", "score", "density", "per-target"]

_BLOCK_PAIRS = 1 << 21


@dataclass(frozen=True)
class Cutoff:
    """The best `value` edges; those that score at least `value`; the best share `value` of all
    possible edges; or the best `value` regulators of each target."""

    kind: Kind
    value: float
    least_stability: float = 0
    """Of those edges, keep only the ones that come back in this share of repeats."""

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise InputError(f"A cut-off is by {', '.join(get_args(Kind))}, not by {self.kind!r}.")
        if not isfinite(self.value) or self.value < 0:
            raise InputError(f"A cut-off needs a number of zero or more, not {self.value}.")
        if self.kind == "density" and self.value > 1:
            raise InputError(f"A density is a share between 0 and 1, not {self.value}.")
        if self.kind in ("edges", "per-target") and self.value % 1:
            raise InputError(f"A number of edges must be whole, not {self.value}.")
        if not 0 <= self.least_stability <= 1:
            raise InputError(f"Stability is a share between 0 and 1, not {self.least_stability}.")

    def __str__(self) -> str:
        stable = f", less those with a stability under {self.least_stability:.0%}"
        return self._top() + stable * bool(self.least_stability)

    def _top(self) -> str:
        match self.kind:
            case "edges":
                return f"the best {count_of(int(self.value), 'edge')}"
            case "score":
                return f"edges that score at least {self.value:.12g}"
            case "density":
                return f"the best {100 * self.value:.3g}% of all possible edges"
            case "per-target":
                return f"the best {count_of(int(self.value), 'regulator')} of each target"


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
        self._best_rows: Ints = np.empty((0, len(ranking.targets)), np.intp)

    def edges(self, cutoff: Cutoff) -> Edges:
        """Best first. A pair with no evidence is never kept."""
        if cutoff.kind != "per-target":
            return self.best(self.count(cutoff))
        rows = self.best_rows(int(cutoff.value))
        flat = np.sort((rows * rows.shape[1] + np.arange(rows.shape[1])).ravel())
        edges = Edges(*np.divmod(flat, rows.shape[1]))
        scores = self.ranking.scores_of(edges)
        return edges[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]]

    def count(self, cutoff: Cutoff) -> int:
        ranking = self.ranking
        match cutoff.kind:
            case "edges":
                wanted = int(cutoff.value)
            case "density":
                wanted = round(cutoff.value * ranking.pair_count)
            case "score":
                least = np.float32(min(cutoff.value, float(np.finfo(np.float32).max)))
                wanted = ranking.edge_count - int(np.searchsorted(ranking.sorted_scores, least))
            case "per-target":
                wanted = len(self.edges(cutoff))
        return min(wanted, ranking.edge_count)

    def best(self, count: int) -> Edges:
        best = self._best
        if len(best) < min(count, self.ranking.edge_count):
            best = self._best = self.ranking.top(max(count, 4 * len(best), 100_000))
        return best[:count]

    def best_rows(self, count: int) -> Ints:
        """The rows of each target's best regulators: `count` x targets, best first."""
        scores, rows = self.ranking.scores, self._best_rows
        if len(rows) < min(count, len(scores)):
            depth = min(max(2 * count, 32), len(scores))
            rows = np.empty((depth, scores.shape[1]), np.intp)
            width = max(1, _BLOCK_PAIRS // len(scores))
            for start in range(0, scores.shape[1], width):
                # Scores' bits sort as the scores do, and the row beneath them settles ties.
                bits = np.abs(scores[:, start : start + width].T, order="C").view(np.uint32)
                keys = (~bits).astype(np.uint64) << 32 | np.arange(len(scores), dtype=np.uint64)
                keys.partition(depth - 1, axis=1)
                rows[:, start : start + width] = np.sort(keys[:, :depth], axis=1).T & 0xFFFFFFFF
            self._best_rows = rows
        return rows[:count]

    def ties(self, cutoff: Cutoff) -> Ties | None:
        """None when no edge that is left out scores the same as one that is kept in its place."""
        if cutoff.kind == "per-target":
            return self._ties_within_targets(int(cutoff.value))
        scores, count = self.ranking.sorted_scores, self.count(cutoff)
        if not count:
            return None
        left_out = len(scores) - count - int(np.searchsorted(scores, scores[-count]))
        better = len(scores) - int(np.searchsorted(scores, scores[-count], side="right"))
        return Ties(count - better, left_out) if left_out else None

    def _ties_within_targets(self, count: int) -> Ties | None:
        scores = self.ranking.scores
        if not 0 < count < len(scores):
            return None
        best = np.take_along_axis(scores, self.best_rows(count + 1), axis=0)
        parted = np.flatnonzero((best[-1] == best[-2]) & (best[-1] > 0))
        kept = int((best[:-1, parted] == best[-1, parted]).sum())
        tied = int((scores[:, parted] == best[-1, parted]).sum())
        return Ties(kept, tied - kept) if kept else None
