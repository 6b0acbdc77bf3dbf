"""Groups of genes with many edges among them, by the Louvain method (Blondel et al. 2008)."""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel
from grnapp.network.graph import Graph

_MOST_SWEEPS = 30


def find_modules(graph: Graph) -> Ints:
    """Each gene's module, numbered from 1 by falling size; 0 for a gene with no edge.

    Directions and scores are ignored, and every module is connected.
    """
    from scipy.sparse import coo_array

    modules, nodes = np.zeros(graph.size, np.intp), graph.nodes
    if not len(nodes):
        return modules
    links = graph.undirected.matrix()
    links = (links + links.T)[nodes][:, nodes]
    labels: Ints = np.arange(len(nodes))
    random = np.random.default_rng(0)
    while True:
        size = links.shape[0]
        homes, strengths = np.arange(size), links.sum(axis=1)
        starts, neighbours = links.indptr.astype(np.intp), links.indices.astype(np.intp)
        order, scratch = random.permutation(size), np.zeros((2, size))
        _move_nodes(starts, neighbours, links.data, strengths, order, homes, *scratch)
        merged, homes = np.unique(homes, return_inverse=True)
        if len(merged) == size:
            break
        labels, links = homes[labels], links.tocoo()
        ends = homes[links.row], homes[links.col]
        links = coo_array((links.data, ends), shape=(len(merged), len(merged))).tocsr()

    # Louvain can leave a module in unconnected parts, and parting them only raises modularity.
    modules[nodes] = labels
    labels = graph[modules[graph.sources] == modules[graph.targets]].components[nodes]
    by_size = np.argsort(-np.bincount(labels), kind="stable")
    modules[nodes] = np.argsort(by_size)[labels] + 1
    return modules


@kernel
def _move_nodes(
    starts: Ints,
    neighbours: Ints,
    weights: Floats,
    strengths: Floats,
    order: Ints,
    homes: Ints,
    totals: Floats,
    shared: Floats,
) -> None:
    """Move each node i to the neighbouring module c with the greatest w(i, c) - k(i) k(c) / 2m,
    where k is the total weight of edges and m the graph's, until no node moves."""
    everything = 0.0
    for node in order:
        totals[node] = strengths[node]
        everything += strengths[node]
    for _ in range(_MOST_SWEEPS):
        moved = False
        for node in order:
            for link in range(starts[node], starts[node + 1]):
                if neighbours[link] != node:
                    shared[homes[neighbours[link]]] += weights[link]
            best, share = homes[node], strengths[node] / everything
            totals[best] -= strengths[node]
            most = shared[best] - share * totals[best]
            for link in range(starts[node], starts[node + 1]):
                home = homes[neighbours[link]]
                gain = shared[home] - share * totals[home]
                if shared[home] > 0 and gain > most + 1e-9:
                    best, most, moved = home, gain, True
                shared[home] = 0
            totals[best] += strengths[node]
            homes[node] = best
        if not moved:
            return
