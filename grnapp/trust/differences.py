"""How far two networks differ. In a list of differences, the real split comes first."""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.ranking.edge_lookup import last_ranks
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.trust.chance import never_falling

_LONG_MOVES = 5
"""A move in rank is long if a split has this many like it, on average."""
_ALLOWANCE = 0.7
"""Spreads that the real split must lead by, since levels and noise are never quite evened out."""
_TINY = 1e-9


class Difference:
    """How the best `top` edges of two rankings differ."""

    def __init__(self, first: Ranking, second: Ranking, top: int) -> None:
        width, best = len(first.targets), [each.top(top) for each in (first, second)]
        either = np.union1d(*(each.regulators * width + each.targets for each in best))
        edges = Edges(*np.divmod(either, width))
        ranks = np.stack([last_ranks(each, edges) for each in (first, second)])
        found = ranks.min(axis=0) <= min(top, first.scores.size - 1)
        self.edges, self.ranks = edges[found], ranks[:, found]
        self.shared = (self.ranks <= top).all(axis=0)
        self.overlap = 2 * int(self.shared.sum()) / max(int((self.ranks <= top).sum()), 1)
        self.by_edge: Floats = np.abs(np.log(self.ranks[0] / self.ranks[1])) * ~self.shared
        # Cubes, so that a few lost targets outweigh many that jostle around the cut-off.
        cubes = np.bincount(self.edges.regulators, self.by_edge**3, len(first.regulators))
        self.by_regulator: Floats = np.cbrt(cubes)


def edge_chance(differences: list[Difference]) -> Floats:
    """For each edge of the real split, the share of moves this long that random splits give."""
    real = differences[0]
    order = np.argsort(-real.by_edge, kind="stable")

    def as_large(split: Difference) -> Ints:
        return len(split.by_edge) - np.searchsorted(np.sort(split.by_edge), real.by_edge[order])

    counts = np.stack([as_large(each) for each in differences])
    shares = never_falling((1 + counts[1:].sum(axis=0)) / len(counts) / counts[0])
    chance = np.empty(len(order))
    chance[order] = shares
    return np.where(real.shared, np.nan, chance)


def regulator_changes(differences: list[Difference]) -> Floats:
    """Splits x regulators: each change as a z-score among the same regulator's in other splits."""
    excess, spreads = _against_others(np.stack([each.by_regulator for each in differences]))
    # The typical spread is added so that a regulator that is usually idle is not a sensation.
    scores: Floats = excess / np.hypot(spreads, max(float(spreads.mean()), _TINY))
    return scores


def distances(differences: list[Difference]) -> Floats:
    """For each split, the highest z-score of three: all moves, the longest, and one regulator's."""
    moves = np.sort(np.concatenate([[0], *(each.by_edge for each in differences)]))
    long = moves[-_LONG_MOVES * len(differences) :][0]
    measures = (
        [each.by_edge.sum() for each in differences],
        [np.sqrt(np.maximum(each.by_edge - long, 0).sum()) for each in differences],
        regulator_changes(differences).max(axis=1),
    )
    excess, spreads = _against_others(np.column_stack(measures))
    scores: Floats = (excess / np.maximum(spreads, _TINY)).max(axis=1)
    scores[0] -= _ALLOWANCE
    return scores


def _against_others(values: Floats) -> tuple[Floats, Floats]:
    """Each row's excess over the mean of the other rows, and their spread."""
    others = len(values) - 1
    means = (values.sum(axis=0) - values) / others
    squares = (np.square(values).sum(axis=0) - np.square(values)) / others
    return values - means, np.sqrt(np.maximum(squares - means**2, 0))
