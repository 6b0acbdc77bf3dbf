"""Does a ranking know which way an edge points?

Ruyssinck et al. 2014, figure 6, doi:10.1371/journal.pone.0092709.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt

import numpy as np

from grnapp.ranking.overlap import Overlap
from grnapp.ranking.ranking import Ranking

_Z_95 = 1.959964


@dataclass(frozen=True)
class Directionality:
    """The share of one-way known edges that outrank their reverse. Chance is 0.5."""

    score: float
    low: float
    high: float
    """`low` and `high` bound Wilson's 95% interval."""
    edges: int
    """One-way known edges that could be ranked both ways."""
    ties: int
    """How many of them score the same as their reverse; each counts half."""

    @property
    def verdict(self) -> str:
        if self.low > 0.5:
            return "better than chance"
        return "worse than chance" if self.high < 0.5 else "which chance alone could give"


def directionality(
    ranking: Ranking, overlap: Overlap, top: int | None = None
) -> Directionality | None:
    """Score the whole ranking, or as if only its `top` edges were listed.

    None when no one-way known edge could be ranked both ways.
    """
    rows, columns = overlap.rows, overlap.columns
    regulators, targets = overlap.regulators, overlap.targets
    two_way = np.isin(targets * len(rows) + regulators, regulators * len(rows) + targets)
    both_roles = (rows >= 0) & (columns >= 0)
    usable = ~two_way & both_roles[regulators] & both_roles[targets]
    edges = int(usable.sum())
    if not edges:
        return None

    regulators, targets = regulators[usable], targets[usable]
    forward = ranking.scores[rows[regulators], columns[targets]]
    reverse = ranking.scores[rows[targets], columns[regulators]]
    if top is not None and top < ranking.edge_count:
        lowest = ranking.sorted_scores[-top]
        forward, reverse = forward * (forward >= lowest), reverse * (reverse >= lowest)
    ties = int((forward == reverse).sum())
    score = (int((forward > reverse).sum()) + ties / 2) / edges

    spread = _Z_95**2 / edges
    centre = (score + spread / 2) / (1 + spread)
    margin = sqrt(spread * (score * (1 - score) + spread / 4)) / (1 + spread)
    return Directionality(score, max(centre - margin, 0.0), min(centre + margin, 1.0), edges, ties)
