"""Compiles a recipe's kernels before they are needed."""

from contextlib import suppress

import numpy as np

from grnapp.errors import InputError
from grnapp.kernels.lanes import LANES
from grnapp.methods.base import Solver
from grnapp.methods.problem import Problem
from grnapp.methods.recipe import Member, Recipe, ensemble_sizes

PROBE_DRAWS = 200
_SAMPLES = 24


def warm_up(recipe: Recipe) -> None:
    """Run each member on a little noise. This takes seconds once, and milliseconds after."""
    for member in recipe.members:
        with suppress(InputError):  # A method may need something, such as a sample sheet.
            tiny_solver(member).score(slice(0, LANES), range(1), lambda: None)


def tiny_solver(member: Member) -> Solver:
    genes = np.arange(LANES)
    values = np.random.default_rng(0).standard_normal((_SAMPLES, LANES), np.float32)
    values = (values - values.mean(axis=0)) / values.std(axis=0)
    problem = Problem(values, tuple(map(str, genes)), genes, genes)
    return short_solver(member, problem)


def short_solver(member: Member, problem: Problem) -> Solver:
    """The member's solver, with an ensemble of at most PROBE_DRAWS."""
    sizes = {key: min(size, PROBE_DRAWS) for key, size in ensemble_sizes(member).items()}
    return member.method.solver(problem, member.changed(**sizes).parameters, 0)
