import io

import pytest
from streamlit.testing.v1 import AppTest

import grnapp
from grnapp.resources.examples import EXAMPLES
from grnapp.runs import Store, job_queue, recipe_for


@pytest.fixture
def new_run(open_app):
    data = grnapp.load(EXAMPLES["small"].expression)
    return lambda name: Store().create(data, recipe_for("partial-correlation"), name=name)


def test_rename_and_delete_with_confirmation(new_run, open_app, press):
    run = new_run("old")
    app = press(open_app("history", run=run.id), "Rename")
    app.text_input[0].set_value(" ")
    assert press(app, "Save the name").error
    app.text_input[0].set_value("new")
    press(app, "Save the name")
    press(press(app, "Delete"), "Keep it")
    assert [each.name for each in Store().list()] == ["new"]
    press(press(app, "Delete"), "Delete for good")
    assert not Store().list()
    assert "run" not in app.query_params


def test_an_interrupted_run_resumes(new_run, open_app, press):
    run = new_run("killed")
    assert press(open_app("history"), "Resume").title[0].value == "Run"
    job_queue().find(run.id).wait()
    assert run.finished


def test_a_damaged_run_is_reported_beside_the_others(new_run, open_app, press, words):
    new_run("whole")
    damaged = new_run("torn")
    (damaged.folder / "run.json").write_text("{")
    app = open_app("history", run=damaged.id)
    assert "whole" in words(app)
    assert "Cannot be opened" in words(app)
    press(app.button(key=f"delete-{damaged.id}").click().run(), "Delete for good")
    assert not damaged.folder.exists()


def test_a_run_with_a_missing_file_is_called_damaged_on_every_page(new_run, open_app, words):
    run = new_run("torn")
    job_queue().submit(run).wait()
    (run.folder / "data.npy").unlink()
    for page in "history", "run", "network":
        assert "data.npy is missing" in words(open_app(page, run=run.id))


def test_a_row_shows_the_settings_that_count(open_app, words):
    data = grnapp.load(EXAMPLES["small"].expression)
    Store().create(data, recipe_for("plsnet", {"draws": 20}, "thorough"))
    Store().create(data, recipe_for("plsnet", {"components": 2}, "quick"))
    said = words(open_app("history"))
    assert "(draws=20)" in said
    assert "(quick, components=2)" in said


def test_only_a_saved_run_opens_from_a_file(new_run, open_app, words):
    Store().pack(new_run("travelled").id, file := io.BytesIO())
    app = open_app("history").file_uploader[0].upload("run.zip", b"no archive").run()
    assert "not a saved grnapp run" in words(app)
    app.file_uploader[0].set_value(("run.zip", file.getvalue(), "application/zip")).run()
    assert [run.name for run in Store().list()] == ["travelled"] * 2


def test_a_long_history_is_searched_and_shown_in_parts(new_run, open_app, press, words):
    for number in range(12):
        new_run(f"liver{number:02}")
    app = open_app("history")
    assert "liver00" not in words(app)
    assert "liver00" in words(press(app, "Show more (2 older)"))
    app.text_input[0].set_value("LIVER03").run()
    assert words(app).count("liver") == 1


def test_a_page_that_needs_a_result_says_why_there_is_none(new_run, words):
    def page():
        import streamlit as st

        from grnapp.ui import state

        st.markdown(f"Showing {state.require_run().name}")

    def visit(**query):
        app = AppTest.from_function(page, default_timeout=60)
        app.query_params.update(query)
        return words(app.run())

    run = new_run("mine")
    assert "No network yet" in visit()
    assert "no saved run" in visit(run="../elsewhere")
    assert "not finished" in visit(run=run.id)
    job_queue().submit(run).wait()
    assert visit(run=run.id) == "Showing mine"
