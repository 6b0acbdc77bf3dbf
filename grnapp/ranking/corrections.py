"""Corrections that any ranking can be given."""

from dataclasses import replace

import numpy as np

from grnapp.kernels.rescoring import against_background, favour_hubs
from grnapp.methods.base import Correction
from grnapp.ranking.ranking import Ranking


def corrected(ranking: Ranking, correction: Correction) -> Ranking:
    """`hub` is PLSNET's and ENNET's refinement; `background` is CLR's.

    Hub refinement gives an undirected ranking a direction. Otherwise it comes out symmetric.
    """
    own = ranking.self_pairs.regulators, ranking.self_pairs.targets
    ranking = _symmetric_if_undirected(ranking)
    if correction == "hub":
        return replace(ranking, scores=favour_hubs(ranking.scores, own), directed=True)
    if correction == "background":
        scores = against_background(ranking.scores, own)
        return _symmetric_if_undirected(replace(ranking, scores=scores))
    return ranking


def _symmetric_if_undirected(ranking: Ranking) -> Ranking:
    if ranking.directed:
        return ranking
    both_ways = np.ix_(ranking.self_pairs.regulators, ranking.self_pairs.targets)
    scores, square = np.array(ranking.scores), ranking.scores[both_ways]
    scores[both_ways] = np.maximum(square, square.T)
    return replace(ranking, scores=scores)
