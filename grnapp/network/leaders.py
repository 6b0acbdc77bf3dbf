"""The best few rows in each column of a score matrix."""

import numpy as np

from grnapp.arrays import Floats, Ints

_BLOCK_PAIRS = 1 << 21


class Leaders:
    """Sorts further ahead than asked, so most answers are a slice."""

    def __init__(self, scores: Floats) -> None:
        self._scores = scores
        self._rows: Ints = np.empty((0, scores.shape[1]), np.intp)

    def rows(self, count: int) -> Ints:
        """`count` x columns, best first."""
        scores, rows = self._scores, self._rows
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
            self._rows = rows
        return rows[:count]

    def parted_ties(self, count: int) -> tuple[int, int]:
        """Of equal scores that `count` parts, how many it keeps and how many it leaves out."""
        scores = self._scores
        if not 0 < count < len(scores):
            return 0, 0
        best = np.take_along_axis(scores, self.rows(count + 1), axis=0)
        parted = np.flatnonzero((best[-1] == best[-2]) & (best[-1] > 0))
        kept = int((best[:-1, parted] == best[-1, parted]).sum())
        return kept, int((scores[:, parted] == best[-1, parted]).sum()) - kept
