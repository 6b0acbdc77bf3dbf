import re

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

import grnapp
from grnapp.activities.targets import INFERRED_TARGETS
from grnapp.cli import app
from grnapp.prepare.inputs import option_of
from grnapp.resources.examples import EXAMPLES
from grnapp.resources.organisms.installed import add_pack
from grnapp.runs import Store
from tests.prepare import newt

RNASEQ = EXAMPLES["rnaseq"]
FILES = {"sample_sheet": RNASEQ.sample_sheet, "prior": RNASEQ.known_edges}
OPTIONS = "--sample-sheet", RNASEQ.sample_sheet, "--prior", RNASEQ.known_edges
BY = "condition=treated,control"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def command(*arguments):
    outcome = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


def table_in(file):
    if not file.endswith("xlsx"):
        return pd.read_csv(file)
    sheet = CalamineWorkbook.from_path(file).get_sheet_by_index(0, load_merged_cells=False)
    header, *rows = sheet.to_python()
    return pd.DataFrame(rows, columns=header)


def same(file, table):
    read = table_in(file)
    assert list(read.columns) == list(table.columns)
    assert list(read["regulator"]) == list(table["regulator"])
    assert read[["activity", "fdr"]].to_numpy() == pytest.approx(
        table[["activity", "fdr"]].to_numpy(), rel=1e-5
    )


@pytest.mark.parametrize(("out", "by"), [("a.csv", BY), ("a.csv.gz", None), ("a.xlsx", "batch")])
def test_the_command_and_python_give_one_table(out, by):
    said = command("activity", RNASEQ.expression, *OPTIONS, "-o", out, *["--by", by] * bool(by))
    same(out, grnapp.activity(RNASEQ.expression, **FILES, by=by))
    assert "network" not in said


def test_a_saved_run_gives_known_inferred_or_both_targets():
    lists = "--regulators", RNASEQ.regulators
    command("infer", RNASEQ.expression, *OPTIONS, *lists, "--method", "pearson", "-o", "e.csv")
    [run] = Store().list()
    command("activity", "--run", run.id, "--by", BY, "-o", "known.csv")
    direct = grnapp.activity(RNASEQ.expression, **FILES, regulators=RNASEQ.regulators, by=BY)
    same("known.csv", direct)
    said = command("activity", "--run", run.id, "--by", BY, "--use", "both", "-o", "both.csv")
    same("both.csv", grnapp.activity(run=run.id, by=BY, use="both"))
    assert "New targets" in said
    assert pd.read_csv("both.csv")["new_targets"].notna().any()
    command("activity", RNASEQ.expression, "--run", run.id, "--use", "inferred", "-o", "i.csv")
    assert pd.read_csv("i.csv")["targets"].max() == INFERRED_TARGETS


def test_new_targets_are_told_from_known_ones_and_signed_by_them():
    edges = pd.read_csv(RNASEQ.known_edges, sep="\t")
    data = grnapp.load(RNASEQ.expression, regulators=RNASEQ.regulators, prior=edges[::2])
    analysis = grnapp.check(data, method="pearson")
    assert analysis.activities.uses == ["known", "both", "inferred"]
    truth = {(regulator, target): sign for regulator, target, sign in edges.to_numpy()}
    given = set(list(truth)[::2])
    for use in "both", "inferred":
        regulons, agreements = analysis.activities.activity(use).regulons, []
        for row, regulator in enumerate(regulons.regulators):
            for target, weight, is_new in zip(*regulons.edges_of(row), strict=True):
                pair = regulator, regulons.genes[target]
                assert is_new == (pair not in given)
                if is_new and pair in truth:
                    agreements.append(np.sign(weight) == truth[pair])
        assert len(agreements) > 20
        assert np.mean(agreements) > 0.9


def test_a_runs_known_targets_are_the_prior_however_it_is_asked():
    edges = pd.read_csv(RNASEQ.known_edges, sep="\t")
    edges[::2].to_csv("prior.csv", index=False)
    files = "--prior", "prior.csv", "--known", RNASEQ.known_edges
    command("infer", RNASEQ.expression, *files, "--method", "pearson", "-o", "e.csv")
    [run] = Store().list()
    command("activity", "--run", run.id, "-o", "a.csv")
    same("a.csv", grnapp.activity(RNASEQ.expression, prior="prior.csv"))
    relearned = grnapp.Analysis.of_run(run).learn(edges[1::2])
    assert grnapp.activity(relearned).equals(grnapp.activity(RNASEQ.expression, prior=edges[1::2]))


