"""Runs that were made with a pack, from the command to their files."""

import io
import json
import re
import shlex
import shutil
from pathlib import Path
from zipfile import ZipFile

import networkx as nx
import pandas as pd
import pytest
from markupsafe import escape
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

import grnapp
from grnapp.cli import app
from grnapp.resources.organisms.installed import add_pack, remove_pack
from grnapp.runs import Store, recipe_for
from grnapp.runs.known import PRIOR, load_known_edges
from tests.prepare import newt
from tests.prepare.newt import ENTREZ, IDS, SYMBOLS, UNMEASURED

INFER = "infer table.csv --method pearson"
ID_OF = dict(zip(SYMBOLS, IDS, strict=True))


def command(line):
    result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(autouse=True)
def pack(tmp_path, monkeypatch):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    newt.write_table(tmp_path / "table.csv")
    return add_pack(newt.write_pack(tmp_path / "made" / "newt"))


def test_a_run_opens_whole_without_its_pack_and_its_files_keep_the_ids(pack):
    said, hashes = command(f"{INFER} --organism newt -o first.csv"), pack.hashes
    assert newt.NOTE in said
    remove_pack("newt")
    (run,) = Store().list()
    assert SYMBOLS[UNMEASURED] in load_known_edges(run, PRIOR).genes
    command(f"export {run.id} --top 40 -o all.zip")
    files = ZipFile("all.zip")

    edges, nodes = (pd.read_csv(files.open(name)) for name in ("edges.csv", "nodes.csv"))
    pd.testing.assert_frame_equal(edges, pd.read_csv("first.csv").head(40))
    for end in "regulator", "target":
        assert list(edges[f"{end}_id"]) == list(edges[end].map(ID_OF))
    assert list(nodes["gene_id"]) == list(nodes["gene"].map(ID_OF))
    assert list(nodes["description"]) == [f"newt protein {SYMBOLS.index(g)}" for g in nodes["gene"]]
    adjacencies = pd.read_csv(files.open("pyscenic_adjacencies.tsv"), sep="\t", nrows=40)
    net = pd.read_csv(files.open("decoupler_network.csv"), nrows=40)
    assert list(adjacencies["TF"]) == list(net["source"].map(ID_OF)) == list(edges["regulator_id"])
    assert list(adjacencies["target"]) == list(net["target"]) == list(edges["target_id"])
    graphs = (
        nx.read_graphml(files.open("network.graphml")),
        nx.read_gexf(files.open("network.gexf")),
        nx.cytoscape_graph(json.load(files.open("network.cyjs"))),
    )
    for graph in graphs:
        assert dict(graph.nodes(data="gene_id")) == {gene: ID_OF[gene] for gene in nodes["gene"]}
    book = CalamineWorkbook.from_filelike(io.BytesIO(files.read("network.xlsx")))
    assert (
        book.get_sheet_by_name("edges", load_merged_cells=False).to_python()[1][-1]
        == edges["target_id"][0]
    )
    report = files.read("report.html").decode()
    for fact in "NewtBase, 7", "CC0", "Eft 2020", "CC BY 4.0", "Olm 2021", hashes["edges.tsv"]:
        assert fact in report


@pytest.mark.parametrize(
    "options",
    ["", "--without names", "--without regulators", "--without prior", "--regulators own.txt"],
)
def test_the_command_repeats_a_run_without_its_pack(options, tmp_path):
    twins = ["TWIN" if number in (3, 4) else symbol for number, symbol in enumerate(SYMBOLS)]
    add_pack(newt.write_pack(tmp_path / "made" / "newt", symbols=twins, uses=IDS))
    (tmp_path / "own.txt").write_text("\n".join([*ENTREZ[5:20], "TWIN", "OLD1"]))
    command(f"{INFER} --organism newt {options} -o first.csv")
    command(f"export {Store().list()[0].id} -o all.zip")
    shutil.rmtree(tmp_path / "home")
    ZipFile("all.zip").extractall()
    lines = (tmp_path / "README.txt").read_text().splitlines()
    command(next(line for line in lines if line.startswith("grnapp infer"))[len("grnapp") :])
    assert (tmp_path / "ranking.csv").read_bytes() == (tmp_path / "first.csv").read_bytes()


def test_another_version_of_the_pack_makes_another_run(tmp_path):
    recipe, store = recipe_for("pearson"), Store()
    store.create(grnapp.load("table.csv", organism="newt"), recipe)
    assert len(store.matching(grnapp.load("table.csv", organism="newt"), recipe, 0)) == 1
    add_pack(newt.write_pack(tmp_path / "made" / "newt", edges=newt.EDGES[5:]))
    assert not store.matching(grnapp.load("table.csv", organism="newt"), recipe, 0)


def test_an_exported_table_is_scored_by_symbols_or_by_ids(tmp_path):
    command(f"{INFER} --organism newt --without prior -o edges.csv")
    found = []
    for uses in SYMBOLS, IDS:
        known = newt.write_pack(tmp_path / "known", uses=uses) / "edges.tsv"
        found.append(grnapp.evaluate("edges.csv", known).aupr)
    assert found[0] == found[1] > 0.2


def test_without_a_list_no_gene_is_called_a_regulator():
    command(f"{INFER} --cut per-target=2 --format report -o free.html")
    command(f"{INFER} --cut per-target=2 --format report --organism newt -o listed.html")
    free, listed = (
        re.sub(r"(?s)<(script|pre).*?</\1>", "", Path(name).read_text(encoding="utf-8"))
        for name in ("free.html", "listed.html")
    )
    assert set(re.findall(r"(?i)\w* regulators?\b \w*|\bregulators?\b", free)) == {
        "no regulator list"
    }
    assert "the best 2 predictors of each target" in free
    assert "the best 2 regulators of each target" in listed
    assert "predictor" not in listed.lower()
    assert f"Known edges were taken from NewtNet (Olm 2021). {escape(newt.NOTE)}" in listed


def test_no_output_replaces_a_file_of_the_pack():
    with pytest.raises(grnapp.InputError, match="one of the inputs"):
        command(f"{INFER} --organism made/newt -o made/newt/edges.tsv")
