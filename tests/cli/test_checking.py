from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

import grnapp
from grnapp.cli import app
from grnapp.resources.simulator import simulate
from grnapp.runs import Store

SIMULATION = simulate(60, 60, regulators=12, treated=30, seed=4)
QUICK = ("--method", "tigress", "--set", "draws=2")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    SIMULATION.expression.rename_axis("sample").to_csv("data.csv")
    SIMULATION.edges.to_csv("known.csv", index=False)
    diets = list("a" * 30 + "b" * 30)
    pd.DataFrame({"diet": diets}, SIMULATION.expression.index).to_csv("sheet.csv")


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False).stderr


def infer(*words):
    return run("infer", "data.csv", "-o", "out.csv", *QUICK, *words)


@pytest.mark.parametrize("saving", [(), ("--no-save",)])
def test_every_check_reaches_the_table_as_in_python(saving):
    said = infer(
        *("--cut", "chance=30%", "--check", "stability", "--check", "draws", "--check", "tuning"),
        *("--known", "known.csv", "--sample-sheet", "sheet.csv", "--compare", "diet", *saving),
    )
    data = grnapp.load("data.csv", sample_sheet="sheet.csv")
    checks = grnapp.check(data, known="known.csv", method="tigress", settings={"draws": 2})
    count = checks.cut_at_chance(0.3)
    checks.stability(), checks.draws(), checks.tune(), checks.compare("diet")
    columns = ["regulator", "target", "known", "chance", "stability", "rank_tuned", "condition"]
    assert count > 20
    pd.testing.assert_frame_equal(
        pd.read_csv("out.csv")[columns], checks.to_pandas(count)[columns], check_dtype=False
    )
    assert checks.summary(count) in said


def test_a_saved_run_is_checked_once_and_only_on_request():
    infer()
    (saved,) = Store().list()
    assert not list(saved.attachments)
    export = "export", saved.id, "-o"
    assert "Checking" in run(*export, "stable.csv", "--min-stability", "0.7", "--check", "chance")
    assert pd.read_csv("stable.csv")["stability"].min() >= 0.7
    assert "Checking" not in run(*export, "f1.csv", "--cut", "f1", "--known", "known.csv")
    assert {"known", "chance", "stability"} < set(pd.read_csv("f1.csv"))
    run(*export, "report.html", "--format", "report")
    assert "chance alone would give" in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--cut", "chance=5"), "between 0 and 1"),
        (("--cut", "fdr=0.05"), "no rule for a cut-off"),
        (("--cut", "f1"), "need known edges"),
        (("--cut", "chance", "--top", "5"), "only one of"),
        (("--compare", "diet"), "needs a sample sheet"),
        (("--compare", "diet=a,c", "--sample-sheet", "sheet.csv"), "two different groups"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_before_the_run(words, message):
    with pytest.raises(grnapp.InputError, match=message):
        infer(*words)
    assert not Store().list()


@pytest.mark.parametrize(
    "asked", [("--cut", "chance"), ("--check", "stability"), ("--compare", "diet")]
)
def test_too_few_units_are_refused_before_the_run(asked):
    donors = {"donor": [sample // 15 for sample in range(60)], "diet": list("a" * 30 + "b" * 30)}
    table = SIMULATION.expression[::3]
    table.rename_axis("sample").to_csv("data.csv")
    pd.DataFrame(donors, SIMULATION.expression.index)[::3].to_csv("sheet.csv")
    with pytest.raises(grnapp.InputError, match="from 4 subjects"):
        infer("--sample-sheet", "sheet.csv", *asked)
    assert not Store().list()
    assert not Path("out.csv").exists()
