"""Symbolic regression: which regulators survive in evolved formulas."""

from dataclasses import dataclass

import numpy as np
from pydantic import Field

from grnapp.arrays import Floats, Ints
from grnapp.kernels.evolution import CONSTANTS, OPERATIONS, evolve
from grnapp.kernels.lanes import LANES
from grnapp.methods.base import Checkpoint, LaggableParameters, Method, Solver, ensemble_field
from grnapp.methods.problem import Problem, stream_key
from grnapp.methods.subsampling import NIMEFI


class SymbolicParameters(LaggableParameters):
    evolutions: int = ensemble_field(4, "Evolutions", "Independent evolutions for each target.")
    population: int = Field(
        2000, ge=100, le=100_000, title="Population", description="Formulas in each generation."
    )
    generations: int = Field(
        20, ge=1, le=1000, title="Generations", description="How long each evolution lasts."
    )
    largest: int = Field(
        21, ge=3, le=63, title="Largest formula", description="Counting terms and operations."
    )
    tournament: int = Field(
        4, ge=2, le=100, title="Tournament", description="Formulas that compete to be a parent."
    )


@dataclass(frozen=True)
class Formula:
    """The target's standardised expression follows a straight-line function of `text`."""

    text: str
    size: int
    explained: float
    """The share of the target's variance, on the samples that the formula was fitted to."""


def _padded(rows: Floats) -> Floats:
    return np.pad(rows, ((0, 0), (0, -rows.shape[1] % LANES))).astype(np.float32, order="C")


class SymbolicSolver(Solver):
    width = 2

    def __init__(self, problem: Problem, parameters: SymbolicParameters, seed: int) -> None:
        self.problem, self._parameters, self._seed = problem, parameters, seed
        constants = np.outer(CONSTANTS, np.ones(problem.samples))
        self._terms = _padded(np.r_[problem.regulator_values().T, constants])
        self.draws = parameters.evolutions
        self.seconds = (
            parameters.population * parameters.generations * (2e-7 + 1e-9 * problem.samples)
        )

    def _evolve(self, target: int, evolution: int) -> tuple[Ints, Ints, Floats]:
        problem, parameters = self.problem, self._parameters
        gene = problem.targets[target]
        rows = np.stack([problem.outcome_of(gene), np.ones(problem.samples)])
        return evolve(
            self._terms,
            _padded(rows / np.sqrt(problem.samples)),
            int(problem.own_rows(slice(target, target + 1))[0]),
            parameters.population,
            parameters.generations,
            parameters.largest,
            parameters.tournament,
            stream_key(self._seed, "symbolic", problem.genes[gene]),
            evolution,
        )

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        regulators = len(self.problem.regulators)
        shares = np.zeros((regulators, targets.stop - targets.start), np.float32)
        for column, target in enumerate(range(targets.start, targets.stop)):
            for evolution in draws:
                checkpoint()
                formulas, sizes, _ = self._evolve(target, evolution)
                used = np.arange(formulas.shape[1]) < sizes[:, None]
                members, places = np.nonzero(used & (formulas >= 0) & (formulas < regulators))
                present = np.unique(members * regulators + formulas[members, places]) % regulators
                shares[:, column] += np.bincount(present, minlength=regulators) / len(formulas)
        return shares

    def best_formulas(self, gene: str) -> list[Formula]:
        """The target's Pareto front, smallest first: each formula beats all the smaller ones."""
        problem = self.problem
        target = problem.names(problem.targets).index(gene)
        runs = [self._evolve(target, evolution) for evolution in range(self.draws)]
        formulas, sizes, errors = (np.concatenate(part) for part in zip(*runs, strict=True))
        terms = [*problem.names(problem.regulators), *(f"{value:g}" for value in CONSTANTS)]
        front: list[Formula] = []
        for index in np.lexsort((errors, sizes)):
            explained = float(1 - errors[index])
            if explained > (front[-1].explained if front else 0) + 1e-4:
                text = _written(formulas[index, : sizes[index]], terms)
                front.append(Formula(text, int(sizes[index]), explained))
        return front


def _written(formula: Ints, terms: list[str]) -> str:
    stack: list[str] = []
    for token in formula:
        if token >= 0:
            stack.append(terms[token])
        else:
            stack[-2:] = [OPERATIONS[-1 - token].format(*stack[-2:])]
    return stack[0]


SYMBOLIC = Method(
    name="symbolic",
    title="Symbolic regression",
    summary="the share of formulas that contain each regulator, after Pareto genetic programming "
    "on error and size",
    advice="Gives readable formulas for each target.",
    citation=NIMEFI,
    departures="The paper used proprietary software. Ours uses Pareto tournaments on 1 - r² and "
    "size, over +, -, *, a / (1 + b²), min and max.",
    parameters=SymbolicParameters,
    solver=SymbolicSolver,
)
