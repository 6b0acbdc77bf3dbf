import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from grnapp.network.layout.arranging import Layout


def read_cytoscape(path):
    document = json.loads(path.read_bytes(), parse_constant=pytest.fail)
    graph = nx.cytoscape_graph(document)
    for node in document["elements"]["nodes"]:
        graph.nodes[node["data"]["id"]].update(node["position"])
    return graph


READERS = {"n.graphml": nx.read_graphml, "n.gexf": nx.read_gexf, "n.cyjs": read_cytoscape}


@pytest.mark.parametrize("name", READERS)
def test_edges_keep_their_types_and_leave_out_missing_values(name, network, written):
    graph, wanted = READERS[name](written(name)), network.edge_table()
    assert graph.is_directed()
    assert graph.number_of_edges() == len(wanted)
    types = {"score": float, "rank": int, "rank_sparse": int, "stability": float, "odd <&>": bool}
    for edge in wanted.to_dict("records"):
        found = graph.edges[edge["regulator"], edge["target"]]
        assert found["interaction"] in ("rises_together", "rises_oppositely", "regulates")
        for column, kind in types.items():
            if pd.isna(edge[column]):
                assert column not in found
            else:
                assert type(found[column]) is kind
                assert np.float32(found[column]) == np.float32(edge[column])


@pytest.mark.parametrize(("name", "down"), [("n.graphml", -1), ("n.gexf", -1), ("n.cyjs", 1)])
def test_genes_stand_where_they_stood_on_screen(name, down, network, written):
    genes = network.result.genes
    points = np.arange(2.0 * len(genes)).reshape(-1, 2) * 10
    graph = READERS[name](written(name, shown=Layout(points, np.full(len(genes), -1))))
    for gene, (x, y) in zip(genes, points, strict=True):
        node = graph.nodes[gene]
        place = node["viz"]["position"] if "viz" in node else node
        assert (place["x"], place["y"]) == (x, down * y)
