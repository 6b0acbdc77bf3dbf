"""Feature importances of fully grown regression trees. No tree is stored."""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel, step
from grnapp.kernels.lanes import LANES, gather, larger, load, spread, store, true_lanes, where
from grnapp.kernels.randomness import below, draw_next, restart
from grnapp.kernels.splits import HEAVIEST, NO_SPLIT, WEIGHT_BITS, best_splits, random_splits
from grnapp.kernels.tiles import aligned

_POOL, _POSITIONS, _CUTS, _TIES = range(4)
"""The rows of a scratch matrix that holds a list of candidates in each."""

_TIED = 1 - 1e-5
"""Gains this close to the best differ from it by rounding alone."""


@step
def _sample(entry: int) -> np.uint32:
    return np.uint32(entry >> WEIGHT_BITS)


@step
def _weight(entry: int) -> int:
    return (entry & (HEAVIEST - 1)) + 1


@step
def _plant(stream: Ints, entries: Ints, counts: Ints, resample: bool) -> int:
    """Fill the root with entries, each a sample and its weight, and return how many."""
    samples = len(counts)
    for sample in range(samples):
        counts[sample] = 0 if resample else 1
    for _ in range(samples if resample else 0):
        counts[below(stream, samples)] += 1
    size = 0
    for sample in range(samples):
        left = counts[sample]
        while left > HEAVIEST:
            entries[size] = sample << WEIGHT_BITS | (HEAVIEST - 1)
            size, left = size + 1, left - HEAVIEST
        entries[size] = sample << WEIGHT_BITS | (left - 1)
        size += left > 0
    return size


@step
def _find_varying(stream: Ints, codes: Ints, node: Ints, pool: Ints, first: int) -> int:
    """A random position in pool[first:] whose regulator is not constant in the node, or -1."""
    for position in range(first, len(pool)):
        regulator = draw_next(stream, pool, position, len(pool))
        for entry in node[1:]:
            if codes[_sample(entry), regulator] != codes[_sample(node[0]), regulator]:
                return position
    return -1


@step
def _pack(y: Floats, node: Ints, levels: int, payloads: Ints) -> tuple[float, int, float]:
    """Fill `payloads` for the node. Returns its sum of y, its weight, and its mean level.

    The mean level is zero when y is constant.
    """
    low = high = y[_sample(node[0])]
    total, weight = 0.0, 0
    for entry in node:
        value = y[_sample(entry)]
        low, high = min(low, value), max(high, value)
        total, weight = total + np.float64(value) * _weight(entry), weight + _weight(entry)
    scale, level_sum = np.float32(levels / (high - low) if high - low > 1e-20 else 0), 0
    for row, entry in enumerate(node):
        level = min(int((y[_sample(entry)] - low) * scale), levels)
        payloads[row] = level << WEIGHT_BITS | (_weight(entry) - 1)
        level_sum += level * _weight(entry)
    return total, weight, level_sum / weight


@step
def _fill(tile: Ints, codes: Ints, node: Ints, lists: Ints, first: int, in_order: bool) -> None:
    """Copy the node's codes for LANES regulators: from `first` on, in order or from the pool."""
    if in_order:
        for row, entry in enumerate(node):
            store(tile, row, 0, load(codes, _sample(entry), first))
    else:
        columns = load(lists, _POOL, first)
        for row, entry in enumerate(node):
            store(tile, row, 0, gather(codes, _sample(entry), columns))


@step
def _pick_best(stream: Ints, gains: Floats, count: int, tied: Ints) -> int:
    """The position of the highest of gains[0, :count], at random among equals, or -1."""
    highest = spread(NO_SPLIT)
    for first in range(0, count, LANES):
        highest = larger(highest, load(gains, 0, first))
    store(gains, 1, 0, highest)
    best = gains[1, 0]
    for lane in range(1, LANES):
        best = max(best, gains[1, lane])
    if best < 0:
        return -1
    ties = 0
    for first in range(0, count, LANES):
        mask = true_lanes(load(gains, 0, first) >= best * _TIED)
        if mask:
            for lane in range(LANES):
                tied[ties] = first + lane
                ties += mask >> lane & 1
    position: int = tied[below(stream, ties)]
    return position


