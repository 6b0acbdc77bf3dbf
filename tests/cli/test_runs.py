import errno
import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import grnapp
from grnapp.cli import app
from grnapp.errors import InputError
from grnapp.paths import bundle_root
from grnapp.runs import BusyRunError, Store, recipe_for

FILE = bundle_root() / "sample_data" / "small_expression.tsv"
SETTINGS = {"members": "partial-correlation,plsnet", "draws": 64}

# The command, which saves every block, and is killed as it is about to put a given file in place.
DOOMED = """
import pathlib, sys, psutil
from grnapp.cli import main
from grnapp.engine.solving import _Saver

name, times, replace = sys.argv.pop(1), int(sys.argv.pop(1)), pathlib.Path.replace

def replace_or_die(draft, path):
    global times
    times -= path.name == name
    if not times:
        psutil.Process().kill()
    return replace(draft, path)

pathlib.Path.replace, _Saver.save_if_due = replace_or_die, _Saver.save
main()
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="module")
def expected():
    return grnapp.infer(FILE, settings=SETTINGS)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "edges.csv"


@pytest.fixture
def command(out):
    return ["infer", str(FILE), "-o", str(out), *(f"--set={k}={v}" for k, v in SETTINGS.items())]


def invoke(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def assert_written(out, expected):
    columns = ["regulator", "target", "rank"]
    assert (
        pd.read_csv(out)[columns].values.tolist() == expected.to_pandas()[columns].values.tolist()
    )


def test_the_command_saves_what_the_function_returns(command, out, expected, home):
    assert not home.exists()
    invoke(*command)
    [listed] = json.loads(invoke("runs", "list", "--json").stdout)
    assert listed["status"] == "finished"
    assert np.array_equal(Store().open(listed["id"]).ranking().scores, expected.scores)
    assert_written(out, expected)
    assert "Resuming" not in invoke(*command).stderr


def test_no_save_and_estimate_keep_nothing(command, out, expected, home):
    assert "GB of memory" in invoke(*command, "--estimate").stdout
    assert not out.exists()
    invoke(*command, "--no-save")
    assert_written(out, expected)
    assert not home.exists()


def test_effort_reaches_the_run(out):
    invoke("infer", FILE, "-o", out, "--method", "plsnet", "--effort", "quick")
    assert Store().list()[0].recipe.build() == recipe_for("plsnet", effort="quick")


def test_a_home_that_cannot_be_written_does_not_stop_the_command(command, out, expected, home):
    home.write_text("a file in the way")
    assert "cannot be saved" in invoke(*command).stderr
    assert_written(out, expected)


def test_nor_does_a_home_that_fills_up(command, out, expected, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("grnapp.runs.computing.write_scores", full)
    assert invoke(*command).stderr.count("No space left") == 1
    assert_written(out, expected)


def test_a_result_that_was_never_written_is_not_computed_again(command, out, expected, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("grnapp.export.write", lambda *_, **__: sys.exit(1))
        invoke(*command)
    monkeypatch.delattr("grnapp.runs.computing.run_recipe")
    invoke(*command)
    assert_written(out, expected)


def test_pack_unpack_resume_and_delete(out, expected, tmp_path):
    run = Store().create(grnapp.load(FILE), recipe_for("consensus", SETTINGS))
    assert "interrupted" in invoke("runs").stdout
    invoke("runs", "pack", run.id, tmp_path / "run.zip")
    copy = invoke("runs", "unpack", tmp_path / "run.zip").stdout.strip()
    invoke("runs", "resume", copy, "-o", out)
    assert_written(out, expected)
    invoke("runs", "delete", run.id, input="n\n")
    assert len(Store().list()) == 2
    invoke("runs", "delete", run.id, input="y\n")
    invoke("runs", "delete", copy, "--yes")
    assert not Store().list()
    with pytest.raises(InputError, match=r"missing\.zip"):
        invoke("runs", "unpack", tmp_path / "missing.zip")


@pytest.mark.parametrize(
    ("file", "times"),
    [("run.json", 1), ("member-1.json", 1), ("member-2-tally.npz", 9), ("result.json", 1)],
)
def test_the_same_command_resumes_after_a_kill(command, out, expected, file, times):
    killed = subprocess.run([sys.executable, "-c", DOOMED, file, str(times), *command])
    assert killed.returncode
    assert not out.exists()
    created = file != "run.json"
    assert [run.status for run in Store().list()] == ["interrupted"] * created
    assert not Store().damaged()
    for draft in Store().root.rglob("*.writing"):
        os.utime(draft, (1e9, 1e9))  # On Windows, a fresh one is left alone.

    assert ("Resuming" in invoke(*command).stderr) == created
    [run] = Store().list()
    assert np.array_equal(run.ranking().scores, expected.scores)
    assert not list(run.folder.glob(".*"))
    assert_written(out, expected)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process.")
def test_another_process_keeps_its_run_until_ctrl_c(command, out, expected):
    # A shell that runs the tests in the background passes on an ignored SIGINT.
    start = "import signal as s, grnapp.cli as c; s.signal(2, s.default_int_handler); c.main()"
    endless = [sys.executable, "-c", start, *command, "--set=draws=200000", "--workers=1"]
    with subprocess.Popen(endless, stderr=subprocess.PIPE, text=True) as process:
        try:
            while process.poll() is None and not list(Store().root.glob("*/member-2-tally.npz")):
                time.sleep(0.05)
            [run] = Store().list()
            assert run.status == "running"
            with pytest.raises(BusyRunError):
                invoke("runs", "resume", run.id)
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert (process.returncode, run.status) == (130, "cancelled")
    assert "same command again" in said
    assert "Traceback" not in said
    assert not out.exists()
