"""The Regulators page, from a run, a loaded table and results; and its ways out."""

import io
import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

import grnapp
from grnapp.cli import app as command_line
from grnapp.resources.organisms.installed import add_pack
from grnapp.runs import Store, job_queue, recipe_for
from grnapp.runs.known import save_known_edges
from tests.activities import made_up
from tests.ui.test_data_page import upload

COURSE = "--by=condition=drug,salt", "--at=time"


@pytest.fixture(autouse=True)
def _files(open_app, tmp_path, monkeypatch):
    made_up.write_files(tmp_path)
    monkeypatch.chdir(tmp_path)


def add_run(**inputs):
    data = grnapp.load("table.csv", **inputs)
    run = Store().create(data, recipe_for("pearson"))
    save_known_edges(run, data.known)
    job_queue().submit(run).wait()
    return run


def written(*words, ending="csv"):
    outcome = CliRunner().invoke(command_line, [*words, "-o", f"out.{ending}"])
    assert outcome.exit_code == 0, outcome.output
    return Path(f"out.{ending}").read_bytes()


def give(app, key, name):
    return upload(app, key, name, Path(name).read_text())


def pick(app, label, value):
    return next(box for box in app.selectbox if box.label == label).set_value(value).run()


def turn_to(app, tab, part=None):
    """AppTest cannot click a tab."""
    state = app.session_state
    if "explorer" in state:
        state["explorer"].choose("regulators-tab", tab)
    for name in "asked", "results-asked":
        asked = json.loads(state[f"url-{name}"] or "{}") | {"regulators-tab": tab}
        state[f"url-{name}"] = json.dumps(asked)
    app.run()
    return app.button_group(key="regulator-part").set_value(part).run() if part else app


def figures(app):
    return [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]


def test_a_run_with_groups_opens_at_its_answer(open_app, press, words, download):
    run = add_run(sample_sheet="sheet.csv", known="edges.csv", regulators=["R1", "g300"])
    assert press(open_app("run", run=run.id), "Explore the network").title[0].value == "Network"
    app = press(open_app("run", run=run.id), "See the regulators")
    assert app.title[0].value == "Regulators"
    assert "2 of 12 regulators pass" in words(app)
    assert "drug against salt, at each time: 3 against 3 samples" in words(app)
    assert "network" not in words(app)  # Its verdict is about edges that are not used.
    app.switch_page("pages/regulators.py")
    for label, ending in ("CSV", "csv"), ("Excel", "xlsx"):
        assert download(app, label) == written("activity", "--run", run.id, *COURSE, ending=ending)

    pick(app, "Targets", "inferred")
    assert "the network that the new targets come from" in words(app)
    assert download(app, "CSV") == written("activity", "--run", run.id, *COURSE, "--use=inferred")


def test_the_question_outlives_the_tab_and_reaches_every_file(open_app, download):
    run = add_run(sample_sheet="sheet.csv", known="edges.csv")
    usual = written("activity", "--run", run.id, *COURSE)
    assert written("export", run.id, "--format=activity") == usual
    pick(open_app("regulators", run=run.id), "Among", (("time", "60"),))

    late = written("activity", "--run", run.id, COURSE[0], "--at=time=60")
    app = open_app("regulators", run=run.id)
    assert download(app, "CSV") == late == written("export", run.id, "--format=activity")
    everything = download(app.switch_page("pages/export.py").run(), "Download everything")
    with zipfile.ZipFile(io.BytesIO(everything)) as archive:
        assert archive.read("activity.csv") == late
        book = CalamineWorkbook.from_filelike(io.BytesIO(archive.read("network.xlsx")))
        report = archive.read("report.html").decode()
    _, *rows = book.get_sheet_by_name("activity", load_merged_cells=False).to_python()
    assert [row[0] for row in rows] == list(pd.read_csv(io.BytesIO(late))["regulator"])
    assert "We compared drug against salt, at time 60 (3 against 3 samples)." in report
    assert "1 of 12 regulators passes" in report


def test_without_groups_or_edges(open_app, press, words, download):
    run = add_run(known="edges.csv")
    assert press(open_app("run", run=run.id), "Explore the network").title[0].value == "Network"
    app = open_app("regulators", run=run.id)
    assert set(figures(app)[0]["layout"]["yaxis"]["ticktext"][:2]) == {"R0", "R1"}
    assert download(app, "CSV") == written("activity", "--run", run.id)
    assert len(turn_to(app, "One regulator", "Targets").dataframe[0].value) == 20

    bare = add_run(sample_sheet="sheet.csv")
    assert "neither known edges nor a list" in words(open_app("regulators", run=bare.id))
    for each in run, bare:
        report = written("export", each.id, "--format=report", ending="html")
        assert (b"Activity by sample" in report) == (each is run)


