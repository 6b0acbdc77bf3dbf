"""The design that the sheet, the samples' names and their values suggest, and the user corrects."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, cast, get_args

import numpy as np

from grnapp.arrays import Ints
from grnapp.data.columns import Roles, by_heading
from grnapp.data.design import Design, Role, is_nested, level_count, numbered
from grnapp.data.embedding import without_coordinates
from grnapp.data.prepared import PreparedData
from grnapp.data.times import as_numbers
from grnapp.errors import InputError, blaming
from grnapp.prepare.design.headings import holds, names_cells_source, role_of
from grnapp.prepare.design.likeness import Likeness
from grnapp.prepare.design.names import columns_from_names
from grnapp.wording import shortened, some_of

if TYPE_CHECKING:
    import pandas as pd

NO_ROLE = "none"
NEAR_COPIES, NAME_STEM = "near copies", "stem of the name"
_FEWEST_SUBJECTS, _MOST_DOSES = 3, 8
_ALIKE: tuple[Role, ...] = ("condition", "subject", "series", "time", "copy")


def chosen_roles(choices: Roles) -> dict[str, str]:
    chosen = by_heading(choices)
    for column, role in chosen.items():
        if not column or role not in (*get_args(Role), NO_ROLE):
            raise InputError(
                f"'{shortened(f'{column}={role}')}' is no part of a design. Give COLUMN=ROLE, "
                f"where the role is one of: {', '.join(get_args(Role))}, {NO_ROLE}."
            )
    return chosen


def stated_design(
    samples: Sequence[str], sheet: pd.DataFrame | None, choices: Roles, *, are_cells: bool
) -> Design:
    """What the headings, the names and the user say, before any value is looked at."""
    with blaming("design"):
        chosen = chosen_roles(choices)
    columns = {} if sheet is None else {str(k): tuple(map(str, v)) for k, v in sheet.items()}
    columns = without_coordinates(columns)
    roles = {name: role for name, cells in columns.items() if (role := role_of(name, cells))}
    are_cells = are_cells or "pseudotime" in (roles | chosen).values()
    sources = (name for name in columns if names_cells_source(name, columns[name], are_cells))
    roles |= dict.fromkeys(sources, "subject")
    named = {} if are_cells else columns_from_names(samples)
    stated = (role for name, role in (roles | chosen).items() if name in columns)
    if set(_ALIKE).isdisjoint(stated):
        named = {name: cells for name, cells in named.items() if name not in columns}
        columns, roles = (
            columns | named,
            roles | {name: cast(Role, name.split()[0]) for name in named},
        )
    elif named:
        stems = tuple(
            map(" ".join, zip(*(named[k] for k in named if k != "replicate"), strict=True))
        )
        if NAME_STEM in chosen or _are_finer_units(stems, Design(len(samples), columns, roles)):
            columns, roles = columns | {NAME_STEM: stems}, roles | {NAME_STEM: "condition"}
    chosen.pop(NEAR_COPIES, None)
    with blaming("design"):
        return Design(len(samples), columns, _corrected(roles, chosen, columns), are_cells)


def _are_finer_units(stems: tuple[str, ...], design: Design) -> bool:
    """Whether the names show sets of replicates within the sheet's large groups."""
    finer = Design(design.size, {NAME_STEM: stems}, {NAME_STEM: "condition"}).units
    has_none = design.unit_count == design.size > level_count(finer)
    return has_none and design.groups is not None and is_nested(finer, design.groups)


def propose_design(
    data: PreparedData,
    choices: Roles = (),
    *,
    are_cells: bool = False,
    centred_by: str | None = None,
) -> Design:
    """The stated design, with what the values add to it."""
    design = stated_design(data.samples, data.sample_sheet, choices, are_cells=are_cells)
    chosen, are_cells, columns = chosen_roles(choices), design.are_cells, dict(design.columns)
    likeness = cache(partial(Likeness.of, data.values, data.genes, data.samples))
    if not are_cells and (alike := likeness()) and (copies := alike.near_copies()) is not None:
        columns[NEAR_COPIES] = _named_after_first(copies, data.samples)
        own = {name: role for name, role in chosen.items() if name == NEAR_COPIES}
        design = replace(design, columns=columns, roles=_corrected(design.roles, own, columns))
    if centred_by is not None:
        design = replace(design, roles={centred_by: "batch", **design.roles}, centred_by=centred_by)
    undecided = [name for name in columns if name not in (*design.roles, *chosen)]
    # A cell's other annotations were mostly derived from its expression.
    for name in sorted(undecided, key=lambda name: len(set(columns[name]))) * (not are_cells):
        if role := _role_by_values(design, name, likeness()):
            design = replace(design, roles={**design.roles, name: role})
    return design


def _corrected(
    roles: Mapping[str, Role], chosen: Mapping[str, str], columns: Mapping[str, tuple[str, ...]]
) -> dict[str, Role]:
    for name, role in chosen.items():
        if name not in columns:
            known = f"Choose among {some_of(columns, 20)}" if columns else "Add a sample sheet"
            raise InputError(f'There is no sample-sheet column "{shortened(name)}". {known}.')
        if not holds(cast(Role, role), name, columns[name]):
            raise InputError(f'The column "{name}" holds no numbers, so it cannot be the {role}.')
    # What the user chose comes first, since only the first column of time counts.
    merged = {**chosen, **{name: role for name, role in roles.items() if name not in chosen}}
    times = [name for name, role in merged.items() if role == "time"]
    merged |= dict.fromkeys(times[1:], "condition")
    return {name: cast(Role, role) for name, role in merged.items() if role != NO_ROLE}


def _role_by_values(design: Design, name: str, likeness: Likeness | None) -> Role | None:
    """For a column with an unfamiliar heading, whose groups are alike beyond the design so far."""
    factor = numbered(design.columns[name])
    groups = np.zeros(design.size, np.intp) if design.groups is None else design.groups
    levels = level_count(factor)
    is_once_in_each = len(set(zip(factor, groups, strict=True))) == design.size
    is_subject = is_once_in_each and level_count(groups) > 1 and levels >= _FEWEST_SUBJECTS
    if name == NEAR_COPIES:
        if is_nested(factor, design.units):
            return None
        return "copy" if is_nested(factor, groups) else "subject" if is_subject else None
    is_measure = levels > _MOST_DOSES and bool((as_numbers(design.columns[name]) % 1 > 0).any())
    if is_measure or not 2 <= levels <= 0.75 * design.size or is_nested(groups, factor):
        return None
    if likeness is None or not likeness.tells_apart(factor, within=groups):
        return None
    return "subject" if is_subject else "condition"


def _named_after_first(sets: Ints, samples: tuple[str, ...]) -> tuple[str, ...]:
    first = {each: sample for sample, each in sorted(zip(samples, sets, strict=True), reverse=True)}
    return tuple(first[each] for each in sets)
