"""Random halves of an experiment, made of whole independent units."""

import numpy as np

from grnapp.arrays import Ints
from grnapp.data.design import Design, crossed, is_nested, is_small, level_count
from grnapp.errors import InputError
from grnapp.inference.rerunning import Inference, by_name
from grnapp.prepare.design.describing import units_phrase
from grnapp.trust.decoys import FEWEST_UNITS

_FEWEST_IN_A_HALF = 4


def half(inference: Inference, number: int) -> Ints:
    """Each order of the units gives two halves, from its two ends, so all count equally often."""
    order = by_name(inference.data)
    design = inference.data.design.of_samples(order)
    units, count = _units(design), _units_in_a_half(design)
    random = inference.random("halves", number // 2)
    shuffled = random.permutation(level_count(units))

    # Every batch and population is spread evenly along the order.
    wider = (each for each in design.factors if is_nested(units, each) and not is_small(each))
    blocks = crossed(design.size, *wider)[np.unique(units, return_index=True)[1]][shuffled]
    places = np.empty(len(shuffled))
    for block, size in enumerate(np.bincount(blocks)):
        places[blocks == block] = (np.arange(size) + random.random()) / size
    turns = np.argsort(shuffled[np.argsort(places, kind="stable")])[units]
    samples = np.argsort(turns, kind="stable")
    turns = turns[samples]
    return order[samples[turns >= len(shuffled) - count if number % 2 else turns < count]]


def samples_in_a_half(design: Design) -> int:
    """On average. Raises where there are too few units to halve."""
    return round(design.size * _units_in_a_half(design) / level_count(_units(design)))


def is_halved_by_unit(design: Design) -> bool:
    return level_count(_units(design)) < design.size


def _units_in_a_half(design: Design) -> int:
    count = level_count(_units(design))
    if count < FEWEST_UNITS:
        has = f"samples, and this data has {count}"
        if count < design.size:
            has = f"independent units to halve, and {units_phrase(design)}"
        raise InputError(f"Stability needs at least {FEWEST_UNITS} {has}.")
    return max(count // 2, _FEWEST_IN_A_HALF)


def _units(design: Design) -> Ints:
    """Of a few donors, it can still be asked whether other cells would give the same edges."""
    is_by_cell = design.are_cells and design.unit_count < FEWEST_UNITS
    return np.arange(design.size) if is_by_cell else design.units
