"""Each regulator's drawn samples from the highest down: the order in which cuts are tried."""

from typing import NamedTuple

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel


class Sorted(NamedTuple):
    """A row for each regulator."""

    samples: Ints
    """Highest first."""
    values: Floats
    """In that order."""
    above_lowest: Ints
    """How many exceed the lowest value. Walks end there, so the zeros of counts cost nothing."""

    @classmethod
    def of(cls, columns: Floats) -> "Sorted":
        values = np.ascontiguousarray(columns.T)
        samples = np.argsort(-values, axis=1, kind="stable").astype(np.int32)
        values = np.take_along_axis(values, samples, axis=1)
        return cls(samples, values, np.count_nonzero(values > values[:, -1:], axis=1))


class Bag(NamedTuple):
    """A bootstrap sample, with a row for each sample that is in it."""

    samples: Ints
    counts: Ints
    row_of: Ints
    """For all samples; -1 if not drawn."""


class Walks(NamedTuple):
    """One round's walks, end to end. A cut can follow each step."""

    starts: Ints
    ends: Ints
    places: Ints
    """In the regulator's order. One more follows the walk: the place of the lowest value."""
    rows: Ints
    """In the bag."""
    above: Ints
    """How many draws lie above the cut, or zero where equal values forbid one."""
    shares: Ints
    """The cut's entry in `scales`, in 65,535ths of the largest."""
    scales: Floats
    """By `above`: what turns the sum of residuals so far into the root of the cut's gain."""


@kernel
def fill_bag(drawn: Ints, population: int) -> Bag:
    samples = np.empty(population, np.uint32)
    counts = np.empty(population, np.int32)
    row_of = np.empty(population, np.int32)
    for sample in range(population):
        row_of[sample] = 0
    for sample in drawn:
        row_of[sample] += 1
    rows = 0
    for sample in range(population):
        count = row_of[sample]
        samples[rows], counts[rows] = sample, count
        row_of[sample] = rows if count else -1
        rows += count > 0
    return Bag(samples[:rows], counts[:rows], row_of)


@kernel
def room_for_walks(regulators: int, samples: int) -> Walks:
    scales = np.empty(samples + 1, np.float32)
    for above in range(samples + 1):
        scales[above] = 1 / np.sqrt(above * (samples - above)) if 0 < above < samples else 0
    steps = regulators * samples
    return Walks(
        np.empty(regulators, np.uint64),
        np.empty(regulators, np.uint64),
        np.empty(steps, np.uint32),
        np.empty(steps, np.uint32),
        np.empty(steps, np.uint32),
        np.empty(steps, np.uint16),
        scales,
    )


@kernel
def lay_out(regulators: Sorted, hand: Ints, bag: Bag, walks: Walks) -> None:
    """Fill `walks` for the regulators in `hand`."""
    to_share = np.float32(65535 / walks.scales[1])
    start, one = np.uint64(0), np.uint64(1)  # Unsigned indices need no test for negative ones.
    for slot, regulator in enumerate(hand):
        order, values = regulators.samples[regulator], regulators.values[regulator]
        end = start
        for place in range(np.uint64(regulators.above_lowest[regulator])):
            row = bag.row_of[np.uint32(order[place])]
            walks.places[end], walks.rows[end] = place, row
            end += np.uint64(row >= 0)
        walks.places[end] = regulators.above_lowest[regulator]
        so_far = 0
        for position in range(start, end):
            so_far += bag.counts[walks.rows[position]]
            falls = values[walks.places[position]] > values[walks.places[position + one]]
            above = np.uint32(so_far * falls)
            walks.above[position] = above
            walks.shares[position] = np.int32(walks.scales[above] * to_share + np.float32(0.5))
        walks.starts[slot], walks.ends[slot] = start, end
        start = end + one
