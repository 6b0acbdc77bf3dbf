"""A contrast as a linear model of the design's independent units.

Cells are averaged within their donor, technical copies within their source, and a series over its
times. Subjects, times and batches that span both sides are terms of the model.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from grnapp.activities.contrasts import Contrast
from grnapp.arrays import Bools, Floats, Ints
from grnapp.data.design import TREATMENTS, Design, crossed, is_nested, level_count, renumbered
from grnapp.errors import InputError
from grnapp.prepare.design.proposing import NEAR_COPIES
from grnapp.wording import count_of

_FEWEST_STRATA = 4
"""Fewer conditions, times or batches are allowed for, but their replicates stay the units."""
_LEAST_SHARED = 0.75
"""A unit that is alone in its block is lost, and the few that remain would speak for all."""
_MOST_TERMS = 2000


@dataclass(frozen=True, eq=False)
class UnitModel:
    """A unit's samples are averaged. Units that the model cannot tell apart are of one kind."""

    contrast: Contrast
    samples: Ints
    units: Ints
    """Of each of `samples`."""
    kinds: Ints
    """Of each unit."""
    terms: Floats
    """Kinds x terms, of full rank. The first term is the contrast's."""
    noun: str
    blocks: tuple[str, ...]
    """The columns within whose groups the sides are compared."""
    confounders: tuple[str, ...]
    """The batches that hold several units, and of which the sides share none."""

    @property
    def freedom(self) -> int:
        return len(self.kinds) - len(self.terms[0])

    @property
    def phrase(self) -> str:
        """Such as "3 against 3 samples, within each donor"."""
        first = int(self.terms[self.kinds, 0].sum())
        within = f", within each {' and '.join(self.blocks)}" * bool(self.blocks)
        others = len(self.kinds) - first
        noun = self.noun if self.noun == "series" else count_of(others, self.noun).split(" ", 1)[1]
        return f"{first:,} against {others:,} {noun}{within}"


def model_of(design: Design, contrast: Contrast) -> UnitModel:
    is_first, is_second = contrast.sides(design)
    if not (is_first.any() and is_second.any()):
        raise InputError(f"{contrast} has no samples on one side.")
    samples = np.flatnonzero(is_first | is_second)
    is_first, groups = is_first[samples], design.factor(contrast.column)[samples]
    units, noun = _units(design, contrast.column, samples, is_first)
    one_of_each = np.unique(units, return_index=True)[1]
    blocks = {
        name: factor[one_of_each]
        for name, factor in _factors(design, contrast.column, samples)
        if is_nested(units, factor)
    }
    kinds = crossed(len(one_of_each), groups[one_of_each], *blocks.values())
    examples = np.unique(kinds, return_index=True)[1]
    side = is_first[one_of_each][examples].astype(float)
    others = _basis(np.ones((len(side), 1)))
    used: list[str] = []
    for name, factor in blocks.items():
        is_shared = np.bincount(factor)[factor] > 1
        if level_count(factor) <= _MOST_TERMS and is_shared.mean() > _LEAST_SHARED:
            wider = _basis(np.c_[others, np.eye(level_count(factor))[factor[examples]]])
            is_told_apart = np.linalg.norm(side - wider @ (wider.T @ side)) > 1e-6
            if is_told_apart and others.shape[1] < wider.shape[1] < len(kinds) - 1:
                others, used = wider, [*used, name]
    confounders = tuple(
        name
        for name in design.columns_with("batch", "study")
        if name in blocks and level_count(blocks[name]) < len(kinds)
        if is_nested(blocks[name], is_first[one_of_each].astype(np.intp))
    )
    terms = np.c_[side, others]
    return UnitModel(contrast, samples, units, kinds, terms, noun, tuple(used), confounders)


def _units(design: Design, column: str, samples: Ints, is_first: Bools) -> tuple[Ints, str]:
    """The widest sets of samples, within a group, that share a source or a fate."""
    size, groups = len(samples), design.factor(column)[samples]
    units: Ints = np.arange(size)
    noun = "cell" if design.are_cells else "sample"
    are_guessed = design.columns_with("copy") == [NEAR_COPIES]
    treatments = design.columns_with(*TREATMENTS, "time", "batch", "study")
    strata = [design.factor(name) for name in treatments if name != column]
    for whole, name, is_binding in (
        (design.copies, "biological sample", not are_guessed),
        (design.series if design.columns_with("series") else None, "series", True),
        (design.subjects, "subject", True),
        (crossed(design.size, *strata), "group", False),
    ):
        factor = None if whole is None else renumbered(whole[samples])
        if level_count(factor) < (2 if is_binding else _FEWEST_STRATA):
            continue
        wider = crossed(size, factor, groups)
        has_enough = all(np.ptp(wider[side]) > 0 for side in (is_first, ~is_first))
        is_wider = level_count(wider) < level_count(units) or (is_binding and not design.are_cells)
        if is_wider and is_nested(units, wider) and (is_binding or has_enough):
            units, noun = wider, name
    return units, noun


def _factors(design: Design, column: str, samples: Ints) -> Iterator[tuple[str, Ints]]:
    """What else sets the samples apart, the closest likeness first."""
    for role in "subject", "series", "time", "batch", "study", *TREATMENTS:
        for name in design.columns_with(role):
            factor = renumbered(design.factor(name)[samples])
            if name != column and level_count(factor) > 1:
                yield name, factor


def _basis(columns: Floats) -> Floats:
    vectors, lengths, _ = np.linalg.svd(columns, full_matrices=False)
    return np.asarray(vectors[:, lengths > 1e-8 * lengths[0]])
