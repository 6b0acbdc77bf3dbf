"""Finds the few regulators that may give some target its best stump, in 16-bit arithmetic.

This rough search is about four times as fast as the exact one, which then tries only those few.
"""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import step
from grnapp.kernels.lanes import (
    Lanes,
    from_short,
    larger,
    load,
    shrunk,
    smaller,
    spread,
    store,
    to_int,
    to_short,
    true_lanes,
    where,
)
from grnapp.kernels.tiles import magnitude
from grnapp.kernels.walks import Walks

_REACH = 32000.0
"""What the largest possible sum becomes. The rest of 16 bits is room for rounding."""
_MARGIN = 3
"""Rounding moves the difference of two rough gains by about 0.6, whatever the sample size."""


@step
def _roughen(weighted: Floats, rough: Ints) -> Lanes:
    """Round each column so that no sum overflows. Returns which columns are not all zeros."""
    rise = fall = spread(0.0)
    for row in range(len(weighted)):
        value = load(weighted, row, 0)
        rise, fall = rise + larger(value, 0.0), fall - smaller(value, 0.0)
    varies = larger(rise, fall) > 1e-30
    unit = where(varies, _REACH / larger(rise, fall), 0.0)
    # Rounding the running total, not each value, keeps the errors of equal values from adding up.
    total = spread(_REACH + 1.5)
    before = to_int(total)
    for row in range(len(weighted)):
        total += load(weighted, row, 0) * unit
        store(rough, row, 0, to_short(to_int(total) - before))
        before = to_int(total)
    return varies


@step
def shortlist(
    weighted: Floats, walks: Walks, hand: Ints, own: Lanes, rough: Ints, gains: Ints, slots: Ints
) -> int:
    """Put in `slots` those of `hand` within rounding of some target's best, and return how many.

    `rough` and `gains` are scratch tiles, with rows for the bag and for the hand.
    """
    varies = _roughen(weighted, rough)
    best = spread(0)
    for slot in range(len(hand)):
        excess = gain = spread(np.int16(0))
        for position in range(walks.starts[slot], walks.ends[slot]):
            excess += load(rough, walks.rows[position], 0)
            gain = larger(gain, shrunk(magnitude(excess), walks.shares[position]))
        usable = where(varies & (own != hand[slot]), from_short(gain), -_MARGIN - 1)
        store(gains, slot, 0, usable)
        best = larger(best, usable)
    enough = best - (best >> 8) - _MARGIN  # The exact search takes nearly equal gains as ties.
    count = 0
    for slot in range(len(hand)):
        slots[count] = slot
        count += true_lanes(load(gains, slot, 0) >= enough) != 0
    return count
