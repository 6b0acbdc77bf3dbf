"""From prepared data and a recipe to a ranking."""

from __future__ import annotations

import platform
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import version
from typing import Protocol, TypeVar

import numpy as np

from grnapp.data.prepared import PreparedData
from grnapp.engine.memory import Sizes, require_memory
from grnapp.engine.progress import Monitor
from grnapp.engine.solving import Executor, Tallies, cost_of, solve
from grnapp.engine.threads import Threads, serial_blas
from grnapp.errors import InputError
from grnapp.inference.settling import settled
from grnapp.inference.timing import with_lag_settled
from grnapp.methods.base import Correction, Solver
from grnapp.methods.blends import Rule
from grnapp.methods.lagging import lagged
from grnapp.methods.problem import Problem, stream_key
from grnapp.methods.recipe import Member, Recipe
from grnapp.methods.saved_recipe import SavedMember
from grnapp.parallel import awaited, in_background, using_cores
from grnapp.ranking.combining import combine
from grnapp.ranking.corrections import corrected
from grnapp.ranking.ranking import Ranking
from grnapp.ranking.rounding import round_low_scores
from grnapp.version import __version__

Result = TypeVar("Result")

_BACKGROUND_TARGETS = 1000


class Journal(Tallies, Protocol):
    """Keeps a run's work from one attempt to the next."""

    def load_member(self, name: str) -> tuple[Ranking, float] | None:
        """A finished member's raw scores, and its weight in the run's progress."""

    def save_member(self, member: Member, raw: Ranking, cost: float) -> None: ...


def run_recipe(
    data: PreparedData,
    recipe: Recipe,
    *,
    seed: int = 0,
    executor: Executor | None = None,
    monitor: Monitor | None = None,
    journal: Journal | None = None,
    has_room: bool = False,
) -> Ranking:
    """Run every member and combine them. Raises `CancelledError` if the monitor is cancelled.

    A run that cannot fit in memory is refused, unless it is part of work that `has_room`.
    """
    executor, monitor = executor or Threads(), monitor or Monitor()
    if not has_room:
        require_memory(sizes_of(data, recipe), executor.workers)
    recipe = settled(data, recipe)
    raw: dict[str, Ranking] = {}
    costs: dict[str, float] = {}
    for member in recipe.members:
        if journal and (kept := journal.load_member(member.name)):
            raw[member.name], costs[member.name] = kept
    left = [member for member in recipe.members if member.name not in raw]

    def on_all_cores(work: Callable[[], Result]) -> Result:
        shared = using_cores(executor.workers, monitor.checkpoint)(work)
        return awaited(in_background(shared), monitor.checkpoint)

    def set_up() -> dict[str, Solver]:
        problems, solvers = pose(data, recipe), {}
        with serial_blas():
            for member in left:
                monitor.checkpoint()
                problem = problems[member.name]
                solvers[member.name] = member.method.solver(problem, member.parameters, seed)
        return solvers

    with serial_blas():
        solvers = on_all_cores(set_up)
        costs |= {name: cost_of(solver) for name, solver in solvers.items()}
        monitor.expect({member.name: costs[member.name] for member in recipe.members})
        for name in raw:
            monitor.skip(name, 1)
        for member in left:
            problem = solvers[member.name].problem
            scores = solve(member.name, solvers.pop(member.name), executor, monitor, journal)
            raw[member.name] = Ranking(
                round_low_scores(scores),
                problem.names(problem.regulators),
                problem.names(problem.targets),
                member.name,
                member.method.directed or member.lag == "on",
            )
            if journal:
                journal.save_member(member, raw[member.name], costs[member.name])
    return on_all_cores(partial(assemble, recipe, raw, data.targets))


