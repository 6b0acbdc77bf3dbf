import csv
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from grnapp import save
from grnapp.export import edges
from grnapp.ranking.imported import read_ranking
from grnapp.read.edges.known import read_known_edges

ENDS = ["regulator", "target"]


def read(path, **options):
    names = dict.fromkeys([*ENDS, "gene", "TF", "source", 0, 1], str)
    names = {key: str for key in names if isinstance(key, int) == ("header" in options)}
    delimiter = "," if ".csv" in path.name else "\t"
    return pd.read_csv(
        path, sep=delimiter, dtype=names, keep_default_na=False, na_values=[""], **options
    )


def unguarded(names):
    return [re.sub(r"^'(?='*[=+@-])", "", name) for name in names]


def pairs(table):
    return list(zip(table.iloc[:, 0], table.iloc[:, 1], strict=True))


@pytest.mark.parametrize("name", ["e.csv", "e.tsv", "e.txt", "e.csv.gz"])
def test_an_edge_table_holds_every_column_with_order_and_ties(name, network, written):
    found, wanted = read(written(name)), network.edge_table()
    assert list(found) == list(wanted)
    assert list(found)[:4] == ["regulator", "target", "score", "rank"]
    for end in ENDS:
        assert unguarded(found[end]) == list(wanted[end])
    assert list(found["score"].rank(method="min", ascending=False)) == list(wanted["rank"])
    assert list(found["sign"]) == list(wanted["sign"])
    for column in "score", "rank", "rank_sparse", "stability", "odd <&>":
        np.testing.assert_array_equal(found[column].astype("f4"), wanted[column].astype("f4"))
    assert found["rank_sparse"].isna().any()


def test_short_and_long_tables_are_written_alike(network, written, monkeypatch):
    known = read_known_edges(pd.DataFrame({"regulator": ["a,b"] * 2, "target": ["e0", "MARCH1"]}))
    words = {"verdict": lambda part: np.array(["=a", None, "b"], object)[part.targets % 3]}
    network = replace(network.result, known=known, columns=network.result.columns | words).at()
    short = read(written("short.csv", network=network))
    monkeypatch.setattr(edges, "MOST_SHORT", 0)
    pd.testing.assert_frame_equal(read(written("long.csv", network=network)), short, atol=1e-6)
    assert short["known"].sum() == 2


@pytest.mark.parametrize("format", ["csv", "nodes", "matrix"])
def test_no_cell_is_a_formula(format, written):
    with written("t.csv", format).open(encoding="utf-8", newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert {"'=1+1", "'-x", "'@SUM(A1)", "'+y", "''=z", "it's"} <= cells
    assert not [cell for cell in cells if re.match(r"[=+@]|-\D", cell) and not cell[1].isdigit()]


def test_a_workbook_has_exact_names_and_typed_cells(network, written):
    book = CalamineWorkbook.from_path(written("n.xlsx"))
    header, *rows = book.get_sheet_by_name("edges", load_merged_cells=False).to_python()
    found, wanted = pd.DataFrame(rows, columns=header), network.edge_table()
    assert header == list(wanted)
    assert pairs(found) == pairs(wanted)
    assert list(found["score"].astype("f4")) == list(wanted["score"])
    assert list(found["odd <&>"]) == list(wanted["odd <&>"])
    assert list(found["rank_sparse"] == "") == list(wanted["rank_sparse"].isna())
    genes = [
        row[0] for row in book.get_sheet_by_name("nodes", load_merged_cells=False).to_python()[1:]
    ]
    assert genes == list(network.node_table()["gene"])


def test_the_node_table_agrees_with_the_edge_table(written):
    nodes, links = read(written("n.tsv", "nodes")).set_index("gene"), read(written("e.tsv"))
    assert nodes["in_degree"].to_dict() == links["target"].value_counts().to_dict()
    assert set(nodes.index[nodes["role"] == "regulator"]) == set(links["regulator"])
    assert nodes["module"].min() == 1


def test_the_matrix_holds_every_score(network, written):
    found = read(written("m.tsv", "matrix")).set_index("regulator")
    ranking = network.result.ranking
    assert unguarded(found.index) == list(ranking.regulators)
    assert unguarded(found.columns) == list(ranking.targets)
    np.testing.assert_array_equal(found.to_numpy("f4"), ranking.scores)


def test_dream_has_no_header_and_confidences_up_to_one(network, written):
    found = read(written("d.txt", "dream"), header=None, quoting=csv.QUOTE_NONE)
    assert pairs(found) == pairs(network.edge_table())
    assert 0 < found[2].min() < found[2].max() <= 1
    assert list(found[2].rank(method="min", ascending=False)) == list(network.edge_table()["rank"])


def test_pyscenic_and_decoupler_get_their_headings_and_exact_names(network, written):
    wanted = network.edge_table()
    adjacencies, net = read(written("a.tsv", "pyscenic")), read(written("d.csv", "decoupler"))
    assert list(adjacencies) == ["TF", "target", "importance"]
    assert list(net) == ["source", "target", "weight"]
    assert pairs(adjacencies) == pairs(net) == pairs(wanted)
    assert list(net["weight"].abs()) == list(adjacencies["importance"])
    assert list(net["weight"] < 0) == list(wanted["sign"] == "oppositely")
    assert (net["weight"] < 0).any()


def test_sif_and_gmt_hold_the_edges(network, written):
    def rows(name):
        return [line.split("\t") for line in written(name).read_text("utf-8").splitlines()]

    wanted = network.edge_table()
    verbs = {"together": "rises_together", "oppositely": "rises_oppositely", "unclear": "regulates"}
    assert rows("n.sif") == [[e.regulator, verbs[e.sign], e.target] for e in wanted.itertuples()]
    found = [(name, target) for name, _, *targets in rows("r.gmt") for target in targets]
    assert sorted(found) == sorted(pairs(wanted))


GUARDED = ("=1+1", "-x", "'=z", "@a", "b")


@pytest.mark.parametrize("format", ["csv", "matrix"])
@pytest.mark.parametrize("genes", [("a,b", 'say "hi"', "two words", "it's", "遺伝子"), GUARDED])
def test_our_reader_gets_the_ranking_back(genes, format, result_of, tmp_path):
    ranking = result_of(genes).ranking
    save(ranking, tmp_path / "r.csv", format=format)
    found, wanted = (each.to_pandas() for each in (read_ranking(tmp_path / "r.csv"), ranking))
    assert dict(zip(pairs(found), found["rank"], strict=True)) == dict(
        zip(pairs(wanted), wanted["rank"], strict=True)
    )
