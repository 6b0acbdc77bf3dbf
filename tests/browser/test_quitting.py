"""The Quit button, a closed terminal and a second start, each on a server of its own."""

import os
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import grnapp
from grnapp.resources.examples import EXAMPLES
from grnapp.runs import recipe_for


@pytest.fixture
def tab(browser):
    """Unlike `page`, it may lose its server."""
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


def start_a_long_run(server, tab):
    data = grnapp.load(EXAMPLES["rnaseq"].expression)
    run = server.store.create(data, recipe_for("genie3", {"trees": 5000}))
    tab.goto(server.url("history"))
    tab.get_by_role("button", name="Resume").click()
    expect(tab.get_by_test_id("stSidebar").get_by_role("progressbar")).to_be_visible()
    return run


def test_quit_asks_about_a_job_and_the_tab_outlasts_it(start_server, restart, tab):
    server = start_server("grnapp", "--no-browser")
    run = start_a_long_run(server, tab)
    quit_button = tab.get_by_test_id("stSidebar").get_by_role("button", name="Quit")
    quit_button.click()
    tab.get_by_role("button", name="Keep working").click()
    expect(tab.get_by_role("dialog")).to_have_count(0)
    assert server.store.open(run.id).status == "running"

    quit_button.click()
    tab.get_by_role("button", name="Stop and quit").click()
    assert server.process.wait(60) == 0
    expect(tab.get_by_role("heading", name="grnapp has stopped")).to_be_visible()
    expect(tab.get_by_text("Connection error")).to_be_hidden()
    assert "Traceback" not in server.log.read_text()
    assert server.store.open(run.id).status == "interrupted"

    restart(server)
    expect(tab.get_by_role("button", name="Resume")).to_be_visible()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_a_closed_terminal_lets_the_job_record_its_stop(start_server, tab):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup, it would be ignored.
    server = start_server("grnapp", "--no-browser")
    signal.signal(signal.SIGHUP, inherited)
    run = start_a_long_run(server, tab)
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(60) == 0
    assert run.stop_file.exists()


def test_a_labs_visitor_cannot_quit(start_server, page):
    server = start_server("grnapp", "--no-browser", "--serve", "127.0.0.1")
    page.goto(server.url("history"))
    expect(page.get_by_text("No runs yet")).to_be_visible()
    expect(page.get_by_role("button", name="Quit")).to_have_count(0)
    assert page.request.post(server.url("quit")).status == 403


def test_a_second_start_opens_the_first_and_a_killed_one_is_forgotten(tmp_path):
    code = "import webbrowser; webbrowser.open = id; import grnapp.__main__"
    env = os.environ | {
        "GRNAPP_HOME": str(tmp_path),
        "PYTHONUNBUFFERED": "1",
        "TMPDIR": str(tmp_path),
    }

    def start(*options):
        command = [sys.executable, "-c", code, *options]
        processes.append(subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True))
        return processes[-1].stdout.readline(), "already" in processes[-1].stdout.readline()

    processes = []
    try:
        address, _ = start()
        assert start() == (address, True)
        assert start("--no-browser")[0] != address
        processes[0].kill()
        processes[0].wait()
        assert not start()[1]
    finally:
        for process in processes:
            process.kill()
            process.communicate()