def sizes_of(data: PreparedData, recipe: Recipe) -> Sizes:
    """The sizes of the problem that `pose` would make."""
    compared = any(
        member.parameters.correction != "none" or member.method.compares_targets
        for member in recipe.members
    )
    background = min(_BACKGROUND_TARGETS, len(data.genes)) if compared else 0
    stored = None if isinstance(data.values, np.ndarray) else int(data.values.nnz)
    members = with_lag_settled(data, recipe).members
    unlagged = [member for member in members if member.lag != "on"]
    undirected = [member for member in unlagged if not member.method.directed]
    others = [member.method for member in recipe.members if not member.method.sparse_products]
    return Sizes(
        samples=len(data.samples),
        genes=len(data.genes),
        regulators=len(data.regulators),
        targets=max(len(data.targets), background),
        members=len(recipe.members),
        corrected=sum(
            member.parameters.correction != "none" or member in undirected for member in members
        ),
        undirected=bool(undirected),
        gene_matrices=sum(member.method.gene_matrices for member in unlagged),
        at_once=sum(member.method.gene_matrices > 0 for member in unlagged),
        lagged=len(recipe.members) - len(unlagged),
        stored=stored,
        keeps_sparse=stored is not None and not others and len(unlagged) == len(recipe.members),
        makes_dense=stored is not None and any(method.gene_matrices for method in others),
    )


def pose(data: PreparedData, recipe: Recipe) -> dict[str, Problem]:
    """The problem that each member of a settled recipe solves.

    Corrections compare an edge with its regulator's other edges, and a short list of chosen
    targets is no fair background. Other genes are then scored too, and left out of the result.
    """
    problem = Problem.of(data)
    if wanted := sizes_of(data, recipe).targets - len(problem.targets):
        others = np.setdiff1d(np.arange(len(problem.genes)), problem.targets)
        extra = np.random.default_rng(stream_key("background")).permutation(others)[:wanted]
        problem = replace(problem, targets=np.union1d(problem.targets, extra))
    in_time = cache(partial(lagged, problem))
    return {member.name: in_time() if member.lag == "on" else problem for member in recipe.members}


def assemble(recipe: Recipe, raw: Mapping[str, Ranking], targets: tuple[str, ...]) -> Ranking:
    """Correct and combine the members' raw scores, for the chosen targets."""
    corrections = {member.name: member.parameters.correction for member in recipe.members}
    weights = {member.name: member.parameters.weight for member in recipe.members}
    return mix(raw, corrections, recipe.rule, recipe.name, targets, weights)


def mix(
    raw: Mapping[str, Ranking],
    corrections: Mapping[str, Correction],
    rule: Rule,
    name: str,
    targets: tuple[str, ...],
    weights: Mapping[str, float],
) -> Ranking:
    """The same for the members named in `corrections`, with no need of their methods."""
    members = {
        member: _only(corrected(raw[member], correction), targets)
        for member, correction in corrections.items()
    }
    if len(members) == 1:
        return next(iter(members.values()))
    return combine(members, rule, name, weights)


def require_correctable(
    data: PreparedData, member: SavedMember, raw: Ranking, correction: Correction
) -> None:
    """Refuse another correction where it would not give what a fresh run gives."""
    if correction == member.parameters.get("correction", "none"):
        return
    as_run = member.build()
    if correction != "none" and len(raw.targets) < min(_BACKGROUND_TARGETS, len(data.genes)):
        why = "it scored only the chosen targets, and a correction compares them with other genes"
    elif as_run.method.is_fitted_to_correction(Problem.of(data), as_run.parameters, correction):
        why = "its scores are fitted to the correction that it was run with"
    else:
        return
    raise InputError(f"{member.title} cannot take another correction: {why}. Repeat the run.")


def _only(ranking: Ranking, targets: tuple[str, ...]) -> Ranking:
    if len(targets) == len(ranking.targets):
        return ranking
    chosen = set(targets)
    columns = [column for column, gene in enumerate(ranking.targets) if gene in chosen]
    names = tuple(ranking.targets[column] for column in columns)
    return replace(ranking, scores=ranking.scores.take(columns, axis=1), targets=names)


@cache
def versions() -> dict[str, str]:
    """The software that the scores depend on."""
    packages = {name: version(name) for name in ("numba", "numpy", "scipy")}
    return {"grnapp": __version__, **packages, "python": platform.python_version()}
