"""Other programs read our files. Plain `pytest` leaves these tests out: `pytest tests/interop`."""

import os
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

import grnapp

NAMES = (
    *("遺伝子", "TGFβ1", "NA", "nan", "001", "2310009E13", "1-Mar", "SEPT2", "TRUE", "_x0041_"),
    *("=cmd", "=1+1", "@SUM(A1)", "-x", 'say "hi"', "it's", "a&b", "<b>", "a,b", "a;b", "#1"),
    "two words",
)
GUARDED = {name: f"'{name}" for name in ("=cmd", "=1+1", "@SUM(A1)", "-x")}
"""As CSV and TSV tables have them."""


def require(is_installed, package):
    if not is_installed:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{package} is not installed")


def run(program, *arguments):
    """What it printed."""
    require(shutil.which(program), program)
    done = subprocess.run(
        [program, *map(str, arguments)],
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def expression_of(genes):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(len(genes), 4)) @ rng.normal(size=(4, 60))
    samples = [f"s{number}" for number in range(60)]
    return pd.DataFrame(values + rng.normal(size=values.shape), genes, samples)


def analysis_of(genes):
    """Its tables have text, whole numbers, fractions, truth values and empty cells."""
    return grnapp.check(
        grnapp.load(expression_of(genes), genes_in="rows", regulators=genes),
        known=pd.DataFrame({"regulator": genes[:5] * 2, "target": genes[5:15]}),
        method="consensus",
        settings={"members": "pearson,tigress", "tigress.draws": 10},
    )


@pytest.fixture(scope="session")
def network():
    network = analysis_of(NAMES).cut("all")
    edges = network.edge_table()
    assert set(edges["regulator"]) == set(edges["target"]) == set(NAMES)
    assert edges["rank_tigress"].isna().any()
    assert edges["known"].any()
    return network


@pytest.fixture
def saved(network, tmp_path):
    def save(name, format=None, network=network):
        grnapp.save(network, tmp_path / name, format=format)
        return tmp_path / name

    return save


def assert_same_values(found, wanted):
    """Text is the same text, and a number the same float32."""
    for title, column in wanted.items():
        if column.dtype.kind in "iuf":
            assert found[title].dtype.kind in "iuf", title
            np.testing.assert_array_equal(found[title].astype("f4"), column.astype("f4"), title)
        else:
            assert list(found[title]) == list(column), title
