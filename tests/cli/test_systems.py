"""What the command does alike on every system."""

import os
import subprocess
import sys

import pytest

import grnapp


def python(*arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if "VECLIB" not in name}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment | variables, capture_output=True)


def test_the_version_is_printed_without_loading_numpy():
    ended = python("-X", "importtime", "-m", "grnapp", "--version")
    assert (ended.returncode, ended.stdout.split()) == (0, [b"grnapp", grnapp.__version__.encode()])
    assert b"typer" in ended.stderr
    assert b"numpy" not in ended.stderr


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_pipes_get_any_script_as_utf8(encoding, tmp_path):
    table = tmp_path / "表.csv"
    table.write_text("gene,a,b,c,d\nTGFβ1,1,2,3,4\n遺伝子,2,1,4,5\n", "utf-8")
    printed = python("-m", "grnapp", "inspect", table, PYTHONIOENCODING=encoding).stdout.decode()
    assert "TGFβ1" in printed
    assert "遺伝子" in printed
    refusal = python("-m", "grnapp", "inspect", "нет.csv", PYTHONIOENCODING=encoding).stderr
    assert "нет.csv" in refusal.decode()


def test_accelerate_is_held_to_one_thread_before_numpy_loads():
    script = (
        "import os, sys, grnapp\n"
        "print(os.environ['VECLIB_MAXIMUM_THREADS'], 'numpy' in sys.modules)"
    )
    assert python("-c", script).stdout.split() == [b"1", b"False"]


def test_the_installed_blas_survives_the_products_of_learning():
    script = (
        "import numpy\n"
        "for rows in range(64, 1100, 32):\n"
        "    terms = numpy.ones((rows, 24))\n"
        "    assert (terms.T @ (2 * terms) == 2 * rows).all()"
    )
    assert python("-c", script).returncode == 0
