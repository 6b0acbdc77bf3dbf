"""A real server and a real Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import grnapp
from grnapp.read.edges.known import read_known_edges
from grnapp.resources.examples import EXAMPLES
from grnapp.runs import Store, job_queue, recipe_for
from grnapp.runs.findings import save_finding
from grnapp.runs.known import save_known_edges
from grnapp.trust.chance import ChanceLevel
from grnapp.ui.explorer.choices import Choices

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PATIENCE_SECONDS = 60  # Long enough for kernels to compile on a busy machine.

# Exceptions are reported as they appear, since the next click would clear them.
WATCH_FOR_EXCEPTIONS = """
new MutationObserver(() => {
  for (const box of document.querySelectorAll('[data-testid="stException"]:not([data-seen])')) {
    box.dataset.seen = true;
    console.error("Streamlit exception: " + box.textContent);
  }
}).observe(document, { childList: true, subtree: true });
"""


@dataclass
class Server:
    port: int
    home: Path
    log: Path
    process: subprocess.Popen

    @property
    def store(self):
        return Store(self.home / "runs")

    @property
    def token(self):
        """The one that was printed. A lab has none."""
        return "".join(re.findall(r"token=(\w+)", self.log.read_text(errors="replace")))

    def url(self, page="", **query):
        """`server.url("network", run=run.id)` is a deep link that lets a new browser in."""
        query = {key: value for key, value in ({"token": self.token} | query).items() if value}
        return f"http://127.0.0.1:{self.port}/{page}" + (f"?{urlencode(query)}" if query else "")

    def add_run(
        self,
        data=None,
        method="consensus",
        settings=None,
        *,
        known=None,
        is_checked=True,
        **options,
    ):
        """A finished run, without clicking: by default, of the small example with its true edges.

        `data` is a PreparedData, and `known` a file or table of edges. Unless the run
        `is_checked`, the app measures chance itself, and redraws the page at a time of its own.
        """
        if data is None:
            data, known = grnapp.load(EXAMPLES["small"].expression), EXAMPLES["small"].known_edges
        run = self.store.create(data, recipe_for(method, settings, "quick"), **options)
        if known is not None:
            save_known_edges(run, read_known_edges(known))
        job = job_queue().submit(run)
        job.wait()
        assert job.status == "finished", job.error
        Choices(rule=grnapp.CutRule("legible")).save(run)
        if is_checked:
            save_finding(run, "chance", ChanceLevel(np.array([1000]), np.array([0.01]), shuffles=1))
        return run


@contextmanager
def serving(folder, command, port_option, port=0):
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    home, log = folder / "home", folder / "server.log"
    # Most users get this threading layer, under which a parallel kernel aborts the process.
    env = os.environ | {"GRNAPP_HOME": str(home), "NUMBA_THREADING_LAYER": "workqueue"}
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", *command, port_option, str(port)],
            cwd=folder,
            env=env,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "grnapp is at" not in log.read_text(errors="replace"):
            assert process.poll() is None, log.read_text(errors="replace")
            assert time.monotonic() < deadline, "The server did not start."
            time.sleep(0.05)
        yield Server(port, home, log, process)
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def server(browser_path, tmp_path_factory):
    """One `grnapp` for all tests, started in an empty folder with a scratch GRNAPP_HOME."""
    with serving(tmp_path_factory.mktemp("server"), ["grnapp", "--no-browser"], "--port") as server:
        yield server


@pytest.fixture
def start_server(browser_path, tmp_path_factory):
    """Starts `python -m COMMAND...` as a server of this test's own."""
    with ExitStack() as stack:
        yield lambda *command, port_option="--port": stack.enter_context(
            serving(tmp_path_factory.mktemp("server"), command, port_option)
        )


@pytest.fixture
def serve_script(start_server):
    """Serves one of this folder's scripts, without the rest of the app."""
    options = "--server.address=127.0.0.1", "--server.headless=true"
    return lambda name: start_server(
        *("streamlit", "run", str(Path(__file__).with_name(name))),
        *(*options, "--browser.gatherUsageStats=false"),
        port_option="--server.port",
    )


@pytest.fixture
def restart():
    """Ends one of `start_server`'s servers, and starts `grnapp` with the same home and port."""
    with ExitStack() as stack:

        def again(server):
            server.process.terminate()
            server.process.wait()
            command = ["grnapp", "--no-browser"]
            return stack.enter_context(serving(server.home.parent, command, "--port", server.port))

        yield again


@pytest.fixture(scope="session")
def browser_path():
    with sync_playwright() as playwright:
        candidates = playwright.chromium.executable_path, *BROWSERS
    path = next(filter(None, map(shutil.which, candidates)), None)
    if path is None:
        reason = "no Chromium on PATH, nor one from `playwright install chromium`"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return path


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive the browser tests.
def browser(browser_path):
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=LOOPBACK_ONLY)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser profile of its own; `page.context.new_page()` adds a tab.

    The test fails on a request that leaves loopback, a console error or a Streamlit exception.
    """
    contexts, faults = [], []

    def on_request(request):
        parts = urlsplit(request.url)
        if parts.scheme not in ("data", "blob") and parts.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def on_console(message):
        # From a deep link, Streamlit looks for its server under the page's path as well.
        is_probe = re.search(r"/\w+/_stcore/(health|host-config)$", message.location["url"])
        if message.type == "error" and not is_probe:
            faults.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.add_init_script(WATCH_FOR_EXCEPTIONS)
        context.on("request", on_request)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        return context.new_page()

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert not found


@pytest.fixture
def page(new_page):
    return new_page()
