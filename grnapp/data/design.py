"""How the experiment was laid out: which samples belong together, and in what order."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.data.times import as_numbers, as_times

Role: TypeAlias = Literal[
    "condition",
    "dose",
    "replicate",
    "copy",
    "subject",
    "batch",
    "study",
    "series",
    "time",
    "pseudotime",
    "perturbed",
    "deleted",
    "overexpressed",
]
"""Samples with the same label under "copy" are technical replicates, or near copies."""

TREATMENTS: tuple[Role, ...] = ("condition", "dose", "perturbed", "deleted", "overexpressed")
_NOTHING = re.compile("(?i)-?|n/?a|nan|none|control|ctrl|untreated|mock|vehicle|wt|wild.?type")
_REFERENCE = re.compile(
    r"(?i)dmso|pbs|saline|placebo|sham|baseline|healthy|normal|normoxi[ac]|scrambled?"
    r"|un(infected|stim\w*)"
)
_UNKNOWN = re.compile("(?i)|#?n/?a|<na>|nan|null")
_MOST_REPLICATES = 6
"""A larger group is a population, whose members differ in their own right."""


@dataclass(frozen=True)
class Design:
    """Factors number each sample's level from 0, and are None where no column has their role."""

    size: int
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Of the sample sheet, or proposed from the samples themselves. Not all have a role."""
    roles: Mapping[str, Role] = field(default_factory=dict)
    are_cells: bool = False
    centred_by: str | None = None
    """The column within whose groups preparation has centred every gene."""

    def of_samples(self, samples: Sequence[int] | Ints) -> Design:
        columns = {name: tuple(cells[i] for i in samples) for name, cells in self.columns.items()}
        return replace(self, size=len(samples), columns=columns)

    def factor(self, column: str) -> Ints:
        if column not in self._factors:
            self._factors[column] = numbered(self.columns[column])
        return self._factors[column]

    @cached_property
    def _factors(self) -> dict[str, Ints]:
        return {}

    def columns_with(self, *roles: Role) -> list[str]:
        return [name for name, role in self.roles.items() if role in roles]

    def telling_columns(self, most_groups: int) -> list[str]:
        """Those that form a few groups, to colour samples by. Replicates' numbers come last."""
        few = [name for name, cells in self.columns.items() if 1 < len(set(cells)) <= most_groups]
        return sorted(few, key=lambda name: self.roles.get(name) == "replicate")

    @cached_property
    def conditions(self) -> Ints | None:
        """What was done to a sample, time aside."""
        return self._crossed(self.columns_with(*TREATMENTS))

    @cached_property
    def groups(self) -> Ints | None:
        """The same condition at the same time in the same study: replicates of one another."""
        if not self.columns_with(*TREATMENTS, "time"):
            return None
        return self._crossed(self.columns_with(*TREATMENTS, "time", "study"))

    @cached_property
    def copies(self) -> Ints | None:
        return self._identities("copy")

    @cached_property
    def subjects(self) -> Ints | None:
        return self._identities("subject")

    @cached_property
    def series(self) -> Ints | None:
        """Samples that follow one culture or one individual through time."""
        named = self._identities("series")
        if named is None:
            return None if self.times is None else self.subjects
        # Series 1 of the treated and series 1 of the controls are two, if they share time points.
        if self.times is None or self.conditions is None:
            return named
        is_shared = len(set(zip(named, self.times, strict=True))) < self.size
        return numbered(zip(named, self.conditions, strict=True)) if is_shared else named

    @cached_property
    def batches(self) -> Ints | None:
        return self._crossed(self.columns_with("batch", "study"))

    @cached_property
    def centred_within(self) -> Ints | None:
        return None if self.centred_by is None else self.factor(self.centred_by)

    @property
    def times(self) -> Floats | None:
        """In `time_unit`; NaN where it is not known."""
        return self._clock[0]

    @property
    def time_unit(self) -> str:
        """Empty if the sheet names none."""
        return self._clock[1]

    @cached_property
    def pseudotimes(self) -> Floats | None:
        """Samples x branches; NaN where a cell is not on the branch."""
        branches = [as_numbers(self.columns[name]) for name in self.columns_with("pseudotime")]
        return np.column_stack(branches) if branches else None

    def entries(self, *roles: Role) -> list[frozenset[str]]:
        """What each sample's cells list, without the words for a control."""
        found: list[set[str]] = [set() for _ in range(self.size)]
        for name in self.columns_with(*roles):
            for entries, cell in zip(found, self.columns[name], strict=True):
                parts = map(str.strip, re.split("[,;]", cell))
                entries.update(part for part in parts if not _NOTHING.fullmatch(part))
        return list(map(frozenset, found))

    @cached_property
    def factors(self) -> list[Ints]:
        """Every way in which the design puts samples together, the order of time aside."""
        named = self.columns_with(*TREATMENTS, "batch", "study")
        factors = list(map(self.factor, named))
        others = self.conditions, self.batches, self.centred_within, self.subjects, self.copies
        factors += [each for each in (*others, self.series) if each is not None]
        distinct = {each.tobytes(): each for each in factors if 1 < level_count(each) < self.size}
        return list(distinct.values())

    @cached_property
    def courses(self) -> list[Ints]:
        """The sets that may drift together in time, from all samples down to each series."""
        treated = self._crossed(self.columns_with(*TREATMENTS, "study"))
        # Where no series is named, replicate 1 at each time may still be one culture.
        series = self.series
        if series is None:
            series = crossed(self.size, treated, self._crossed(self.columns_with("replicate")))
        courses = crossed(self.size), crossed(self.size, treated), series
        return list({each.tobytes(): each for each in courses}.values())

    @cached_property
    def units(self) -> Ints:
        """Each sample's independent unit: the widest set that it shares a source or a fate with."""
        # One donor's samples are all that there is to compare, but one series is still one course.
        sources = [self.copies, self.series]
        if level_count(self.subjects) > 1:
            sources.append(self.subjects)
        fates = [each for each in (self.groups, self.centred_within) if level_count(each) > 1]
        units: Ints = np.arange(self.size)
        for factor in *sources, *(each for each in fates if each is not None and is_small(each)):
            if factor is not None and is_nested(units, factor):
                units = factor
        return units

    @property
    def unit_count(self) -> int:
        return level_count(self.units)

    @cached_property
    def _clock(self) -> tuple[Floats | None, str]:
        names = self.columns_with("time")
        return as_times(self.columns[names[0]], names[0]) if names else (None, "")

    def _crossed(self, names: list[str]) -> Ints | None:
        return crossed(self.size, *map(self.factor, names)) if names else None

    def _identities(self, role: Role) -> Ints | None:
        """A sample whose label is missing stands alone."""
        if not (names := self.columns_with(role)):
            return None
        is_missing = np.ones(self.size, bool)
        for name in names:
            labels = dict.fromkeys(self.columns[name])
            is_missing &= np.array([*map(is_unknown, labels)], bool)[self.factor(name)]
        return renumbered(
            np.where(
                is_missing, ~np.arange(self.size), crossed(self.size, *map(self.factor, names))
            )
        )


