"""Edge tables whose columns, or whose side, the data shows."""

import random
import string
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.data.gene_matching import GenePool
from grnapp.errors import InputError
from grnapp.ranking.imported import read_ranking
from grnapp.read.cells.files import Upload
from grnapp.read.edges.known import read_known_edges
from grnapp.read.edges.side import MatrixSideError

GENES = ("TP53", "MYC", "JUN", "SOX2", "GATA1", "FOS", "EGFR", "ACTB", "VIM", "TNF", "IL6", "RB1")
IDS = {gene: f"ENSG{i:011}" for i, gene in enumerate(GENES)}
EDGES = [(GENES[i % 3], target) for i, target in enumerate(GENES[3:])]
TFS, TARGETS = zip(*EDGES, strict=True)
POOL = GenePool(GENES)


def file_of(frame, index=False):
    return Upload("edges.csv", pd.DataFrame(frame).to_csv(index=index).encode())


def named(known):
    pairs = zip(known.regulators, known.targets, strict=True)
    return {(known.genes[regulator], known.genes[target]) for regulator, target in pairs}


def ids(genes):
    return [IDS[gene] for gene in genes]


LAYOUTS = {
    "numbered headings": {
        "1)regulatorId": ids(TFS),
        "2)regulatorName": [gene.title() for gene in TFS],
        "3)RegulatorGeneName": TFS,
        "4)regulatedId": ids(TARGETS),
        "5)regulatedName": TARGETS,
    },
    "a key for each pair": {"pair": map(":".join, EDGES), "first": TFS, "second": TARGETS},
    "target first": {"Target (symbol)": TARGETS, "Bound by": TFS, "source": ["ChIP"] * 9},
    "a database as source": {"source": ["ChIP"] * 9, "TF": TFS, "target": TARGETS},
}


@pytest.mark.parametrize("columns", LAYOUTS.values(), ids=LAYOUTS)
def test_the_columns_that_match_are_read(columns):
    assert named(read_known_edges(file_of(columns), POOL)) == set(EDGES)


@pytest.mark.parametrize("seed", range(15))
def test_other_columns_under_any_headings_change_nothing(seed):
    draw = random.Random(seed)
    columns = [TFS, TARGETS]
    for extra in ids(TFS), ids(TARGETS), [f"e{i}" for i in range(9)], ["ChIP"] * 9:
        columns.insert(draw.randrange(len(columns) + 1), extra)
    columns.append(np.linspace(0.9, 0.1, 9))
    file = file_of({"".join(draw.choices(string.ascii_lowercase, k=7)): c for c in columns})
    assert named(read_known_edges(file, POOL)) == set(EDGES)
    ranked = read_ranking(file, POOL).to_pandas()
    assert list(zip(ranked.regulator, ranked.target, strict=True)) == EDGES


def test_listed_regulators_settle_unfamiliar_headings():
    file = file_of({"Ziel": TARGETS, "Faktor": TFS, "Wert": [2] * 9})
    assert named(read_known_edges(file, GenePool(GENES, regulators=TFS))) == set(EDGES)


def test_unfamiliar_headings_that_seem_reversed_are_not_guessed():
    with pytest.raises(InputError, match="unclear which holds the regulators"):
        read_known_edges(file_of({"Ziel": GENES, "Faktor": GENES[:2] * 6, "Wert": 2}), POOL)


def test_either_file_can_supply_the_columns_that_meet():
    both = {
        "tf_id": ids(TFS),
        "tf_symbol": TFS,
        "target_id": ids(TARGETS),
        "target_symbol": TARGETS,
    }
    only_ids = file_of({"tf": ids(TFS), "target": ids(TARGETS)})
    for files in (file_of(both), only_ids), (only_ids, file_of(both)):
        assert grnapp.evaluate(*files, random_rankings=0).known_edges == 9


@pytest.mark.parametrize("zero", ["0E-01", "0.0e+05", "-0", "+0.00", ".0"])
def test_zero_however_it_is_written(zero):
    text = f"regulator,target,weight\nA,B,1.0E+00\nA,C,{zero}\nB,C,5E-01\n"
    assert named(read_known_edges(Upload("edges.csv", text.encode()))) == {("A", "B"), ("B", "C")}


def square(edges):
    matrix = pd.DataFrame(0, GENES, GENES)
    for regulator, target in edges:
        matrix.loc[regulator, target] = 1
    return matrix


def test_a_square_matrix_has_regulators_on_the_side_with_fewer_genes_in_use():
    for matrix, side in (square(EDGES), "rows"), (square(EDGES).T, "columns"):
        known = read_known_edges(file_of(matrix, index=True))
        assert (named(known), known.regulators_in) == (set(EDGES), side)


def test_an_even_matrix_needs_the_regulators_or_an_answer():
    file, edges = file_of(square(EDGES[:3]).T, index=True), set(EDGES[:3])
    with pytest.raises(MatrixSideError, match="`regulators_in`"):
        read_known_edges(file, POOL)
    with pytest.raises(MatrixSideError, match="`ranking_regulators_in`"):
        grnapp.evaluate(file, file_of(EDGES))
    assert named(read_known_edges(file, regulators_in="columns")) == edges
    assert named(read_known_edges(file, GenePool(GENES, regulators=TFS))) == edges


def test_a_symmetric_matrix_needs_no_answer():
    assert len(read_known_edges(square(EDGES) + square(EDGES).T)) == 18


def expression_tables(samples):
    values = np.random.default_rng(0).lognormal(3, 1, (12, len(samples))).round(2)
    table = pd.DataFrame(values, GENES, samples)
    yield file_of(table, index=True)
    yield file_of(table.T, index=True)
    yield file_of(table.T)
    yield file_of(table.set_index([ids(GENES), list(GENES)]), index=True)
    yield file_of(table.rename_axis("gene").reset_index().melt("gene"))


@pytest.mark.parametrize("read", [read_known_edges, read_ranking])
@pytest.mark.parametrize(
    ("samples", "pool"), [([f"ctrl_{i}" for i in range(12)], None), (list("abcdef"), POOL)]
)
def test_an_expression_table_is_refused(read, samples, pool):
    for file in expression_tables(samples):
        with pytest.raises(InputError, match="looks like an expression table"):
            read(file, pool)


def test_known_edges_give_away_an_expression_table_that_is_to_be_scored():
    with pytest.raises(InputError, match="looks like an expression table"):
        grnapp.evaluate(next(expression_tables(list("abcdef"))), file_of(EDGES))


def test_scores_between_two_sets_of_genes_are_no_expression_table():
    scores = pd.DataFrame(np.random.default_rng(0).random((3, 9)), GENES[:3], GENES[3:])
    for pool in None, POOL:
        assert read_ranking(scores, pool).edge_count == 27


def test_edges_among_the_objects_of_an_r_file():
    known = read_known_edges(Path(__file__).parent / "r_files/workspace.RData", POOL)
    assert named(known) == {("TP53", "JUN"), ("MYC", "FOS")}


def test_two_columns_under_foreign_headings_are_not_silently_reversed():
    genes = [f"gene{i}" for i in range(20)]
    file = file_of({"cible": genes[2:], "facteur": genes[:2] * 9})
    with pytest.raises(InputError, match="'cible' has far more different genes than 'facteur'"):
        read_known_edges(file, GenePool(tuple(genes)))
