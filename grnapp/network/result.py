"""A ranking that is ready to be cut into networks."""

from grnapp.errors import InputError
from grnapp.network.annotated import AnnotatedRanking
from grnapp.network.cutoff import Cutoff
from grnapp.network.network import Network

_LEGIBLE_EDGES = 300


class Result(AnnotatedRanking):
    def at(self, cutoff: Cutoff | None = None) -> Network:
        """The network that a cut-off keeps; with None, every edge that has any evidence."""
        cutoff = cutoff or Cutoff("edges", self.ranking.edge_count)
        edges = self.cutter.edges(cutoff)
        if cutoff.least_stability:
            if "stability" not in self.columns:
                raise InputError("Measure stability before filtering by it.")
            edges = edges[self.columns["stability"](edges) >= cutoff.least_stability]
        return Network(self, cutoff, edges)

    @property
    def starting_cutoff(self) -> Cutoff:
        """As many edges as make a legible picture. It is no claim that they are real."""
        return Cutoff("edges", min(_LEGIBLE_EDGES, len(self.genes), self.ranking.edge_count))
