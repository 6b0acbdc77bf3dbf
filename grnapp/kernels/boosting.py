"""Gradient boosting with stumps, for many targets that share each round's random draw."""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel, step
from grnapp.kernels.lanes import LANES, Lanes, float_bits, larger, load, spread, store, where
from grnapp.kernels.randomness import bootstraps
from grnapp.kernels.shortlist import distinct_walks, shortlist
from grnapp.kernels.walks import Bag, Sorted, Walks, fill_bag, lay_out, room_for_walks

_FEWEST_TO_SHORTLIST = 20
"""With fewer regulators in a round, or fewer samples, nearly all would be on the shortlist."""


@step
def _weigh(residuals: Floats, bag: Bag, weighted: Floats) -> None:
    """Each drawn sample's distance from the mean of the bag, times how often it was drawn."""
    mean = spread(0.0)
    for row in range(len(weighted)):
        mean += load(residuals, bag.samples[row], 0) * bag.counts[row]
    mean = mean / len(residuals)
    for row in range(len(weighted)):
        store(weighted, row, 0, (load(residuals, bag.samples[row], 0) - mean) * bag.counts[row])


@step
def _best_cuts(
    weighted: Floats, walks: Walks, hand: Ints, slots: Ints, own: Lanes, winners: Ints
) -> None:
    """Each target's best of these slots (-1 if none gains), and the cut's position in its walk."""
    # A cut's position rides in the lowest bits of its gain, so that one maximum finds both.
    position_bits = 1
    while position_bits < len(walks.scales) - 1:
        position_bits = 2 * position_bits + 1
    gain_bits = 0x7FFFFFFF & ~position_bits
    best, best_slot = spread(0), spread(-1)
    for slot in slots:
        rows, above = walks.rows[walks.starts[slot] :], walks.above[walks.starts[slot] :]
        excess, here = spread(0.0), spread(0)
        for position in range(walks.ends[slot] - walks.starts[slot]):
            excess += load(weighted, rows[position], 0)
            gain = float_bits(excess * walks.scales[above[position]]) & gain_bits
            here = larger(here, gain | position)
        better = (here > (best | position_bits)) & (own != hand[slot])
        best, best_slot = where(better, here, best), where(better, slot, best_slot)
    store(winners, 0, 0, best_slot)
    store(winners, 1, 0, best & position_bits)


@step
def _apply_stump(
    order: Ints,
    values: Floats,
    walks: Walks,
    start: int,
    position: int,
    weighted: Floats,
    residuals: Floats,
    lane: int,
    rate: float,
) -> float:
    """Cut after this position of a walk, update one target's residuals, and return the gain."""
    excess, last = np.float32(0), np.int64(start) + position
    for row in walks.rows[start : last + 1]:
        excess += weighted[row, lane]
    samples, above, place = len(order), np.int64(walks.above[last]), np.int64(walks.places[last])
    cut = (np.float64(values[place]) + values[walks.places[last + 1]]) / 2
    while values[place + 1] > cut:
        place += 1
    contrast = excess * samples / (above * (samples - above))
    # Residuals are centred in every round, so moving the smaller side alone is enough.
    move = np.float32(rate * contrast)
    if 2 * place < samples:
        for sample in order[: place + 1]:
            residuals[np.uint32(sample), lane] -= move
    else:
        for sample in order[place + 1 :]:
            residuals[np.uint32(sample), lane] += move
    return float(excess * contrast / samples)


@kernel
def boost(
    regulators: Sorted,
    key: int,
    first: int,
    hands: Ints,
    own: Ints,
    rate: float,
    residuals: Floats,
    gains: Floats,
) -> None:
    """From round `first` on, fit the least-squares stump to each column of the tiles `residuals`.

    A round has a bootstrap sample and a row of `hands`. It subtracts `rate` times the stump from
    `residuals`, and adds the fall in variance to the chosen regulator's row of `gains`. `own` gives
    the regulator that is the target itself, or -1.
    """
    samples, drawn = residuals.shape[1], hands.shape[1]
    walks = room_for_walks(drawn, samples)
    all_weighted = np.empty((samples, LANES), np.float32)
    rough, rough_gains = np.empty((samples, LANES), np.int16), np.empty((drawn, LANES), np.int32)
    winners = np.empty((2, LANES), np.int32)
    slots = np.empty(drawn, np.uint32)
    for turn in range(len(hands)):
        hand, bag = hands[turn], fill_bag(bootstraps(key, first + turn, 1, samples)[0], samples)
        lay_out(regulators, hand, bag, walks)
        weighted = all_weighted[: len(bag.samples)]
        listed = distinct_walks(walks, len(bag.samples), slots)
        for index in range(len(residuals)):
            tile, own_rows = residuals[index], load(own, index, 0)
            _weigh(tile, bag, weighted)
            if min(drawn, samples) >= _FEWEST_TO_SHORTLIST:
                listed = shortlist(weighted, walks, hand, own_rows, rough, rough_gains, slots)
            _best_cuts(weighted, walks, hand, slots[:listed], own_rows, winners)
            for lane in range(LANES):
                winner = winners[0, lane]
                if winner >= 0:
                    regulator, start = hand[winner], walks.starts[winner]
                    gains[index, regulator, lane] += _apply_stump(
                        regulators.samples[regulator], regulators.values[regulator], walks,
                        start, winners[1, lane], weighted, tile, lane, rate,
                    )  # fmt: skip
