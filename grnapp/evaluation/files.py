"""A ranking and known edges from files, each read in the light of the other."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from grnapp.data.gene_matching import GenePool
from grnapp.data.known_edges import KnownEdges, RegulatorsIn
from grnapp.ranking.imported import read_ranking
from grnapp.ranking.ranking import Ranking
from grnapp.read.edges.known import read_known_edges
from grnapp.read.edges.side import MatrixSideError

if TYPE_CHECKING:
    from grnapp.read.edges.table import EdgeSource


def read_both(
    ranking: Ranking | EdgeSource,
    known: KnownEdges | EdgeSource,
    aliases: Mapping[str, str],
    ranking_side: RegulatorsIn | None,
    known_side: RegulatorsIn | None,
) -> tuple[Ranking, KnownEdges]:
    def ranked(pool: GenePool | None = None) -> Ranking:
        if isinstance(ranking, Ranking):
            return ranking
        try:
            return read_ranking(ranking, pool, regulators_in=ranking_side)
        except MatrixSideError as error:
            error.remedied('Say "rows" or "columns"', "ranking_regulators_in")
            raise

    def against(read: Ranking) -> tuple[KnownEdges, bool]:
        """The known edges, and whether they share a regulator and a target with the ranking."""
        genes = tuple(dict.fromkeys(read.regulators + read.targets))
        pool, edges = GenePool(genes, aliases, read.regulators), known
        if not isinstance(edges, KnownEdges):
            edges = read_known_edges(edges, pool, regulators_in=known_side)
        found = pool.find(edges.genes)
        ends = (edges.regulators, set(read.regulators)), (edges.targets, set(read.targets))
        return edges, all(any(found.get(edges.genes[i]) in its for i in end) for end, its in ends)

    first = ranked()
    edges, do_meet = against(first)
    if do_meet:
        return first, edges
    # The ranking may have other columns, which name the genes as the known edges do.
    second = ranked(GenePool(edges.genes))
    return second, against(second)[0]