def test_a_loaded_table_needs_no_run(open_app, restart, press, words, download):
    app = give(give(open_app(), "table", "table.csv"), "sample_sheet", "sheet.csv")
    press(app, "Find active regulators").switch_page("pages/regulators.py")
    give(app, "known", "edges.csv")
    pick(pick(app, "Group", "salt"), "Among", (("time", "10"),))
    app = restart(app).switch_page("pages/regulators.py").run()
    assert download(app, "CSV") == written(
        *("activity", "table.csv", "--known=edges.csv", "--sample-sheet=sheet.csv"),
        *("--by=condition=salt,drug", "--at=time=10"),
    )
    assert list(app.dataframe[0].value.loc[0, ["regulator", "direction"]]) == ["R0", "less active"]

    turn_to(app, "One regulator")
    assert "R0 itself is not among" in words(app)
    assert len(figures(app)) == 1
    assert len(figures(pick(app, "Regulator", "R1"))) == 2
    assert "which does not pass" in words(app)
    pick(pick(pick(app, "Compare by", "time"), "Group", "60"), "Against", "10")
    pick(app, "Among", (("condition", "salt"),))
    assert "None of 12 regulators passes" in words(app)
    assert not Store().list()


def test_results_dropped_on_the_data_page_lead_here(open_app, restart, press, words, download):
    app = give(give(open_app(), "table", "table.csv"), "table", "results.csv")
    assert not app.error
    press(app, "Find its regulators").switch_page("pages/regulators.py")
    upload(app, "known", "other.csv", "regulator,target\nA,x\nA,y\nA,z\n")
    assert app.error
    give(app, "known", "edges.csv")
    app = restart(app).switch_page("pages/regulators.py").run()
    assert download(app, "CSV") == written("activity", "results.csv", "--known=edges.csv")
    assert "1 of 12 regulators passes" in words(app)
    app.switch_page("pages/data.py").run()
    assert app.session_state["loaded"].inputs.known is None


def test_results_can_take_the_targets_of_the_open_run(open_app, restart, words, download):
    run = add_run(known="edges.csv", regulators=["R1", "g300"])
    app = open_app("regulators", run=run.id, **{"regulators-of": "results"})
    assert not give(app, "results", "results.csv").dataframe
    app.toggle(key="by-run").set_value(True).run()
    assert download(app, "CSV") == written("activity", "results.csv", "--run", run.id)
    app = restart(pick(app, "Targets", "inferred")).switch_page("pages/regulators.py").run()
    assert "the network that the new targets come from" in words(app)
    inferred = written("activity", "results.csv", "--run", run.id, "--use=inferred")
    assert download(app, "CSV") == inferred
    assert not app.toggle(key="by-run").set_value(False).run().dataframe

    app = open_app("regulators", run=add_run().id, **{"regulators-of": "results"})
    give(app, "results", "results.csv").toggle(key="by-run").set_value(True).run()
    assert "needs known edges" in app.error[0].value


def test_a_pasted_list_with_a_pack(open_app, press, words, tmp_path):
    def paste(genes):
        app.text_area[0].set_value(" ".join(genes))
        return press(app, "Use these genes")

    add_pack(made_up.write_pack(tmp_path / "made"))
    app = open_app("regulators")
    assert "no genes" in words(paste([]))
    paste(made_up.GENES[made_up.EARLY])
    press(pick(app, "Organism", "made"), "Use them")
    assert app.dataframe[0].value["regulator"][0] == "R0"
    turn_to(app, "One regulator", "Functions")
    assert "protein R0" in words(app)
    assert list(app.dataframe[0].value["term"]) == ["Alarm"]

    turn_to(paste(made_up.GENES[made_up.LATE]), "Shortlist")
    assert app.dataframe[0].value["regulator"][0] == "R1"
    paste(["foreign1", "foreign2", "foreign3"])
    assert app.warning
    assert not app.dataframe


def test_several_comparisons_in_one_file_make_a_heat_map(open_app, download):
    results = made_up.results().rename_axis("gene").reset_index()
    opposite = results[:200].assign(log2FoldChange=-results["log2FoldChange"], cluster="B")
    pd.concat([results.assign(cluster="A"), opposite]).to_csv("markers.csv", index=False)
    app = give(give(open_app("regulators"), "results", "markers.csv"), "known", "edges.csv")
    [figure] = figures(app)
    assert figure["layout"]["xaxis"]["ticktext"] == ["A", "B"]
    assert download(app, "CSV") == written("activity", "markers.csv", "--known=edges.csv")
    pick(pick(turn_to(app, "One regulator"), "Regulator", "R11"), "Comparison", "B")
    assert "too few targets" in app.info[0].value
