"""A ranking that was learned from known edges. Its scores are probabilities."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from grnapp.arrays import Ints
from grnapp.ranking.ranking import Edges, Ranking


@dataclass(frozen=True, eq=False, repr=False)
class LearnedRanking(Ranking):
    """No score has seen any known edge into its own gene."""

    prior: Edges = field(kw_only=True)
    """The known edges that it learned from."""
    prior_signs: Ints = field(kw_only=True)
    """Of each of those: 1, -1, or 0 where the prior does not say."""
    signs: Ints | None = field(default=None, kw_only=True)
    """Like `scores`: the learned sign, or 0 where such signs fail too often on held-out edges."""

    def edge_columns(self, edges: Edges) -> dict[str, np.ndarray]:
        learned = {"probability": self.scores_of(edges), "prior": edges.among(self.prior)}
        return super().edge_columns(edges) | learned
