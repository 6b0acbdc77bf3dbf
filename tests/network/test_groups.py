"""What the Genes page lists: regulons, modules and one gene's edges."""

import pytest

import grnapp
from grnapp.network.genes import busiest_regulator, edges_from, kept_and_next, kept_edges_of
from grnapp.network.groups import module_leaders, module_table, regulon_table
from grnapp.resources.simulator import simulate


@pytest.fixture(scope="module")
def network():
    made = simulate(40, 60)
    data = grnapp.load(made.expression, regulators=made.regulators)
    return grnapp.check(data, method="pearson").cut(30)


def test_regulons_and_modules_agree_with_the_edges(network):
    edges = network.edge_table()
    targets = edges.groupby("regulator")["target"].agg(", ".join)
    assert regulon_table(network).set_index("regulator")["regulon"].to_dict() == targets.to_dict()
    modules = module_table(network)
    assert modules["size"].sum() == len({*edges["regulator"], *edges["target"]})
    for number, genes in zip(modules["module"], modules["genes"].str.split(", "), strict=True):
        assert set(module_leaders(network)[number]) == set(genes) & set(targets.index)


def test_one_genes_edges(network):
    edges, gene = network.edge_table(), busiest_regulator(network)
    sizes = edges["regulator"].value_counts()
    assert sizes[gene] == sizes.max()
    assert len(kept_edges_of(network, gene)) == sizes[gene] + (edges["target"] == gene).sum()
    listed = kept_and_next(network, edges_from(network.result, gene), 2)
    assert network.holds(listed).tolist() == [True] * sizes[gene] + [False] * 2
