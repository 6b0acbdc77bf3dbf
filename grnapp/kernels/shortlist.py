"""Finds the few regulators of a round that may give some target its best stump."""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel, step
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
_MOST_ROWS = 12
"""Larger bags can be cut in so many ways that hardly a walk only repeats others."""


@kernel
def distinct_walks(walks: Walks, rows: int, slots: Ints) -> int:
    """Put in `slots` the walks that cut a bag of `rows` in a new way, and return how many.

    A few samples allow only a few cuts, and of equal stumps the first wins. Each cut is kept twice,
    since a target cannot use its own walk.
    """
    if rows > _MOST_ROWS:
        for slot in range(len(slots)):
            slots[slot] = slot
        return len(slots)
    times_seen = np.empty(1 << rows, np.int32)
    for side in range(len(times_seen)):
        times_seen[side] = 0
    count = 0
    for slot in range(len(slots)):
        side, is_new = 0, False
        for position in range(walks.starts[slot], walks.ends[slot]):
            side |= 1 << walks.rows[position]
            if walks.above[position]:
                cut = min(side, len(times_seen) - 1 - side)
                is_new |= times_seen[cut] < 2
                times_seen[cut] += 1
        slots[count] = slot
        count += is_new
    return count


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

    The search is in 16 bits, which is several times as fast as the exact one. `rough` and `gains`
    are scratch tiles, with rows for the bag and for the hand.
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
