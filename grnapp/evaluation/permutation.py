"""P-values of AUPR and AUROC from random rankings."""

from __future__ import annotations

import numpy as np

from grnapp.arrays import Floats
from grnapp.evaluation.recovery import Recovery
from grnapp.network.significance import Significance


def against_random_rankings(ranked: Floats, observed: Recovery, *, draws: int) -> Significance:
    """A permutation test that keeps the ranking's length and ties and scatters the known edges.

    `ranked` holds the ranked pairs' scores, lowest first. Only the places of the known edges that
    fall among them are drawn.
    """
    rng = np.random.default_rng(0)
    pairs, known = observed.pairs, observed.known
    areas = np.empty((draws, 2))
    for draw, count in enumerate(rng.hypergeometric(known, pairs - known, len(ranked), draws)):
        found = rng.choice(ranked, count, replace=False, shuffle=False)
        random = Recovery.from_scores(ranked, found, pairs=pairs, known=known)
        areas[draw] = random.aupr(), random.auroc()
    as_good = areas >= np.array([observed.aupr(), observed.auroc()]) - 1e-12
    aupr_p, auroc_p = ((1 + as_good.sum(axis=0)) / (1 + draws)).tolist()
    return Significance(aupr_p, auroc_p, "random rankings", 1 / (1 + draws))
