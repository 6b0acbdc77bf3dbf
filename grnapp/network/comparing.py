"""Sets rankings side by side. They are matched by gene name, so their genes may differ."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from grnapp.arrays import Floats
from grnapp.data.gene_matching import sole_genes
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.network.annotated import AnnotatedRanking, places
from grnapp.network.network import Network
from grnapp.ranking.imported import ImportedRanking
from grnapp.ranking.ranking import Edges, Ranking

if TYPE_CHECKING:
    import pandas as pd


def located(edges: Edges, ranking: Ranking, other: Ranking, *, reverse: bool = False) -> Edges:
    """The same pairs, or their reverses, in another ranking; -1 for a gene that it lacks."""
    ends = [(ranking.regulators, edges.regulators), (ranking.targets, edges.targets)]
    (sources, rows), (targets, columns) = ends[::-1] if reverse else ends
    return Edges(places(sources, other.regulators)[rows], places(targets, other.targets)[columns])


def ranks_in(other: Ranking, edges: Edges) -> Floats:
    """The ranks of `located` edges: NaN where the ranking lacks the pair, or evidence for it."""
    has = (edges.regulators >= 0) & (edges.targets >= 0) & (other.scores_of(edges) > 0)
    return np.where(has, other.ranks_of(edges), np.nan)


def rank_against_rank(result: AnnotatedRanking, other: Ranking, count: int) -> pd.DataFrame:
    """The best `count` edges, with `other_rank` beside `rank`."""
    import pandas as pd

    edges = result.cutter.best(count)
    graph = result.graph(edges)
    return pd.DataFrame(
        {
            "regulator": result.genes[graph.sources],
            "target": result.genes[graph.targets],
            "rank": result.ranking.ranks_of(edges),
            "other_rank": ranks_in(other, located(edges, result.ranking, other)),
            "known": result.is_known(edges),
            **result.status_column(edges),
        }
    )


def agreement(networks: Sequence[Network]) -> Floats:
    """For each two networks, the edges in both as a share of the larger one's."""
    genes = dict.fromkeys(gene for network in networks for gene in network.result.genes)
    codes = []
    for network in networks:
        numbers = places(network.result.genes, genes)
        codes.append(numbers[network.graph.sources] * len(genes) + numbers[network.graph.targets])
    shares = np.eye(len(codes))
    for i, j in zip(*np.triu_indices(len(codes), 1), strict=True):
        both = len(np.intersect1d(codes[i], codes[j], assume_unique=True))
        shares[i, j] = shares[j, i] = both / max(len(codes[i]), len(codes[j]), 1)
    return shares


def margins(network: Network) -> pd.DataFrame:
    """Each edge whose reverse could be ranked, and by how much it outscores that reverse."""
    import pandas as pd

    result, ranking = network.result, network.result.ranking
    reverse = located(network.edges, ranking, ranking, reverse=True)
    both = (reverse.regulators >= 0) & (reverse.targets >= 0)
    edges, reverse, graph = network.edges[both], reverse[both], network.graph[both]
    return pd.DataFrame(
        {
            "regulator": result.genes[graph.sources],
            "target": result.genes[graph.targets],
            "score": ranking.scores_of(edges),
            "reverse_score": ranking.scores_of(reverse),
            "margin": ranking.scores_of(edges) - ranking.scores_of(reverse),
            "rank": ranking.ranks_of(edges),
            "reverse_rank": ranks_in(ranking, reverse),
            **result.status_column(edges),
        }
    )


def aligned(ranking: Ranking, like: Ranking) -> Ranking:
    """A ranking over another's regulators and targets, with no evidence for pairs that it lacks."""
    if (ranking.regulators, ranking.targets) == (like.regulators, like.targets):
        return ranking
    rows = places(like.regulators, ranking.regulators)
    columns = places(like.targets, ranking.targets)
    scores = ranking.scores[np.ix_(rows, columns)]
    scores[rows < 0] = scores[:, columns < 0] = 0
    names = like.regulators, like.targets
    return Ranking(scores, *names, ranking.method, ranking.directed, provenance=ranking.provenance)


def measured_names(names: Sequence[str], data: PreparedData) -> dict[str, str]:
    """The measured gene that each name stands for, if any."""
    return sole_genes(names, data.genes, data.aliases)


def named_as_in(ranking: ImportedRanking, data: PreparedData) -> ImportedRanking:
    """An imported ranking with its genes named as in the data, which it must have some of."""
    genes = list(dict.fromkeys(ranking.regulators + ranking.targets))
    matched = measured_names(genes, data)
    if not matched:
        raise InputError(
            f"{ranking.method} names none of this run's genes. It has genes such as "
            f"{', '.join(genes[:3])}; the run has {', '.join(data.genes[:3])}."
        )
    # Where the file has two names for one gene, the second stays apart under its own.
    taken, names = set(genes), {}
    for gene, name in matched.items():
        if name not in taken:
            names[gene] = name
            taken.add(name)
    missing = len(genes) - len(matched)
    note = f"{missing:,} of its {len(genes):,} genes are not in this run's data, and get no signs."
    return replace(
        ranking,
        regulators=tuple(names.get(gene, gene) for gene in ranking.regulators),
        targets=tuple(names.get(gene, gene) for gene in ranking.targets),
        notes=(*ranking.notes, note) if missing else ranking.notes,
    )
