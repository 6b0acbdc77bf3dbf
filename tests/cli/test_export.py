import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import grnapp
from grnapp.cli import app
from grnapp.read.edges.known import read_known_edges
from grnapp.resources.examples import EXAMPLES
from grnapp.runs import Store, job_queue, recipe_for
from grnapp.runs.known import save_known_edges

SMALL = EXAMPLES["small"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    run = Store().create(grnapp.load(SMALL.expression), recipe_for("partial-correlation"))
    save_known_edges(run, read_known_edges(SMALL.known_edges))
    job_queue().submit(run).wait()
    return run


def export(*arguments):
    outcome = CliRunner().invoke(app, ["export", *arguments], catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


@pytest.mark.parametrize(
    ("cutoff", "edges"),
    [("", 9900), ("--all", 9900), ("--top 8", 8), ("--density 0.1", 990), ("--per-target 2", 200)],
)
def test_a_cutoff_sets_the_edges(run, cutoff, edges):
    assert f"CSV, {edges:,} edges" in export(run.id, "-o", "e.csv", *cutoff.split())
    table = pd.read_csv("e.csv")
    assert len(table) == edges
    assert table["score"].is_monotonic_decreasing
    assert table["known"].any()


def test_only_new_edges_of_each_regulator(run):
    export(run.id, "-o", "all.csv", "--cut", "per-regulator=2")
    export(run.id, "-o", "new.csv", "--cut", "per-regulator=2", "--only-new")
    whole, new = pd.read_csv("all.csv"), pd.read_csv("new.csv")
    assert set(whole["regulator"].value_counts()) == {2}
    assert 0 < len(new) < len(whole)
    pd.testing.assert_frame_equal(new, whole[~whole["known"]].reset_index(drop=True), atol=1e-6)


@pytest.mark.parametrize("option", ["--only-new", "--cut=probability=0.3"])
def test_what_needs_known_edges_is_refused_before_a_run(run, option):
    with pytest.raises(grnapp.InputError, match="known edges"):
        app(["infer", str(SMALL.expression), "-o", "e.csv", option], standalone_mode=False)
    assert len(list(run.folder.parent.glob("*/"))) == 1


def test_a_least_score_keeps_that_score(run):
    least = run.ranking().sorted_scores[-10]
    export(run.id, "-o", "e.tsv.gz", "--min-score", str(least))
    scores = pd.read_csv("e.tsv.gz", sep="\t")["score"].to_numpy(np.float32)
    assert (len(scores), scores.min()) == (10, least)


@pytest.mark.parametrize(
    "out", ["e.csv", "e.xlsx", "e.txt --format dream", "m.csv --format matrix"]
)
def test_an_export_scores_as_the_run_does(run, out):
    export(run.id, "-o", *out.split())
    sources = run.ranking(), out.split()[0]
    own, read = (grnapp.evaluate(each, SMALL.known_edges, random_rankings=0) for each in sources)
    assert (read.aupr, read.auroc) == (own.aupr, own.auroc)


def test_a_report_has_the_recommended_cutoff(run, tmp_path):
    edges = grnapp.Analysis.of_run(run).known_cuts().best_f1().edges
    assert f"Report, {edges} edges" in export(run.id, "-o", "r.html", "--format", "report")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<h2>Known edges</h2>" in page
    assert run.data.checksum in page


def test_regulons_have_the_recommended_cutoff_since_they_have_no_scores(run, tmp_path):
    export(run.id, "-o", "r.gmt")
    lines = (line.split("\t") for line in (tmp_path / "r.gmt").read_text("utf-8").splitlines())
    wanted = grnapp.Analysis.of_run(run).cut("recommended").regulons()
    assert {name: targets for name, _, *targets in lines} == {n: [*t] for n, t in wanted.items()}


def test_bad_requests_are_refused_and_write_nothing(run, tmp_path):
    unfinished = Store().create(run.data, recipe_for("genie3"))
    for arguments, cause in (
        ([run.id, "-o", "e.csv", "--top", "5", "--all"], "only one"),
        ([run.id, "-o", "e.csv", "--density", "2"], "between 0 and 1"),
        ([run.id, "-o", "e.doc"], "names no format"),
        ([run.id, "-o", str(run.folder / "run.json")], "one of the inputs"),
        (["absent", "-o", "e.csv"], "absent"),
        ([unfinished.id, "-o", "e.csv"], "runs resume"),
    ):
        with pytest.raises(grnapp.InputError, match=cause):
            export(*arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
