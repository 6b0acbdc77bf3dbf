"""A result at one cut-off: its edges, genes and modules."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from grnapp.arrays import Bools, Ints
from grnapp.engine.threads import serial_blas
from grnapp.network.annotated import AnnotatedRanking
from grnapp.network.cutoff import UNEVEN, Cutoff, Ties
from grnapp.network.graph import Graph
from grnapp.ranking.ranking import Edges

if TYPE_CHECKING:
    import pandas as pd

    from grnapp.network.functions import Functions
    from grnapp.network.layout.arranging import Layout

DRAWING_LIMIT = 2000
"""The most edges in a picture."""


@dataclass(frozen=True)
class Recovered:
    found: int
    judged: int
    """The network's edges that the known edges can call right or wrong."""
    known: int
    pairs: int

    @property
    def precision(self) -> float:
        return self.found / self.judged if self.judged else np.nan

    @property
    def recall(self) -> float:
        return self.found / self.known

    @property
    def false_positive_rate(self) -> float:
        return (self.judged - self.found) / max(self.pairs - self.known, 1)


@dataclass(frozen=True, eq=False)
class Network:
    """Made by `Result.at`. Each part is computed when it is first asked for."""

    result: AnnotatedRanking
    cutoff: Cutoff
    edges: Edges
    whole: Network | None = None
    """The network of which this is a neighbourhood, and whose modules it keeps."""

    def __len__(self) -> int:
        return len(self.edges)

    @property
    def is_top(self) -> bool:
        """Whether no edge that it leaves out is better than one that it keeps."""
        is_filtered = self.cutoff.kind in UNEVEN or self.cutoff != self.cutoff.unfiltered
        return self.whole is None and not is_filtered

    @property
    def unfiltered(self) -> Network:
        """With the edges that the filters hide."""
        if (cutoff := self.cutoff.unfiltered) == self.cutoff:
            return self
        return Network(self.result, cutoff, self.result.cutter.edges(cutoff))

    @cached_property
    def graph(self) -> Graph:
        return self.result.graph(self.edges)

    @cached_property
    def ties(self) -> Ties | None:
        return self.result.cutter.ties(self.cutoff)

    @property
    def cutoff_in_words(self) -> str:
        return self.result.data.worded(str(self.cutoff))

    @cached_property
    def counts(self) -> dict[str, int]:
        return {
            "edges": len(self),
            "genes": len(self.graph.nodes),
            "regulators": int(np.count_nonzero(self.graph.degrees("out"))),
            "components": self.graph.component_count,
        }

    @cached_property
    def modules(self) -> Ints:
        """The module of each of the result's genes, from 1; 0 for a gene with no edge."""
        from grnapp.network.modules import find_modules

        return find_modules(self.graph) if self.whole is None else self.whole.modules

    @cached_property
    def functions(self) -> Functions | None:
        """What the regulons and modules are enriched for; None without gene sets."""
        from grnapp.network.groups import functions_of

        return functions_of(self) if self.whole is None else self.whole.functions

    def holds(self, edges: Edges) -> Bools:
        """Which of some edges of the ranking are in this network."""
        return edges.among(self.edges)

    def recovery(self) -> Recovered | None:
        """How the network fares against the known edges, counted as `evaluate` counts them.

        None without them, and for a network from which known edges were left out.
        """
        overlap = self.result.overlap
        if overlap is None or self.cutoff.only_new:
            return None
        return Recovered(
            found=int(self.result.is_known(self.edges).sum()),
            judged=int(overlap.can_judge(self.edges).sum()),
            known=len(overlap.regulators),
            pairs=overlap.judged_pairs,
        )

    def around(self, genes: Iterable[str], steps: int = 1) -> Network:
        """The edges among some genes and those within `steps` of them."""
        numbers = np.array([self.result.number_of[gene] for gene in genes], np.intp)
        return Network(self.result, self.cutoff, self.edges[self.graph.near(numbers, steps)], self)

    def layout(self, earlier: Layout | None = None) -> Layout:
        """Places for the genes of the drawn edges. Those of an `earlier` layout do not move."""
        from grnapp.network.layout.arranging import arrange

        with serial_blas():
            return arrange(self.graph[:DRAWING_LIMIT], self.modules, earlier)

    def edge_table(self, part: slice = slice(None)) -> pd.DataFrame:
        """The columns of `AnnotatedRanking.table`, best first. Take a long table in parts."""
        return self.result.table(self.edges[part])

    def known_table(self) -> pd.DataFrame:
        """Every known edge, best first, and whether this network has `kept` it."""
        knowledge = self.result.knowledge
        edges = knowledge.edges if knowledge else self.edges[:0]
        return self.result.table(edges).assign(kept=self.holds(edges))

    def node_table(self, layout: Layout | None = None) -> pd.DataFrame:
        """A row for each gene with an edge, regulators of most targets first.

        A gene's role is "regulator" if it has a target. A neighbourhood's genes are described by
        the whole network. A layout adds `x` and `y`, with y running down the screen; genes beyond
        the drawing limit stand in rows under the others.
        """
        import pandas as pd

        whole = self if self.whole is None else self.whole
        graph, nodes = whole.graph, self.graph.nodes
        out, into = graph.degrees("out"), graph.degrees("in")
        nodes = nodes[np.lexsort((-into[nodes], -out[nodes]))]
        table = pd.DataFrame(
            {
                "gene": self.result.genes[nodes],
                "role": np.where(out[nodes] > 0, "regulator", "target"),
                "out_degree": out[nodes],
                "in_degree": into[nodes],
                "degree": graph.degrees("undirected")[nodes],
                "centrality": graph.centrality()[nodes],
                "module": self.modules[nodes],
            }
        )
        if knowledge := self.result.knowledge:
            table["new_targets"] = graph[~knowledge.holds(whole.edges)].degrees("out")[nodes]
        if changes := self.result.changes:
            table = table.assign(**changes.columns(nodes))
        if functions := self.functions:
            table["function"] = [functions.name_of(gene) for gene in table["gene"]]
            table["module_function"] = table["module"].map(cache(functions.name_of)).astype(object)
        if (data := self.result.data).ids:
            table["gene_id"] = data.ids_of(table["gene"])
        if data.descriptions:
            table["description"] = [data.descriptions.get(gene, "") for gene in table["gene"]]
        if layout is not None:
            table["x"], table["y"] = layout.points_of(nodes, self.modules[nodes]).T
        return table

    def regulons(self) -> dict[str, list[str]]:
        """Each regulator's targets, best first; the largest regulon comes first."""
        return self._groups(self.graph.sources, self.graph.targets, self.result.genes)

    def module_genes(self) -> dict[int, list[str]]:
        """Each module's genes, the best connected first."""
        nodes = self.graph.nodes
        nodes = nodes[np.argsort(-self.graph.degrees("undirected")[nodes], kind="stable")]
        return self._groups(self.modules[nodes], nodes, np.arange(self.graph.size + 1))

    def _groups(self, keys: Ints, genes: Ints, labels: np.ndarray) -> dict[Any, list[str]]:
        distinct, sizes = np.unique(keys, return_counts=True)
        names = self.result.genes[genes[np.argsort(keys, kind="stable")]]
        groups, titles = np.split(names, np.cumsum(sizes)[:-1]), labels[distinct].tolist()
        return {titles[i]: groups[i].tolist() for i in np.argsort(-sizes, kind="stable")}
