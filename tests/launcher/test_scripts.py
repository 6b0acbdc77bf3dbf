"""The scripts up to the hand-over, with a stand-in for uv that makes a Python which only echoes."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.launcher.computer import PROJECT, UV_VERSION, Computer
from tests.resources.mirror import Mirror

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's programs")

UV = """#!/bin/sh
for folder; do :; done
echo "uv: $UV_PYTHON_INSTALL_MIRROR"
mkdir -p "$folder/bin"
printf '#!/bin/sh\\nprintf "<%%s>" "$@"; exit $STATUS' >"$folder/bin/python"
/bin/chmod +x "$folder/bin/python"
"""


@pytest.fixture
def computer(tmp_path):
    with Mirror() as mirror:
        computer = Computer(tmp_path, mirror)
        shutil.copytree(PROJECT / "launcher", computer.project / "launcher")
        for file in PROJECT.glob("Start on *"):
            shutil.copy(file, computer.project)
        (tmp_path / "uv").write_text(UV)
        (tmp_path / "uv").chmod(0o755)
        computer.offer_uv(tmp_path / "uv")
        computer.env["STATUS"] = "0"
        yield computer


@pytest.mark.parametrize("file", ["Start on Linux.sh", "Start on Mac.command"])
def test_only_the_first_start_downloads(computer, file):
    handed_over = f"<-I><{computer.project}/launcher/start.py><infer><a b.csv>"
    said, status = computer.run("infer", "a b.csv", file=file)
    assert (status, said.endswith(handed_over)) == (0, True), said
    assert f"uv: {computer.mirror.url}/github.com/astral-sh/python-build-standalone/" in said
    assert computer.run("infer", "a b.csv", file=file) == (handed_over, 0)
    assert len(computer.mirror.asked) == 1


@pytest.mark.parametrize(
    ("answer", "cause"), [(b"<html>Log in", "not the expected file"), (503, "503")]
)
def test_a_failed_download_is_explained_and_tried_again(computer, answer, cause):
    answers = computer.mirror.answers
    computer.mirror.answers = {"uv": answer}
    said, status = computer.run()
    assert (status, cause in said, "Check that this computer is online" in said) == (1, True, True)
    assert not list(computer.set_up.rglob("uv"))
    computer.mirror.answers = answers
    assert computer.run()[1] == 0


def test_wget_serves_where_curl_is_missing(computer):
    (computer.programs / "curl").unlink()
    (computer.programs / "wget").symlink_to(shutil.which("wget") or pytest.skip("no wget"))
    assert computer.run()[1] == 0


def test_a_failure_keeps_the_window_open(computer):
    computer.env["STATUS"] = "1"
    keyboard, terminal = os.openpty()
    with computer.start(stdin=terminal) as process:
        assert any("The lines above say why" in line for line in process.stdout)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        os.write(keyboard, b"\n")
        assert process.wait(60) == 1
    os.close(keyboard)
    os.close(terminal)


def test_a_file_manager_gets_a_terminal(computer):
    computer.env["DISPLAY"] = "none"
    computer.add_program("konsole", 'echo "window $1"; shift; exec "$@"')
    said, status = computer.run()
    assert (status, said.startswith("window -e"), "start.py>" in said) == (0, True, True)


@pytest.mark.parametrize(("processor", "build"), [("arm64", "aarch64"), ("x86_64", "x86_64")])
def test_a_mac_asks_for_its_own_build_and_leaves_apples_python_alone(computer, processor, build):
    computer.add_program("uname", f'[ "$1" = -s ] && echo Darwin || echo {processor}')
    computer.add_program("python3", "echo dialog")
    said, _ = computer.run(file="Start on Mac.command")
    assert computer.mirror.asked[0].endswith(f"/uv-{build}-apple-darwin.tar.gz")
    assert "Library/Application Support/grnapp-launcher" in said
    assert "dialog" not in said


def test_windows_gets_the_same_uv_and_its_own_line_ends():
    text = (PROJECT / "Start on Windows.bat").read_bytes().decode("ascii")
    assert f'set "version={UV_VERSION}"' in text
    assert not re.search(r"(?<!\r)\n", text)