def numbered(labels: Iterable[Hashable]) -> Ints:
    """In the order in which they first appear."""
    levels: dict[Hashable, int] = {}
    return np.array([levels.setdefault(label, len(levels)) for label in labels], np.intp)


def renumbered(keys: Ints) -> Ints:
    """`numbered`, for whole numbers, and many times quicker."""
    _, firsts, levels = np.unique(keys, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[levels]


def crossed(size: int, *factors: Ints | None) -> Ints:
    """The combinations of the factors' levels; a single level if there are none."""
    levels: Ints = np.zeros(size, np.intp)
    for factor in factors:
        if factor is not None:
            levels = renumbered(levels * size + np.unique(factor, return_inverse=True)[1])
    return levels


def is_small(factor: Ints) -> bool:
    """Whether its levels are sets of replicates, rather than populations."""
    return bool(np.median(np.bincount(factor)) <= _MOST_REPLICATES)


def level_count(factor: Ints | None) -> int:
    return 0 if factor is None else int(factor.max(initial=-1)) + 1


def is_nested(inner: Ints, outer: Ints) -> bool:
    """Whether each level of `inner` lies within one level of `outer`."""
    return level_count(crossed(len(inner), inner, outer)) == level_count(inner)


def is_unknown(cell: str) -> bool:
    """Not "none" or "-", which often name the controls."""
    return bool(_UNKNOWN.fullmatch(cell))


def is_control(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell) or _REFERENCE.fullmatch(cell))
