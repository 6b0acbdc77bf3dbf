"""The commands as users meet them: output, messages and exit status."""

import json
import re
import sys
from typing import get_args

import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.cli import main
from grnapp.cli.progress import progress_bar
from grnapp.data import columns, design
from grnapp.export import FORMATS
from grnapp.prepare.inputs import DECLARED
from grnapp.resources.examples import EXAMPLES

SMALL, RNASEQ = EXAMPLES["small"], EXAMPLES["rnaseq"]
METHODS = """adaptive consensus nimefi genie3 e-svr e-el e-rfr svr el symbolic plsnet tigress ennet
anoverence clr aracne mrnet c3net bc3net mutual-information pearson spearman partial-correlation"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def call(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["grnapp", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed.err if status else printed.out

    return call


def test_inspect(run):
    found = json.loads(run("inspect", RNASEQ.expression, "--json"))
    assert (found["genes"], found["samples"]) == (1000, 96)
    assert "96 genes x 1,000 samples" in run("inspect", RNASEQ.expression, "--genes-in", "columns")


def test_names_cannot_steer_the_terminal(run, tmp_path):
    (tmp_path / "odd.csv").write_text("gene,a,b,c,d\nx\x1b[2J,1,2,3,4\ny,2,1,4,5\n")
    assert "\x1b" not in run("inspect", "odd.csv")
    (tmp_path / "absent.txt").write_text("z\x1b[2J\u202e\n", encoding="utf-8")
    refusal = run("infer", "odd.csv", "--regulators", "absent.txt", "-o", "o.csv", status=2)
    assert "z?[2J?" in refusal
    assert "x?[2J" in refusal
    (tmp_path / "ranking.csv").write_text("x\x1b[2J,y,0.9\ny,w,0.5\n")
    assert "x?[2J" in run("evaluate", "ranking.csv", SMALL.known_edges, status=2)


def test_names_cannot_steer_the_progress_bar(capsys):
    with progress_bar() as monitor:
        monitor.expect({"[/a]\x1b[2J": 1})
        monitor.part("[/a]\x1b[2J").expect({"step": 1})
    assert "[/a]?[2J" in capsys.readouterr().err


def test_a_study_is_written_where_its_path_was_checked(run, tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    run("study", SMALL.expression, "--method=plsnet", "--vary=draws=2", "--out=~/study.csv")
    assert len(pd.read_csv(tmp_path / "study.csv")) == 3


def test_ctrl_c_ends_a_study_at_once(run, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("grnapp.trust.studies.study", interrupt)
    exits = []
    monkeypatch.setattr("os._exit", lambda status: sys.exit(exits.append(status) or status))
    run("study", SMALL.expression, "--vary", "draws=1,2", status=130)
    assert exits == [130]


def test_help_lists_every_choice(run):
    words = set(re.findall(r"[\w-]+", re.sub(r"-\n\s+", "-", run("infer", "--help"))))
    roles = [role.replace(" ", "-") for kind in (columns, design) for role in get_args(kind.Role)]
    assert {*FORMATS, *grnapp.Preparation.model_fields, *roles} - words == set()
    assert [name for name in DECLARED if f"{name}:" not in grnapp.load.__doc__] == []


def test_methods(run):
    listed = {method["name"]: method for method in json.loads(run("methods", "--json"))}
    assert set(METHODS.split()) <= listed.keys()
    assert next(iter(listed)) == "adaptive"
    assert listed["genie3"]["parameters"]["trees"]["default"] == 1000
    assert "e-svr.draws=2000" in run("methods", "nimefi")
    about = " ".join(run("methods", "plsnet").split())
    assert "doi:10.1186/s12859-016-1398-6. Importance in projection has no square root" in about


def test_infer_gives_the_functions_result_and_evaluate_scores_it(run):
    run("infer", RNASEQ.expression, "--regulators", RNASEQ.regulators, "-o", "edges.tsv")
    ranking = grnapp.infer(RNASEQ.expression, regulators=RNASEQ.regulators)
    table, expected = pd.read_csv("edges.tsv", sep="\t"), ranking.to_pandas()
    assert list(table)[:4] == ["regulator", "target", "score", "rank"]
    for column in "regulator", "target", "rank":
        assert table[column].tolist() == expected[column].tolist()
    np.testing.assert_array_equal(table["score"].astype(np.float32), expected["score"])

    scored = json.loads(run("evaluate", "edges.tsv", RNASEQ.known_edges, "--json"))
    assert scored["aupr"] == pytest.approx(grnapp.evaluate(ranking, RNASEQ.known_edges).aupr)
    assert scored["aupr"] > 10 * scored["chance"]["aupr"]
    assert f"{scored['auroc']:.3f}" in run("evaluate", "edges.tsv", RNASEQ.known_edges)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.tsv"], "missing.tsv"),
        ([SMALL.expression, "--method", "magic"], "Unknown method"),
        ([SMALL.expression, "--set", "rounds"], "KEY=VALUE"),
        ([SMALL.expression, "--prepare", "scale=big"], "scale=big"),
        ([SMALL.expression, "--workers", "0"], "at least 1"),
        ([SMALL.expression, "--regulators", RNASEQ.sample_sheet], "None of the"),
        ([SMALL.expression, "--method", "anoverence"], "needs a sample sheet"),
        ([SMALL.expression, "-o", "edges.docx"], "docx"),
        ([SMALL.expression, "-o", "nowhere/edges.csv"], "no folder"),
    ],
)
def test_bad_input_gets_a_message_and_no_output(run, tmp_path, arguments, message):
    assert message in run("infer", "-o", "edges.csv", *arguments, status=2)
    assert not list(tmp_path.glob("*edges*"))


def test_the_input_is_never_overwritten(run, tmp_path):
    (tmp_path / "table.tsv").write_bytes(SMALL.expression.read_bytes())
    run("infer", "table.tsv", "-o", "table.tsv", status=2)
    assert (tmp_path / "table.tsv").read_bytes() == SMALL.expression.read_bytes()


def test_study(run, tmp_path):
    arguments = ["study", SMALL.expression, "--method", "plsnet", "--vary", "draws=10,200"]
    assert "aupr" in run(*arguments, "--known", SMALL.known_edges, "-o", "study.csv")
    assert len(pd.read_csv("study.csv")) == 6
    assert "aupr" not in run(*arguments, "--vary", "components=1,2", "-o", "study.html")
    assert "Agreement between seeds" in (tmp_path / "study.html").read_text(encoding="utf-8")


def test_the_report_gives_the_rule_that_placed_the_cut(run, tmp_path):
    run("infer", SMALL.expression, "--cut", "chance=0.1", "-o", "r.html", "--format", "report")
    assert "chance edges within 10%" in (tmp_path / "r.html").read_text(encoding="utf-8")