def test_without_a_list_or_edges_no_gene_is_called_a_regulator():
    analysis = grnapp.check(EXAMPLES["small"].expression, method="pearson")
    with pytest.raises(grnapp.InputError, match="list of regulators"):
        grnapp.activity(analysis)


def test_a_pack_serves_a_table_results_and_a_list_by_their_ids(tmp_path):
    add_pack(newt.write_pack(tmp_path / "newt"))
    found = grnapp.activity(newt.write_table(tmp_path / "t.csv"), organism="newt")
    assert set(found["regulator"]) <= set(newt.SYMBOLS[:12])
    edges = pd.DataFrame(newt.EDGES, columns=["regulator", "target", "sign"])
    own = edges[edges["regulator"] == edges["regulator"].mode()[0]]
    name, folds = newt.SYMBOLS[own["regulator"].iloc[0]], np.zeros(60)
    folds[own["target"]] = 2.5 * own["sign"]
    results = pd.DataFrame({"gene": newt.IDS, "logFC": folds})
    for source in results, [newt.ENTREZ[target] for target in own["target"]]:
        first = grnapp.activity(source, organism="newt").iloc[0]
        assert first["regulator"] == name
        assert set(first["known_targets"].split(", ")) <= {newt.SYMBOLS[t] for t in own["target"]}


def with_pack(tmp_path, table=None, edges=newt.EDGES, **options):
    pack = newt.write_pack(tmp_path / "newt", edges=edges)
    table = newt.table() if table is None else table
    return grnapp.activity(table, genes_in="columns", organism=pack, **options)


@pytest.mark.parametrize("by", [None, "arm"])
def test_the_table_keeps_its_own_ids(tmp_path, by):
    sheet = pd.DataFrame({"arm": ["a", "b"] * 20}, newt.table().index)
    found = with_pack(tmp_path, sample_sheet=sheet, by=by)
    ids = dict(zip(found["regulator"], found["regulator_id"], strict=True))
    del ids[newt.SYMBOLS[newt.UNMEASURED]]
    assert ids
    assert ids.items() <= dict(zip(newt.SYMBOLS, newt.IDS, strict=True)).items()


def test_a_pack_serves_a_table_with_none_of_its_regulators_and_only_for_them(tmp_path):
    edges = [(regulator, target, 1) for regulator in (0, 1, 12) for target in range(20, 30)]
    table = newt.table().drop(columns=newt.IDS[:13], errors="ignore")
    with pytest.warns(grnapp.InputWarning, match="None of the newt pack's regulators"):
        assert set(with_pack(tmp_path, table, edges)["regulator"]) == {"TF0", "TF1"}
    found = with_pack(tmp_path, table, edges, without="regulators")
    assert set(found["regulator"]) == {"TF0", "TF1", "GENE12"}


@pytest.mark.parametrize("option", ["known", "prior"])
def test_a_file_of_edges_wins_over_the_pack(tmp_path, option):
    edges = pd.DataFrame({"tf": "Mine", "target": newt.SYMBOLS[20:30]})
    assert set(with_pack(tmp_path, **{option: edges})["regulator"]) == {"Mine"}


def test_a_pack_without_edges_says_so(tmp_path):
    (newt.write_pack(tmp_path / "newt") / "edges.tsv").unlink()
    for source in newt.write_table(tmp_path / "t.csv"), newt.IDS[20:30]:
        with pytest.raises(grnapp.InputError, match=r"newt pack has no known edges.*`prior`"):
            grnapp.activity(source, organism=tmp_path / "newt")


def test_the_command_says_what_it_compared_and_spells_its_options():
    arguments = "activity", RNASEQ.expression, *OPTIONS, "-o", "a.csv"
    assert re.search(r"Basis: \d+ against \d+ ", command(*arguments, "--by", BY))
    with pytest.raises(grnapp.InputError) as refused:
        command(*arguments, "--at", "batch")
    assert refused.value.worded(option_of).endswith("with --by.")


@pytest.mark.parametrize(
    ("out", "cause"), [("a.graphml", "written as .csv"), (RNASEQ.known_edges, "one of the inputs")]
)
def test_a_bad_output_is_refused_first(out, cause):
    with pytest.raises(grnapp.InputError, match=cause):
        command("activity", RNASEQ.expression, *OPTIONS, "-o", out)
