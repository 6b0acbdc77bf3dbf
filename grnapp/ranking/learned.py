"""A ranking that was learned from known edges. Its scores are probabilities."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.ranking.grades import Grades
from grnapp.ranking.prior import require_prior
from grnapp.ranking.provenance import Learned
from grnapp.ranking.ranking import Edges, Ranking

FOLDS = 5
EXPRESSION = "expression"
"""The name of its one member, the ranking that it was learned on top of."""


@dataclass(frozen=True, eq=False, repr=False)
class LearnedRanking(Ranking):
    """No score has seen any known edge into its own gene."""

    prior: Edges = field(kw_only=True)
    """The known edges that it learned from."""
    prior_signs: Ints = field(kw_only=True)
    """Of each of those: 1, -1, or 0 where the prior does not say."""
    grades: Grades = field(kw_only=True)
    signs: Ints | None = field(default=None, kw_only=True)
    """Like `scores`: the learned sign, or 0 where such signs fail too often on held-out edges."""

    def edge_columns(self, edges: Edges) -> dict[str, np.ndarray]:
        learned = {"probability": self.scores_of(edges), "prior": edges.among(self.prior)}
        return super().edge_columns(edges) | learned


def as_learned(
    scores: Floats,
    signs: Ints | None,
    grades: Grades,
    expression: Ranking,
    data: PreparedData,
    prior: KnownEdges,
) -> LearnedRanking:
    overlap = require_prior(prior, data, expression)
    return LearnedRanking(
        scores,
        expression.regulators,
        expression.targets,
        "learned",
        members={EXPRESSION: expression},
        provenance=Learned(expression.provenance, prior),
        prior=overlap.ranked,
        prior_signs=overlap.ranked_signs,
        grades=grades,
        signs=signs,
    )
