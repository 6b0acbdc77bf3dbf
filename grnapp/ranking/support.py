"""The edges of a learned ranking that owe the most to the data.

A well-studied regulator has a high probability for every gene, whatever the data says. So an edge
is measured by its gain: how far it scores above its regulator's median gene.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from grnapp.arrays import Floats
from grnapp.ranking.ranking import Edges, Ranking

MOST_TARGETS = 20
"""Of one regulator, so that none fills the picture."""
LEGIBLE_EDGES = 300
CLEAR_GAIN, FEWEST_CLEAR = 0.2, 50


@dataclass(frozen=True, eq=False)
class Support:
    edges: Edges
    """Each regulator's best, the largest gain first."""
    gains: Floats

    @classmethod
    def of(cls, ranking: Ranking) -> Self:
        rows, columns, gains = [], [], []
        for row, scores in enumerate(ranking.scores):
            in_order = np.sort(scores)
            median, least = in_order[(len(scores) - 1) // 2], in_order[-MOST_TARGETS:][0]
            best = np.flatnonzero((scores > median) & (scores >= least))
            best = best[np.argsort(-scores[best], kind="stable")[:MOST_TARGETS]]
            rows.append(np.full_like(best, row))
            columns.append(best)
            gains.append(scores[best] - median)
        gain = np.concatenate(gains)
        order = np.argsort(-gain, kind="stable")
        return cls(Edges(np.concatenate(rows), np.concatenate(columns))[order], gain[order])

    @property
    def clear(self) -> int:
        return int(np.count_nonzero(self.gains >= CLEAR_GAIN))

    @property
    def recommended(self) -> int:
        """Those with a clear gain, within what makes a picture."""
        return min(max(self.clear, FEWEST_CLEAR), LEGIBLE_EDGES, len(self.edges))