@step
def _partition(
    codes: Ints, y: Floats, node: Ints, regulator: int, cut: int
) -> tuple[int, float, int]:
    """Move the entries with codes up to `cut` to the front; return their count, sum and weight."""
    left, left_sum, left_weight = 0, 0.0, 0
    for position in range(len(node)):
        entry = node[position]
        goes_left = codes[_sample(entry), np.uint32(regulator)] <= cut
        node[position] = node[np.uint32(left)]
        node[np.uint32(left)] = entry
        left += goes_left
        left_sum += y[_sample(entry)] * np.float64(goes_left * _weight(entry))
        left_weight += goes_left * _weight(entry)
    return left, left_sum, left_weight


@kernel
def forest_importances(
    codes: Ints,
    regulators: int,
    y: Floats,
    own: int,
    candidates: int,
    extra_trees: bool,
    key: int,
    first_tree: int,
    last_tree: int,
) -> Floats:
    """Each regulator's fall in the variance of `y`, summed over its splits and over the trees.

    `codes` comes from `rank_codes` for a random forest (bootstrap samples, best cuts) and from
    `linear_codes` for extra-trees (all samples, random cuts). Each node tries `candidates` random
    regulators other than `own`, and more if none of those varies in it.
    """
    samples, width = codes.shape
    shift = 31
    while 1 << (31 - shift) < samples:
        shift -= 1
    levels = (1 << min(shift - WEIGHT_BITS, 22)) - 1
    available = regulators - (own >= 0)
    try_all = candidates >= available

    importances = np.empty(regulators, np.float64)
    stream = np.empty(1, np.uint64)
    counts = np.empty(samples, np.int32)
    entries = np.empty(samples + 1, np.int32)
    payloads = np.empty(samples, np.int32)
    pending = np.empty((samples + 1, 2), np.int32)
    tile = aligned(samples + 1, LANES, np.int32)
    lists = aligned(4, width, np.int32)
    gains = aligned(2, width, np.float32)
    pool, tied = lists[_POOL][:available], lists[_TIES]
    for position in range(width):
        lists[_POOL, position], lists[_POSITIONS, position] = 0, position
    for regulator in range(regulators):
        importances[regulator] = 0

    for tree in range(first_tree, last_tree):
        restart(stream, key, tree)
        for position in range(available):
            pool[position] = position + (0 <= own <= position)
        pending[0, 0], pending[0, 1] = 0, _plant(stream, entries, counts, not extra_trees)
        depth = 1
        while depth:
            depth -= 1
            start, stop = pending[depth, 0], pending[depth, 1]
            node = entries[start:stop]

            if len(node) == 2:  # Every regulator that separates the two gains the same.
                found = _find_varying(stream, codes, node, pool, 0)
                balance = 1 / (1 / _weight(node[0]) + 1 / _weight(node[1]))
                if found >= 0:
                    gap = y[_sample(node[0])] - y[_sample(node[1])]
                    importances[pool[found]] += balance * gap * gap
                continue
            total, weight, mean = _pack(y, node, levels, payloads)
            if mean == 0:
                continue

            tried = regulators if try_all else candidates
            for position in range(0 if try_all else candidates):
                draw_next(stream, pool, position, available)
            while True:
                for first in range(0, tried, LANES):
                    _fill(tile, codes, node, lists, first, try_all)
                    if extra_trees:
                        gain, cut = random_splits(tile, payloads, len(node), stream, weight, mean)
                    else:
                        gain, cut = best_splits(tile, payloads, len(node), shift, weight, mean)
                    positions = load(lists, _POSITIONS, first)
                    usable = (positions < tried) & (positions != (own if try_all else -1))
                    store(gains, 0, first, where(usable, gain, NO_SPLIT))
                    store(lists, _CUTS, first, cut)
                best = _pick_best(stream, gains, tried, tied)
                found = -1
                if best < 0 and not try_all:
                    found = _find_varying(stream, codes, node, pool, tried)
                if found < 0:
                    break
                pool[0], pool[found], tried = pool[found], pool[0], 1
            if best < 0:
                continue

            regulator = best if try_all else pool[best]
            left, left_sum, left_weight = _partition(codes, y, node, regulator, lists[_CUTS, best])
            excess = left_sum - left_weight * total / weight
            importances[regulator] += excess**2 * weight / (left_weight * (weight - left_weight))
            pending[depth, 0], pending[depth, 1] = start, start + left
            depth += left > 1
            pending[depth, 0], pending[depth, 1] = start + left, stop
            depth += len(node) - left > 1
    for regulator in range(regulators):
        importances[regulator] /= samples
    return importances
