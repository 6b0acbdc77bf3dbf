import pytest
from streamlit.testing.v1 import AppTest

from grnapp.ui import access, downloads


def page():
    import streamlit as st

    from grnapp.errors import InputError
    from grnapp.ui.downloads import download_button
    from grnapp.ui.pending import end_page, whole_page
    from grnapp.ui.widgets import has_field_in_error, number_field

    kept = st.session_state

    def change(count):
        if count == 13:
            raise InputError("Not thirteen.")
        kept["count"] = count

    def write(file):
        if kept["count"] == 7:
            raise OSError(28, "No space left on device")
        file.write(b"x" * kept["count"])
        if kept.pop("restart_while_writing", False):
            st.rerun()

    with whole_page():
        if not kept.get("hidden"):
            count = kept.setdefault("count", 3)
            number_field("Count", count, change, key="field", least=1, most=20)
        if kept.pop("restart_above", False):
            st.rerun()
        if kept.pop("end_above", False):
            end_page()
        download_button("Save", write, "x.txt", key="save", disabled=has_field_in_error())


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setattr(access, "serves_a_lab", lambda: False)
    return AppTest.from_function(page, default_timeout=60).run()


@pytest.mark.parametrize("restart", ["none", "restart_above", "restart_while_writing"])
def test_a_download_holds_what_was_typed_with_the_click_and_comes_once(app, download, restart):
    app.session_state[restart] = True
    app.number_input[0].set_value(5)
    assert download(app, "Save") == b"xxxxx"
    assert app.run().session_state["downloads"]["save"] not in downloads._OFFERS


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (25, "20 or less"),
        (0, "1 or more"),
        (None, "Enter a number"),
        (13, "Not thirteen"),
        (2.5, "whole"),
    ],
)
def test_a_refused_entry_stays_and_blocks_the_click(app, download, words, typed, reason):
    app.number_input[0].set_value(typed)
    assert download(app, "Save") is None
    assert app.run().number_input[0].value == typed
    assert reason in words(app)
    app.number_input[0].set_value(3).run()
    assert not app.session_state["downloads"]
    assert download(app, "Save") == b"xxx"


@pytest.mark.parametrize("change", [{"count": 4}, {"hidden": True}])
def test_a_refusal_lapses_with_its_value_or_its_field(app, change):
    app.number_input[0].set_value(25).run()
    for name, value in change.items():
        app.session_state[name] = value
    assert not app.run().button[0].disabled
    app.session_state["hidden"] = False
    assert app.run().number_input[0].value == app.session_state["count"]


def test_a_click_on_a_page_that_ends_early_does_not_act_later(app, download):
    app.session_state["end_above"] = True
    assert download(app, "Save") is None
    assert not app.run().session_state["downloads"]


def test_a_full_disk_is_a_message(app, download, words):
    app.number_input[0].set_value(7)
    assert download(app, "Save") is None
    assert "No space left" in words(app)
    assert not app.run().error
