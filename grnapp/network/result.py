"""A ranking that is ready to be cut into networks."""

import numpy as np

from grnapp.errors import InputError
from grnapp.network.annotated import AnnotatedRanking
from grnapp.network.cutoff import BY_SCORE, Cutoff, Kind
from grnapp.network.network import Network
from grnapp.ranking.support import LEGIBLE_EDGES

NO_PROBABILITIES = (
    "Only a ranking that was learned from known edges has probabilities. Cut this one by score, "
    "or by a number of edges."
)
NOTHING_KNOWN = "New edges can be told from the others only with known edges, and none were given."


class Result(AnnotatedRanking):
    def at(self, cutoff: Cutoff | None = None) -> Network:
        """The network that a cut-off keeps; with None, every edge that has any evidence."""
        cutoff = cutoff or Cutoff("edges", self.ranking.edge_count)
        if cutoff.kind == "probability" and not self.is_learned:
            raise InputError(NO_PROBABILITIES)
        edges = self.cutter.edges(cutoff)
        if cutoff.only_new:
            if self.knowledge is None:
                raise InputError(NOTHING_KNOWN)
            edges = edges[~self.knowledge.holds(edges)]
        if cutoff.only_changed:
            if self.changes is None:
                raise InputError(
                    "Only a contrast can tell which genes changed, and none was given."
                )
            edges = edges[self.changes.has_changed[self.target_numbers[edges.targets]]]
        if cutoff.least_stability:
            if "stability" not in self.columns:
                raise InputError("Measure stability before filtering by it.")
            edges = edges[self.columns["stability"](edges) >= cutoff.least_stability]
        return Network(self, cutoff, edges)

    def own_kind(self, kind: Kind) -> Kind:
        """The nearest that suits this ranking, which calls its scores probabilities if learned."""
        if kind == "supported" and not self.is_learned:
            return "edges"
        if kind not in BY_SCORE:
            return kind
        return "probability" if self.is_learned else "score"

    def edge_count(self, only_new: bool) -> int:
        """With no cut-off, and without sorting them."""
        known = self.ranking.scores_of(self.knowledge.edges) if only_new and self.knowledge else ()
        return self.ranking.edge_count - int(np.count_nonzero(known))

    @property
    def starting_cutoff(self) -> Cutoff:
        """As many edges as make a legible picture. It is no claim that they are real."""
        return Cutoff("edges", min(LEGIBLE_EDGES, len(self.genes), self.ranking.edge_count))
