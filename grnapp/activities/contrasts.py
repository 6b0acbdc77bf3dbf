"""Which samples are set against which."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grnapp.arrays import Bools
from grnapp.data.design import TREATMENTS, Design, is_control, is_unknown
from grnapp.data.times import as_times
from grnapp.errors import InputError
from grnapp.prepare.design.proposing import NEAR_COPIES
from grnapp.wording import shortened, some_of

MOST_GROUPS = 300
_USUAL_ROLES = (*TREATMENTS, "time")


@dataclass(frozen=True)
class Contrast:
    """Two groups of a sample-sheet `column`. A positive change is higher in `first`.

    With no `second`, it is against all the other groups. `at` narrows the samples, as in
    `Contrast("treatment", "salt", "mock", at=(("time", "20"),))`.
    """

    column: str
    first: str
    second: str | None = None
    """None stands for all the other groups."""
    at: tuple[tuple[str, str], ...] = ()
    """Only the samples that have these values in these columns."""

    def __str__(self) -> str:
        groups = self.first if self.second is None else f"{self.first} vs {self.second}"
        where = ", ".join(f"{column} {value}" for column, value in self.at)
        return f"{groups} at {where}" if where else groups

    @classmethod
    def from_json(cls, saved: Any) -> Contrast:
        """From `asdict`'s form."""
        at = tuple((str(column), str(value)) for column, value in saved["at"])
        return cls(saved["column"], saved["first"], saved["second"], at)

    def sides(self, design: Design) -> tuple[Bools, Bools]:
        """The samples of each. A sample without a label is on neither."""
        is_here = np.ones(design.size, bool)
        for column, value in self.at:
            is_here &= _in_groups(design, column, [value])
        others = groups_of(design, self.column) if self.second is None else [self.second]
        is_first = _in_groups(design, self.column, [self.first])
        return is_here & is_first, is_here & ~is_first & _in_groups(design, self.column, others)

    def fits(self, design: Design) -> bool:
        columns = {self.column, *dict(self.at)}
        return columns <= design.columns.keys() and all(map(np.any, self.sides(design)))


def groups_of(design: Design, column: str) -> list[str]:
    """In the order of time or dose where they have one, and otherwise as they first appear."""
    groups = [cell for cell in dict.fromkeys(_cells(design, column)) if not is_unknown(cell)]
    is_ordered = design.roles.get(column) in ("time", "dose") or all(map(str.isdigit, groups))
    if groups and is_ordered:
        return [groups[place] for place in np.argsort(as_times(groups, column)[0], kind="stable")]
    return groups


def grouping_columns(design: Design) -> list[str]:
    """Those whose groups can be compared, the likeliest first."""

    def unlikeliness(column: str) -> tuple[int, bool]:
        role, has_control = (
            design.roles.get(column),
            any(map(is_control, groups_of(design, column))),
        )
        if role in _USUAL_ROLES:
            return _USUAL_ROLES.index(role), not has_control
        return len(_USUAL_ROLES) + (role is not None), not has_control

    def has_groups(column: str) -> bool:
        count = len(set(design.columns[column]))
        is_label = count < design.size or design.roles.get(column) in _USUAL_ROLES
        return is_label and count <= MOST_GROUPS and len(groups_of(design, column)) > 1

    columns = (name for name in design.columns if design.roles.get(name) != "replicate")
    columns = (name for name in columns if name != NEAR_COPIES)
    return sorted(filter(has_groups, columns), key=unlikeliness)


def usual_contrast(design: Design, column: str) -> Contrast:
    """The largest group against the control, if one is named so; else against the rest."""
    groups, cells = groups_of(design, column), design.columns[column]
    if design.roles.get(column) in ("time", "dose") or len(groups) == 2:
        second, first = sorted((groups[0], groups[-1]), key=lambda group: not is_control(group))
        return Contrast(column, first, second)
    control = next(filter(is_control, groups), None)
    return Contrast(column, max((g for g in groups if g != control), key=cells.count), control)


def contrasts_for(design: Design, by: str, at: Iterable[str] = ()) -> list[Contrast]:
    """From the command's words.

    `by` is "COLUMN" for each group against the rest, or "COLUMN=A,B" for A against B. Each of `at`
    is "COLUMN=VALUE", with one value or several, or "COLUMN" for each of its values in turn.
    """
    column, named = _column_and_groups(design, by)
    if len(named) > 2 or len(set(named)) < len(named):
        raise InputError(f"Name two different groups of '{column}', as in {column}=A,B.")
    if named:
        contrasts = [Contrast(column, named[0], named[1] if named[1:] else None)]
    else:
        contrasts = [Contrast(column, group) for group in _few_groups(design, column)]
    for text in at:
        other, values = _column_and_groups(design, text)
        contrasts = at_each(design, contrasts, other, values)
    if not (contrasts := [each for each in contrasts if each.fits(design)]):
        raise InputError(f"'{column}' does not have two groups to compare among these samples.")
    return contrasts


def at_each(
    design: Design, contrasts: Sequence[Contrast], column: str, values: Sequence[str] = ()
) -> list[Contrast]:
    """Each contrast at each value of another column, where both of its sides have samples."""
    narrowed = (
        replace(contrast, at=(*contrast.at, (column, value)))
        for contrast in contrasts
        for value in values or _few_groups(design, column)
    )
    return [each for each in narrowed if each.fits(design)]


def _in_groups(design: Design, column: str, groups: Sequence[str]) -> Bools:
    return np.isin(list(dict.fromkeys(_cells(design, column))), groups)[design.factor(column)]


def _few_groups(design: Design, column: str) -> list[str]:
    if len(groups := groups_of(design, column)) > MOST_GROUPS:
        raise InputError(
            f"'{column}' has {len(groups):,} different values; the limit is {MOST_GROUPS} groups."
        )
    return groups


def _column_and_groups(design: Design, text: str) -> tuple[str, list[str]]:
    column, _, listed = (text, "", "") if text in design.columns else text.partition("=")
    column, listed = _meant(column, design.columns), listed.strip()
    cells = set(_cells(design, column))
    # A label may have commas of its own, with quotes around it or without.
    halves = [[listed[:at], listed[at + 1 :]] for at, mark in enumerate(listed) if mark == ","]
    for parts in [listed] * bool(listed), *halves, next(csv.reader([listed])):
        named = [_meant(part, cells) for part in parts]
        if not (missing := [name for name in named if name not in cells]):
            return column, named
    raise InputError(
        f"'{column}' has no group '{shortened(missing[0])}'. "
        f"It has: {some_of(groups_of(design, column), 20)}."
    )


def _meant(typed: str, labels: Collection[str]) -> str:
    """The one label that differs from it at most in case, or in how a number is written."""

    def key(text: str) -> str:
        return re.sub(r"(\.\d*[1-9])0+$|\.0+$", r"\1", text.casefold())

    typed = typed.strip()
    alike = [label for label in labels if key(label) == key(typed)]
    return alike[0] if len(alike) == 1 else typed


def _cells(design: Design, column: str) -> tuple[str, ...]:
    if column in design.columns:
        return design.columns[column]
    error = f"There is no sample-sheet column '{shortened(column)}'."
    if design.columns:
        raise InputError(f"{error} Choose among {some_of(design.columns, 20)}.")
    raise InputError(error).remedied("Give a sheet", "sample_sheet")
