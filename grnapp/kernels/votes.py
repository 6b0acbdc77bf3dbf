"""Adds the outcome of one draw to the totals of all regulators."""

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel, step
from grnapp.kernels.lanes import Lanes, float_bits, load, spread, store, true_lanes, where
from grnapp.kernels.tiles import magnitude


@step
def _size_bits(weights: Floats, row: int) -> Lanes:
    return float_bits(load(weights, row, 0)) & 0x7FFFFFFF


@kernel
def keep_largest(weights: Floats, count: int) -> None:
    """Replace each column's `count` weights of largest magnitude by 1, and the others by 0.

    Zero weights get nothing, and weights tied for the last place all get their vote.
    """
    for index in range(len(weights)):
        tile = weights[index]
        threshold = spread(0)
        for bit in range(30, -1, -1):  # Bisection on the bits of a float.
            trial = threshold | (1 << bit)
            reached = spread(0)
            for row in range(len(tile)):
                reached += where(_size_bits(tile, row) >= trial, spread(1), 0)
            threshold = where(reached >= count, trial, threshold)
            if not true_lanes(reached != count):
                break
        for row in range(len(tile)):
            size = _size_bits(tile, row)
            store(tile, row, 0, where((size >= threshold) & (size > 0), spread(1.0), 0.0))


@step
def add_magnitudes(totals: Floats, rows: Ints, tiles: Floats) -> None:
    """totals[:, rows] += abs(tiles)."""
    for index in range(len(tiles)):
        total, tile = totals[index], tiles[index]
        for position in range(len(rows)):
            row = rows[position]
            store(total, row, 0, load(total, row, 0) + magnitude(load(tile, position, 0)))
