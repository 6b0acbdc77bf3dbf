"""The formulas behind a run of symbolic regression. The seed brings them back, so none is saved."""

from grnapp.methods.lagging import lagged
from grnapp.methods.problem import Problem
from grnapp.methods.symbolic import SYMBOLIC, Formula, SymbolicParameters, SymbolicSolver
from grnapp.runs.run import Run
from grnapp.settings import validated


def has_formulas(run: Run, gene: str) -> bool:
    return SYMBOLIC.name in run.finished_members and gene in run.data.targets


def best_formulas(run: Run, gene: str) -> list[Formula]:
    (member,) = (each for each in run.recipe.members if each.name == SYMBOLIC.name)
    parameters = validated(SymbolicParameters, member.parameters, member.name)
    problem = Problem.of(run.data)
    problem = lagged(problem) if parameters.lag == "on" else problem
    return SymbolicSolver(problem, parameters, run.seed).best_formulas(gene)
