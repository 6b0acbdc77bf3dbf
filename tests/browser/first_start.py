"""The Linux launcher, from the last commit's zip. Slow and online, so it runs only when named.

uv and Python come from a mirror on loopback: PyPI's build of the pinned uv, and conda-forge's
Python 3.12. Without micromamba, the launcher has to fall back on this Python.
"""

import hashlib
import json
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import test_main_job
from tests.browser.conftest import Server
from tests.launcher.computer import BUILD, PROJECT, UV_VERSION, Computer, packed_as
from tests.resources.mirror import Mirror

SET_UP_SECONDS = 900
NETWORK_SETTINGS = re.compile(r"SSL_CERT_\w+|https?_proxy|UV_\w*INDEX\w*", re.IGNORECASE)


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def offer_python(computer, folder):
    if not shutil.which("micromamba"):
        (computer.programs / "python3").symlink_to(Path(sys.executable).resolve())
        return
    output_of("micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", "python=3.12")
    patch = int(output_of(folder / "bin/python", "-V").rpartition(".")[2])
    packed = packed_as(folder, "python")
    address = f"github.com/astral-sh/python-build-standalone/releases/download/1/{BUILD}.tar.gz"
    computer.mirror.answers[address] = packed
    entry = {"name": "cpython", "major": 3, "minor": 12, "patch": patch, "os": "linux"}
    entry |= {"arch": {"family": platform.machine()}, "libc": "gnu"}
    entry |= {"url": f"https://{address}", "sha256": hashlib.sha256(packed).hexdigest()}
    (folder / "list.json").write_text(json.dumps({"python": entry}))
    computer.env["UV_PYTHON_DOWNLOADS_JSON_URL"] = str(folder / "list.json")


@pytest.fixture
def computer(tmp_path):
    with Mirror() as mirror:
        computer = Computer(tmp_path, mirror)
        output_of("git", "-C", PROJECT, "archive", "-o", tmp_path / "grnapp.zip", "HEAD")
        output_of("unzip", "-q", tmp_path / "grnapp.zip", "-d", computer.project)
        output_of("uv", "pip", "install", "-q", "--target", tmp_path / "uv", f"uv=={UV_VERSION}")
        computer.offer_uv(tmp_path / "uv/bin/uv")
        offer_python(computer, tmp_path / "python")
        computer.add_program("browser", f'cat "${{1#file://}}" >>"{tmp_path}/opened"')
        computer.env |= {k: v for k, v in os.environ.items() if NETWORK_SETTINGS.fullmatch(k)}
        computer.env |= {"BROWSER": "browser", "PYTHONHOME": "/none", "UV_PYTHON": "3.8"}
        (computer.home / ".config/uv").mkdir(parents=True)
        (computer.home / ".config/uv/uv.toml").write_text("offline = true")
        yield computer
    shutil.rmtree(tmp_path)  # Gigabytes, which pytest would keep.


@contextmanager
def started(computer, log):
    with log.open("w") as output:
        process = computer.start(stdout=output)
    try:
        deadline = time.monotonic() + SET_UP_SECONDS
        while not (found := re.search(r"grnapp is at \S+:(\d+)/", log.read_text())):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield Server(int(found[1]), computer.home / ".local/share/grnapp", log, process)
    finally:
        print(log.read_text())
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def see_the_run_and_quit(server, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.url("history"))
        expect(page.get_by_test_id("stMain")).to_contain_text("Adaptive on small")
        page.get_by_role("button", name="Quit").click()
        expect(page.get_by_role("heading", name="grnapp has stopped")).to_be_visible()
        assert server.process.wait(60) == 0


def test_from_the_zip_to_an_upgrade(computer, browser, page, tmp_path):
    log = tmp_path / "log"
    with started(computer, log) as server:
        test_main_job.test_from_the_example_to_a_downloaded_graphml(server, page)
        page.close()
        said, status = computer.run()
        assert (status, "already running" in said) == (0, True), said
        assert (tmp_path / "opened").read_text().count(f'href="{server.url()}"') == 2
        see_the_run_and_quit(server, browser)
    written = {path.name for path in computer.home.iterdir()}
    assert written == {".config", ".local", "Téléchargements"}

    online, requests = computer.env, len(computer.mirror.asked)
    computer.env = online | {"UV_OFFLINE": "1", "https_proxy": computer.mirror.url}
    with started(computer, log) as server:
        assert "Download" not in log.read_text()
        assert len(computer.mirror.asked) == requests

        computer.env = online
        computer.project = computer.project.rename(computer.home / "newer")
        app = computer.project / "app.py"
        app.write_text(app.read_text().replace('"Keep"', '"Upgraded"'))
        (left := computer.project / "grnapp/methods/of_an_older_zip.py").write_text("import gone")
        os.utime(left, (1e9, 1e9))
        with started(computer, tmp_path / "newer log") as newer:
            tab = page.context.new_page()
            tab.goto(newer.url())
            expect(tab.get_by_test_id("stSidebarNav")).to_contain_text("Upgraded")
            tab.close()
            see_the_run_and_quit(server, browser)
            see_the_run_and_quit(newer, browser)

    said, status = computer.run("runs", "list")
    assert (status, "Adaptive on small" in said) == (0, True), said
    folders = sorted(path.name[:3] for path in computer.set_up.iterdir() if path.is_dir())
    assert folders == ["app", "uv-"]
