"""One gene's place in a result: its edges, or why it has none."""

import difflib

import numpy as np

from grnapp.data.gene_matching import loose_name, match_genes
from grnapp.errors import InputError
from grnapp.network.annotated import AnnotatedRanking
from grnapp.network.cutoff import Cutoff
from grnapp.network.network import Network
from grnapp.ranking.ranking import Edges
from grnapp.wording import shortened, some_of


def find_gene(result: AnnotatedRanking, name: str) -> str:
    """The gene that a name or alias stands for. Otherwise an `InputError` says why it is absent."""
    if name in result.number_of:
        return name
    if found := match_genes([name], result.genes.tolist(), result.data.aliases).matched:
        return found[0]
    raise InputError(why_unknown(result, name))


def why_unknown(result: AnnotatedRanking, name: str) -> str:
    """Why a name stands for none of the result's genes."""
    data, shown = result.data, shortened(name)
    if found := match_genes([name], list(data.dropped), data.aliases).matched:
        reason = data.dropped[found[0]].rstrip(".")
        return f"{shown} is in your file, but was left out before the run: {reason}."
    if found := match_genes([name], data.genes, data.aliases).matched:
        if found[0] in data.regulators or found[0] in data.targets:
            return f"{shown} was measured, but this ranking does not list it."
        return f"{shown} was measured, but is on neither the regulator nor the target list."
    key, spellings = loose_name(name), {loose_name(gene): gene for gene in result.genes}
    close = sorted(each for each in spellings if each.startswith(key))
    close = close or difflib.get_close_matches(key, spellings, 3)
    hint = f" Similar names: {some_of(map(spellings.__getitem__, close), 10)}" if close else ""
    return f"There is no gene called {shown} in this data.{hint}"


def edges_from(result: AnnotatedRanking, gene: str) -> Edges:
    """All edges with any evidence from a gene to its targets, best first."""
    ranking = result.ranking
    if (row := result.number_of[gene]) >= len(ranking.regulators):
        return result.cutter.best(0)
    columns = _best_first(ranking.scores[row])
    return Edges(np.full_like(columns, row), columns)


def edges_into(result: AnnotatedRanking, gene: str) -> Edges:
    """The same from its regulators."""
    ranking = result.ranking
    if gene not in ranking.targets:
        return result.cutter.best(0)
    column = ranking.targets.index(gene)
    rows = _best_first(ranking.scores[:, column])
    return Edges(rows, np.full_like(rows, column))


def known_edges_of(result: AnnotatedRanking, gene: str) -> Edges:
    """From the gene and into it, with or without evidence, best first."""
    edges = result.knowledge.edges if result.knowledge else result.cutter.best(0)
    return _touching(result, edges, gene)


def busiest_regulator(network: Network) -> str:
    return str(network.result.genes[np.argmax(network.graph.degrees("out"))])


def kept_edges_of(network: Network, gene: str) -> Edges:
    """From the gene and into it, best first."""
    return _touching(network.result, network.edges, gene)


def kept_and_next(network: Network, edges: Edges, beyond: int) -> Edges:
    """Of edges that run best first, those in the network and about `beyond` more."""
    kept = network.holds(edges)
    return edges[kept | (np.arange(len(edges)) < kept.sum() + beyond)]


def edge_between(result: AnnotatedRanking, regulator: str, target: str) -> Edges:
    row, column = result.number_of[regulator], result.ranking.targets.index(target)
    return Edges(np.array([row]), np.array([column]))


def entry_rank(result: AnnotatedRanking, gene: str) -> int | None:
    """How many of the best edges are sure to include the gene; None if no number does."""
    ranking, both = result.ranking, (edges_from(result, gene), edges_into(result, gene))
    best = max(ranking.scores_of(edges[:1]).max(initial=0) for edges in both)
    return ranking.edge_count - int(ranking.sorted_scores.searchsorted(best)) if best else None


def why_absent(network: Network, gene: str) -> str:
    """Why a gene of the result has no edge in this network; empty if it has one."""
    if network.result.number_of[gene] in network.graph.nodes:
        return ""
    if (wider := cutoff_with(network, gene)) is None:
        return f"{gene} has no edge at any cut-off: the method found no evidence for one."
    if network.result.number_of[gene] in network.unfiltered.graph.nodes:
        wanted = ["new"] * network.cutoff.only_new
        wanted += ["into a gene that changed"] * network.cutoff.only_changed
        wanted += ["stable enough for the filter"] * bool(network.cutoff.least_stability)
        return f"{gene} has edges at this cut-off, but none is {' and '.join(wanted)}."
    among = (
        f"{wider.value:,} best supported" if wider.kind == "supported" else f"best {wider.value:,}"
    )
    return f"{gene} has no edge at this cut-off. Its best edge is among the {among}."


def cutoff_with(network: Network, gene: str) -> Cutoff | None:
    """The nearest cut-off that gives an absent gene an edge. It has no filter."""
    if network.result.number_of[gene] in network.unfiltered.graph.nodes:
        return network.unfiltered.cutoff
    if network.cutoff.kind == "supported":
        edges = network.result.cutter.support.edges
        if len(places := np.flatnonzero(edges.among(_touching(network.result, edges, gene)))):
            return Cutoff("supported", int(places[0]) + 1)
    rank = entry_rank(network.result, gene)
    return Cutoff("edges", rank) if rank else None


def _touching(result: AnnotatedRanking, edges: Edges, gene: str) -> Edges:
    graph, number = result.graph(edges), result.number_of[gene]
    return edges[(graph.sources == number) | (graph.targets == number)]


def _best_first(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
