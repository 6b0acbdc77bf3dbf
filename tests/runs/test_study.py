import io
import os
import time
from dataclasses import replace

import numpy as np
import pytest

import grnapp
from grnapp.data.known_edges import KnownEdges
from grnapp.runs.known import PRIOR, save_known_edges
from grnapp.runs.study import load_study, start_study, unfinished_study
from grnapp.trust import studies

VARY = {"plsnet.draws": ["4", "8", "12"]}


@pytest.fixture
def known(run, data):
    known = KnownEdges(data.genes, np.arange(3), np.arange(11, 14))
    save_known_edges(run, known)
    return known


def test_a_prior_scores_a_study_as_known_edges_do(run, data):
    edges, settings = KnownEdges(data.genes, np.arange(3), np.arange(11, 14)), run.recipe.settings
    save_known_edges(run, edges, PRIOR)
    start_study(run, VARY, 2).wait()
    for given in replace(data, known=edges), replace(data, prior=edges):
        expected = grnapp.study(given, "consensus", VARY, settings=settings, seeds=2)
        assert list(load_study(run).table.aupr) == list(expected.aupr)


def test_a_study_carries_on_after_its_finished_settings(run, data, known, monkeypatch):
    expected = grnapp.study(
        data, "consensus", VARY, settings=run.recipe.settings, seeds=2, known=known
    )
    made, run_recipe = [], studies.run_recipe

    def failing_once(*arguments, **options):
        made.append(options["seed"])
        if len(made) == 4:
            raise grnapp.InputError("Stopped.")
        return run_recipe(*arguments, **options)

    monkeypatch.setattr(studies, "run_recipe", failing_once)
    start_study(run, VARY, 2).wait()
    assert (len(unfinished_study(run).rows), load_study(run)) == (2, None)
    start_study(run, VARY, 2).wait()
    assert (len(made), unfinished_study(run)) == (8, None)
    assert load_study(run).table.equals(expected)


def test_accuracy_lapses_with_the_known_edges_and_returns_with_them(run, known):
    start_study(run, VARY, 2).wait()
    save_known_edges(run, None)
    assert list(load_study(run).table) == ["plsnet.draws", "seed", "agreement"]
    save_known_edges(run, known)
    assert not load_study(run).has_lapsed


def test_a_study_of_format_1_opens_and_lapses_also_when_packed(store, run, known):
    def outcomes():
        store.pack(run.id, file := io.BytesIO())
        return load_study(run), load_study(store.unpack(file))

    columns = {"draws": ["4"], "seed": [0], "aupr": [0.5], "auroc": [0.7], "agreement": [1.0]}
    run.attachments.save("parameter-study", columns)
    for path in run.folder.iterdir():
        os.utime(path, (time.time() - 60,) * 2)
    assert [each.table.to_dict("list") for each in outcomes()] == [columns] * 2
    save_known_edges(run, known)
    assert all(each.has_lapsed for each in outcomes())
