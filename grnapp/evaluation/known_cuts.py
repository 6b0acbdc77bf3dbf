"""Cut-offs that known edges suggest."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from grnapp.errors import InputError
from grnapp.evaluation.scoring import count_pairs
from grnapp.network.result import Result
from grnapp.ranking.grades import TopRecovery
from grnapp.ranking.overlap import Overlap
from grnapp.ranking.ranking import Ranking

_FEWEST_JUDGED = 10
"""A precision among fewer edges than this is luck."""
_FEWEST_TOP, _TOP = 20, 300


@dataclass(frozen=True)
class KnownCut:
    edges: int
    """The cut-off: top edges of the whole ranking, whether they can be judged or not."""
    judged: int
    """Those from a known regulator to a known gene."""
    precision: float
    recall: float

    def __str__(self) -> str:
        return (
            f"Of the best {self.edges:,} edges, {self.judged:,} can be judged. "
            f"{self.precision:.0%} of those are known, which is {self.recall:.0%} of the known "
            "edges."
        )


class KnownCuts:
    """Precision and recall just after each known edge, where alone they can peak."""

    def __init__(self, ranking: Ranking, overlap: Overlap) -> None:
        counted = count_pairs(ranking, overlap, all_pairs=False, top=None)
        recovery = counted.recovery
        judged, found = recovery.starts + recovery.lengths, np.cumsum(recovery.hits)
        usable = (judged >= _FEWEST_JUDGED) & (judged <= len(counted.ranked))
        self._judged, self._found, self._known = judged[usable], found[usable], recovery.known
        scores = counted.ranked[-self._judged]
        self._edges = ranking.edge_count - ranking.sorted_scores.searchsorted(scores)
        size = min(recovery.known, _TOP, recovery.pairs // 4)
        precision = float(recovery.found_within(np.array(size))) / max(size, 1)
        top = TopRecovery(size, precision, recovery.known / recovery.pairs)
        self.top = top if size >= _FEWEST_TOP else None

    @property
    def highest_precision(self) -> float:
        return float((self._found / self._judged).max(initial=0))

    @property
    def shortfall(self) -> str:
        """Why a cut-off that was asked for could not be given."""
        if not len(self._judged):
            return "The known edges meet too little of this ranking to suggest a cut-off."
        return f"No cut-off is that precise. The most is {int(100 * self.highest_precision)}%."

    def at_precision(self, wanted: float) -> KnownCut | None:
        """The longest list that is this precise, if any is."""
        require_precision(wanted)
        reached = np.flatnonzero(self._found / self._judged >= wanted)
        return self._cut(reached[-1]) if len(reached) else None

    def best_f1(self) -> KnownCut | None:
        """The list with the best harmonic mean of precision and recall."""
        f1 = 2 * self._found / (self._judged + self._known)
        return self._cut(int(f1.argmax())) if len(f1) else None

    def _cut(self, index: int) -> KnownCut:
        judged, found = int(self._judged[index]), int(self._found[index])
        return KnownCut(int(self._edges[index]), judged, found / judged, found / self._known)


_made: WeakKeyDictionary[Overlap, KnownCuts] = WeakKeyDictionary()


def known_cuts_of(result: Result) -> KnownCuts:
    """Made once for a result with known edges: its verdict and every cut by them ask."""
    assert result.overlap is not None
    if result.overlap not in _made:
        _made[result.overlap] = KnownCuts(result.ranking, result.overlap)
    return _made[result.overlap]


def require_precision(wanted: float) -> None:
    if not 0 < wanted <= 1:
        raise InputError(f"A precision is between 0 and 1, such as 0.5, not {wanted}.")
