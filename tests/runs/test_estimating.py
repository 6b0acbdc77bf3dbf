import itertools
from dataclasses import replace

import numpy as np
import pytest

from grnapp.errors import InputError
from grnapp.inference import probing
from grnapp.inference.probing import timed
from grnapp.inference.running import pose, run_recipe, sizes_of
from grnapp.methods.base import Solver
from grnapp.methods.recipe import build_recipe, catalogue
from grnapp.runs import estimate, recipe_for


@pytest.mark.parametrize("method", catalogue())
def test_standard_is_the_defaults(method):
    assert recipe_for(method, effort="standard") == build_recipe(method)


def test_effort_scales_the_ensembles_that_were_not_set():
    settings = {"members": "genie3,plsnet,tigress", "tigress.draws": 40}
    standard = build_recipe("nimefi", settings).settings()
    for effort, factor in ("quick", 0.25), ("thorough", 4):
        scaled = {key: standard[key] * factor for key in ("genie3.trees", "plsnet.draws")}
        assert recipe_for("nimefi", settings, effort).settings() == standard | scaled


def test_sizes_are_those_of_the_posed_problem(data, recipe):
    assert (
        sizes_of(data, recipe).targets
        == len(pose(data, recipe)[recipe.members[0].name].targets)
        == 30
    )
    assert sizes_of(data, recipe_for("genie3")).targets == 25


def test_a_run_too_large_for_memory_is_refused_everywhere(store, data, recipe):
    genes = tuple(map(str, range(1_000_000)))
    values = np.broadcast_to(np.float32(0), (20, len(genes)))
    huge = replace(data, values=values, genes=genes, regulators=genes, targets=genes)
    for act in estimate, store.create, run_recipe:
        with pytest.raises(InputError, match=r"GB of memory.*list of regulators"):
            act(huge, recipe)
    assert not store.list()


@pytest.mark.parametrize("probe_values", [300, 1_000_000])
def test_an_estimate_grows_with_the_work(data, monkeypatch, probe_values):
    monkeypatch.setattr("grnapp.inference.estimating._PROBE_VALUES", probe_values)
    monkeypatch.setattr("grnapp.inference.estimating.timed", lambda work: (work(), 0))
    monkeypatch.setattr("grnapp.inference.estimating.seconds_per_fit", lambda *_: 1e-3)
    result = estimate(data, recipe_for("plsnet", {"draws": 5000}), workers=1)
    assert result.seconds == result.cpu_seconds == pytest.approx(5000 * 30 * 1e-3, rel=0.05)


def test_rounds_are_counted_once(data, monkeypatch):
    """ENNET's ensemble is one chain of rounds, of which the probe makes a shorter one."""
    ticks = itertools.count()
    monkeypatch.setattr(probing, "_clock", lambda: next(ticks))
    monkeypatch.setattr("grnapp.inference.estimating.timed", lambda work: (work(), 0))
    monkeypatch.setattr("grnapp.inference.estimating._PROBE_SECONDS", 0)
    result = estimate(data, recipe_for("ennet", {"rounds": 1000}))
    # A tick for every ten rounds, and one more in each of the five probe-sized stretches.
    assert result.cpu_seconds == pytest.approx(105, rel=0.01)


class Clockwork(Solver):
    """A solver whose steps cost 5 ms and 0.1 ms for each target, on a clock of its own."""

    def __init__(self, problem, draws, rounds):
        self.problem, self.draws, self.rounds = problem, draws, rounds
        self.seconds, self.now = 3e-4 * rounds, 0.0

    def score(self, targets, draws, checkpoint):
        for _ in range(len(draws) * self.rounds):
            checkpoint()
            self.now += 5e-3 + 1e-4 * (targets.stop - targets.start)


@pytest.mark.parametrize(("draws", "rounds"), [(1, 1), (1000, 1), (1, 5000)])
def test_a_short_probe_finds_the_cost_of_a_whole_block(data, recipe, monkeypatch, draws, rounds):
    problem = replace(pose(data, recipe)[recipe.members[0].name], targets=np.zeros(2000, int))
    solver = Clockwork(problem, draws, rounds)
    monkeypatch.setattr(probing, "_clock", lambda: solver.now)
    seconds = probing.seconds_per_fit(solver, rounds, width=2000, budget=0.2)
    assert seconds == pytest.approx(rounds * (1e-4 + 5e-3 / 2000), rel=0.05)
    assert solver.now < 0.5


def test_the_clock_of_probes_sees_work_of_under_a_millisecond():
    assert all(timed(lambda: sum(range(10_000)))[1] > 0 for _ in range(5))
