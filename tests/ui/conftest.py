"""The real app.py under Streamlit's AppTest."""

import sys

import pytest
import streamlit as st
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from grnapp.paths import bundle_root
from grnapp.runs import job_queue
from grnapp.ui import access, downloads


@pytest.fixture(autouse=True)
def _own_main_module(monkeypatch):
    """AppTest leaves its script as `__main__`, which a later test's worker processes would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def open_app(tmp_path, monkeypatch):
    """`open_app("run", run=ID)` is a new tab. Any exception in a page fails the test."""
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(access, "serves_a_lab", lambda: False)
    # As on the server: without this, a page would run without app.py around it.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
    run_script = AppTest._run

    def checked(app, *args, **kwargs):
        run_script(app, *args, **kwargs)
        assert not app.exception
        return app

    monkeypatch.setattr(AppTest, "_run", checked)

    def open_tab(page=None, **query):
        app = AppTest.from_file(str(bundle_root() / "app.py"), default_timeout=120)
        app.query_params.update(query)
        app.run()
        return app.switch_page(f"pages/{page}.py").run() if page else app

    yield open_tab
    job_queue().stop()


@pytest.fixture
def restart(open_app):
    def reopen(app):
        st.cache_resource.clear()
        return open_app(**app.query_params)

    return reopen


@pytest.fixture
def press():
    """`press(app, "Label")` clicks the one button with that label."""

    def click(app, label):
        (button,) = (button for button in app.button if button.label == label)
        return button.click().run()

    return click


@pytest.fixture
def words():
    """`words(app)` is what the page says, without Markdown's escapes."""

    def read(app):
        parts = (app.subheader, app.markdown, app.caption, app.error, app.warning, app.info)
        text = "\n".join(element.value for part in parts for element in part)
        return text.replace("\\", "").replace("\u2060", "").replace("\N{MULTIPLICATION SIGN}", "x")

    return read


@pytest.fixture
def download():
    """`download(app, "Label")` clicks that button, by label or key, and returns the file's bytes.

    None if the click gave no file.
    """

    def fetch(app, name):
        (button,) = (button for button in app.button if name in (button.label, button.key))
        button.click().run()
        offer = downloads._OFFERS.pop(app.session_state["downloads"].get(button.key), None)
        return offer and b"".join(downloads._chunks(offer.file))

    return fetch
