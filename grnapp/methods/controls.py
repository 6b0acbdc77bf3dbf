"""Each sample's perturbations, and the samples that serve as its controls."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from grnapp.data.gene_matching import match_genes
from grnapp.methods.problem import Problem


@dataclass(frozen=True)
class Condition:
    """Samples with equal conditions are replicates."""

    experiment: frozenset[str]
    time: float
    """Infinite where it is not known."""
    treatment: frozenset[str]
    level: frozenset[str]
    deleted: frozenset[str]
    overexpressed: frozenset[str]

    def controls(self, conditions: Collection[Condition]) -> list[Condition]:
        """The less perturbed conditions at the same time, and the start of its time course."""
        conditions = [each for each in conditions if each.experiment == self.experiment]
        course = [each for each in conditions if replace(each, time=self.time) == self]
        start = min(course, key=lambda each: each.time)
        unperturbed = [each for each in conditions if each._has_less_than(self)]
        return [*unperturbed, start] if start.time < self.time else unperturbed

    def _has_less_than(self, other: Condition) -> bool:
        mine = self.treatment, self.deleted, self.overexpressed
        theirs = other.treatment, other.deleted, other.overexpressed
        return (
            self.time == other.time
            and mine != theirs
            and all(map(frozenset.issubset, mine, theirs))
        )


def conditions_of(problem: Problem) -> list[Condition]:
    """Each sample's condition, with genes named as the problem names them."""
    design = problem.design
    times = np.full(design.size, np.nan) if design.times is None else design.times
    parts = (
        design.entries("study", "series"),
        np.where(np.isnan(times), np.inf, times).tolist(),
        design.entries("condition", "perturbed"),
        design.entries("dose"),
        _as_genes(problem, design.entries("deleted")),
        _as_genes(problem, design.entries("overexpressed")),
    )
    return [Condition(*sample) for sample in zip(*parts, strict=True)]


def _as_genes(problem: Problem, entries: list[frozenset[str]]) -> list[frozenset[str]]:
    genes = {
        name: next(iter(match_genes([name], problem.genes, problem.aliases).matched), name)
        for name in frozenset().union(*entries)
    }
    return [frozenset(genes[name] for name in names) for names in entries]
