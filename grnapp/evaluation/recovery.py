"""How fast a walk down a ranking recovers the known edges: the arithmetic of DREAM5's scores.

Marbach et al. 2012, doi:10.1038/nmeth.2016. DREAM5 completes a short list by finding the remaining
known edges at an even rate. Here every run of equal scores is treated that way, so ties carry no
order, and a ranking without ties gets exactly DREAM5's figures.

DREAM4 interpolated the precision-recall curve, so its published AUPRs are about .004 higher.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from grnapp.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Recovery:
    """The runs of equal scores that hold a known edge, best first."""

    starts: Ints
    """How many pairs come before each run."""
    lengths: Ints
    hits: Ints
    """The known edges in each run."""
    pairs: int
    """All counted pairs, known edges included."""

    @classmethod
    def from_scores(cls, ranked: Floats, found: Floats, *, pairs: int, known: int) -> Recovery:
        """`ranked` holds the ranked pairs' scores, lowest first, and `found` the known edges' among
        them. All other pairs form one last run."""
        scores, hits = np.unique(found, return_counts=True)
        above = np.searchsorted(ranked, scores, side="right")
        lengths = above - np.searchsorted(ranked, scores, side="left")
        runs = np.stack([len(ranked) - above, lengths, hits])[:, ::-1]
        if known > len(found):
            runs = np.column_stack([runs, [len(ranked), pairs - len(ranked), known - len(found)]])
        return cls(runs[0], runs[1], runs[2], pairs)

    @property
    def known(self) -> int:
        return int(self.hits.sum())

    @property
    def hits_before(self) -> Ints:
        return np.cumsum(self.hits) - self.hits

    def found_within(self, counts: Floats | Ints) -> Floats:
        """The known edges among the best `counts` pairs: an expected number inside a run."""
        steps = np.column_stack([self.starts, self.starts + self.lengths]).ravel()
        found = np.column_stack([self.hits_before, self.hits_before + self.hits]).ravel()
        return np.interp(counts, steps, found)

    def auroc(self) -> float:
        """The chance that a known edge outranks another pair, ties counting half."""
        others_ahead = self.starts - self.hits_before + (self.lengths - self.hits) / 2
        return float(1 - self.hits @ others_ahead / (self.known * (self.pairs - self.known)))

    def aupr(self) -> float:
        """Trapezoids under precision against recall from the first pair on, over 1 - 1/known.

        In a run that finds `rate` edges a step, precision after k pairs is rate + excess / k, so
        the sum over the run is a difference of harmonic numbers.
        """
        from scipy.special import digamma

        before, ends = self.hits_before, self.starts + self.lengths
        rate = self.hits / self.lengths
        excess = before - rate * self.starts
        summed = self.hits + excess * (digamma(ends + 1) - digamma(self.starts + 1))
        if self.known == 1:
            # DREAM5's divisor is zero here; the precision at that edge is the natural stand-in.
            return float(rate @ summed)
        at_start = before / np.maximum(self.starts, 1)
        at_end = (before + self.hits) / ends
        trapezoids = summed + (at_start - at_end) / 2
        if self.starts[0] == 0:
            trapezoids[0] -= rate[0] / 2
        return float(rate @ trapezoids / (self.known - 1))
