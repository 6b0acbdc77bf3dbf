"""What is installed, kept and removed. tests/browser/first_start.py does a real installation."""

import os
import threading
from contextlib import ExitStack, closing

import pytest

from launcher import start

SETTINGS = """[tool.hatch.build.targets.wheel]
packages = ["grnapp"]
force-include = {"app.py" = "grnapp/app.py", "sample_data" = "grnapp/sample_data"}
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    (folder / "grnapp/__pycache__").mkdir(parents=True)
    (folder / "sample_data").mkdir()
    for name in "pyproject.toml", "constraints.txt", "app.py", "grnapp/api.py":
        (folder / name).write_text(SETTINGS)
    return folder


@pytest.fixture
def tools(tmp_path):
    (folder := tmp_path / "grnapp-launcher/uv-1").mkdir(parents=True)
    return folder


@pytest.fixture
def commands(monkeypatch):
    """Records them instead of running them, but for making the environment's folder."""
    commands = []

    def run(command, **_):
        commands.append(command)
        if "venv" in command:
            start.python_in(command[-1]).parent.mkdir()
            start.python_in(command[-1]).touch()
        return start.subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(start.subprocess, "run", run)
    return commands


def started(project, tools, window=None):
    """The app's folder. It runs until the window closes."""
    with ExitStack() as brief:
        lock = (window or brief).enter_context(closing(start.Lock(tools.with_name("in-use.lock"))))
        return start.prepare(project, tools, lock)


def test_a_moved_or_browsed_folder_is_not_installed_again(project, tools, commands):
    app = started(project, tools)
    commands.clear()
    for name in "grnapp/.DS_Store", "grnapp/__pycache__/api.pyc", "sample_data/mine.csv":
        (project / name).touch()
    assert started(project.rename(project.with_name("moved")), tools) == app
    assert not commands


@pytest.mark.parametrize("name", ["constraints.txt", "app.py", "grnapp/api.py"])
def test_an_upgrade_removes_the_older_version_once_that_has_stopped(project, tools, commands, name):
    with ExitStack() as window:
        older = started(project, tools, window)
        (project / name).write_text("newer")
        newer = started(project, tools)
        assert newer != older
        assert start.python_in(older).exists()
    for left in "uv-0", "downloads", "downloads~", "app-0~":
        (tools.with_name(left) / "part").mkdir(parents=True)
    assert started(project, tools) == newer
    assert {path for path in tools.parent.iterdir() if path.is_dir()} == {tools, newer}


def test_files_left_by_an_older_zip_are_not_installed(project, monkeypatch):
    monkeypatch.setattr(start, "_ARCHIVED", "unfilled")
    wanted = start.sources(project)
    (project / "grnapp/removed.py").touch()
    os.utime(project / "grnapp/removed.py", (1e9, 1e9))
    assert len(start.sources(project)) == len(wanted) + 1  # In a clone, files are of any age.
    monkeypatch.setattr(start, "_ARCHIVED", "1700000000")
    assert start.sources(project) == wanted


def test_a_failed_upgrade_spares_the_older_version_and_is_redone(project, tools, commands, capsys):
    older = started(project, tools)
    (project / "app.py").write_text("newer")
    with pytest.MonkeyPatch.context() as patch:
        run, failed = start.subprocess.run, start.subprocess.CompletedProcess([], 1)
        patch.setattr(start.subprocess, "run", lambda c, **_: failed if "pip" in c else run(c))
        assert start.main(project, tools, []) == 1
    assert "Check that this computer is online" in capsys.readouterr().err
    assert start.python_in(older).exists()
    commands.clear()
    started(project, tools)
    assert any("pip" in command for command in commands)


def test_a_second_window_waits_for_the_first(project, tools, commands):
    second = threading.Thread(target=started, args=(project, tools))
    with closing(start.Lock(tools.with_name("setting-up.lock"))) as first:
        assert first.take()
        second.start()
        second.join(0.5)
        assert not commands
    second.join()
    assert commands


def test_only_the_users_way_to_the_network_reaches_uv(monkeypatch):
    kept = {"UV_DEFAULT_INDEX", "UV_HTTP_TIMEOUT", "HTTPS_PROXY", "SSL_CERT_FILE"}
    dropped = {"PYTHONHOME", "VIRTUAL_ENV", "CONDA_PREFIX", "UV_OVERRIDE", "UV_LINK_MODE"}
    for name in kept | dropped:
        monkeypatch.setenv(name, "set")
    assert start.clean_environment().keys() & (kept | dropped) == kept


def test_windows_own_cpp_runtime_is_preferred(tmp_path):
    system, python = tmp_path / "System32", tmp_path / "python"
    lender = tmp_path / "Lib/site-packages/sklearn/.libs"
    for folder in system, python, lender:
        folder.mkdir(parents=True)
    for folder in system, lender:
        (folder / "msvcp140.dll").touch()
    start.lend_cpp_runtime(tmp_path, system, python)
    assert not (python / "msvcp140.dll").exists()
    (system / "msvcp140.dll").unlink()
    start.lend_cpp_runtime(tmp_path, system, python)
    assert (python / "msvcp140.dll").exists()
