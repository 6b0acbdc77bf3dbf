"""What a sample sheet says about experiments, replicates and perturbed genes."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from grnapp.data.gene_matching import match_genes
from grnapp.methods.problem import Problem

Role: TypeAlias = Literal["experiment", "time", "treatment", "level", "deleted", "overexpressed"]

_HEADINGS: dict[Role, str] = {
    "experiment": "experiment|study|series",
    "time": "time|timepoint",
    "treatment": "perturbation|treatment|condition|drug",
    "level": "perturbationlevel|dose",
    "deleted": "deleted|deletion|knockout|knockedout|knockdown|ko",
    "overexpressed": "overexpressed|overexpression",
}
_NOTHING = re.compile("(?i)-?|n/?a|nan|none|control|ctrl|untreated|mock|vehicle|wt|wild.?type")


@dataclass(frozen=True)
class Condition:
    """Samples with equal conditions are replicates."""

    experiment: frozenset[str]
    time: frozenset[str]
    treatment: frozenset[str]
    level: frozenset[str]
    deleted: frozenset[str]
    overexpressed: frozenset[str]

    def controls(self, conditions: Collection[Condition]) -> list[Condition]:
        """The less perturbed conditions at the same time, and the start of its time course."""
        conditions = [each for each in conditions if each.experiment == self.experiment]
        course = [each for each in conditions if replace(each, time=self.time) == self]
        start = min(course, key=Condition._clock)
        unperturbed = [each for each in conditions if each._has_less_than(self)]
        return [*unperturbed, start] if start._clock() < self._clock() else unperturbed

    def _clock(self) -> float:
        number = re.search(r"-?\d+(\.\d+)?", min(self.time, default=""))
        return float(number[0]) if number else math.inf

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
    entries = {role: _entries(problem, pattern) for role, pattern in _HEADINGS.items()}
    for role in "deleted", "overexpressed":
        entries[role] = _as_genes(problem, entries[role])
    return [Condition(*sample) for sample in zip(*entries.values(), strict=True)]


def _entries(problem: Problem, pattern: str) -> list[frozenset[str]]:
    found: list[set[str]] = [set() for _ in range(problem.samples)]
    for heading, cells in () if problem.sample_sheet is None else problem.sample_sheet.items():
        if re.fullmatch(f"({pattern})(gene)?s?", re.sub("[^a-z]", "", str(heading).lower())):
            for entries, cell in zip(found, cells, strict=True):
                parts = map(str.strip, re.split("[,;]", str(cell)))
                entries.update(part for part in parts if not _NOTHING.fullmatch(part))
    return list(map(frozenset, found))


def _as_genes(problem: Problem, entries: list[frozenset[str]]) -> list[frozenset[str]]:
    genes = {
        name: next(iter(match_genes([name], problem.genes, problem.aliases).matched), name)
        for name in frozenset().union(*entries)
    }
    return [frozenset(genes[name] for name in names) for names in entries]
