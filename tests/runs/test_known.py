from dataclasses import asdict, replace

import numpy as np
import pytest

import grnapp
from grnapp.read.edges.known import read_known_edges
from grnapp.resources.examples import EXAMPLES
from grnapp.runs import DamagedRunError, Store, recipe_for
from grnapp.runs.known import load_known_edges, save_known_edges


def test_known_edges_are_kept_checked_and_removed(tmp_path):
    example = EXAMPLES["small"]
    run = Store(tmp_path).create(grnapp.load(example.expression), recipe_for("genie3"))
    known = read_known_edges(example.known_edges)
    known = replace(known, signs=np.arange(len(known)) % 3 - 1, weights=known.weights / 2)
    save_known_edges(run, known)
    np.testing.assert_equal(asdict(load_known_edges(run)), asdict(known))
    save_known_edges(run, replace(known, genes=known.genes[:3]))
    with pytest.raises(DamagedRunError):
        load_known_edges(run)
    save_known_edges(run, None)
    assert load_known_edges(run) is None
