"""Makes one ranking of several, by the ranks that they give each edge."""

import operator
from collections.abc import Iterator, Mapping
from functools import partial, reduce
from typing import get_args

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.errors import InputError
from grnapp.methods.blends import Rule
from grnapp.parallel import cached_rows, map_chunks, sort_in_place
from grnapp.ranking.provenance import Combined
from grnapp.ranking.ranking import Ranking

_CHUNK = cached_rows(1)


def mean_ranks(ranking: Ranking) -> Floats:
    """Each pair's rank, 1 being the best. Equal scores share the mean of their ranks."""
    scores = ranking.scores.ravel()
    keys = _sorted_keys(scores)
    found, halves = len(keys), keys.view(np.uint32).reshape(-1, 2)
    ranks = np.empty(len(scores), np.float32)
    unranked = (found + 1 + ranking.pair_count) / 2
    map_chunks(lambda chunk: ranks[chunk].fill(unranked), len(ranks), _CHUNK)

    def place(chunk: slice) -> None:
        bits = halves[chunk, 1]
        # Equal scores may reach into the neighbouring chunks.
        first, last = keys.searchsorted(np.array([bits[0], bits[-1] + 1], np.uint64) << 32)
        bounds = np.r_[first, chunk.start + 1 + np.flatnonzero(bits[1:] != bits[:-1]), last]
        shared = (found + 0.5 - (bounds[:-1] + bounds[1:]) / 2).astype(np.float32)
        bounds[0], bounds[-1] = chunk.start, chunk.stop
        is_tied = len(shared) < len(bits)
        ranks[halves[chunk, 0]] = np.repeat(shared, np.diff(bounds)) if is_tied else shared

    map_chunks(place, found, _CHUNK)
    return ranks.reshape(ranking.scores.shape)


def _sorted_keys(scores: Floats) -> Ints:
    """Each positive score's bits, which sort as it does, above its position. Argsort is slower."""
    counts = map_chunks(lambda chunk: np.count_nonzero(scores[chunk] > 0), len(scores), _CHUNK)
    starts = np.cumsum([0, *counts])
    keys = np.empty(starts[-1], np.uint64)

    def fill(chunk: slice) -> None:
        positions = np.flatnonzero(scores[chunk] > 0) + chunk.start
        part = keys[starts[chunk.start // _CHUNK] :][: len(positions)]
        part[:] = positions
        part.view(np.uint32)[1::2] = scores[positions].view(np.uint32)

    map_chunks(fill, len(scores), _CHUNK)
    sort_in_place(keys)
    return keys


def combine(
    members: Mapping[str, Ranking],
    rule: Rule = "mean",
    name: str = "combined",
    weights: Mapping[str, float] | None = None,
) -> Ranking:
    """The members' ranks merged by `rule`. Weights, 1 by default, count in "mean" and "product".

    The score is log10(pairs / merged rank): 3 stands for the best thousandth. A pair for which no
    member has evidence keeps a score of zero.
    """
    if rule not in get_args(Rule):
        raise InputError(f"Unknown rule '{rule}'. Choose from: {', '.join(get_args(Rule))}.")
    if len({(member.regulators, member.targets) for member in members.values()}) != 1:
        raise InputError("Rankings can be combined only over the same regulators and targets.")
    first = next(iter(members.values()))
    shares = [(weights or {}).get(member, 1.0) for member in members]
    scores = _merged_log_ranks(map(mean_ranks, members.values()), shares, rule)
    worst = np.float32(np.log(first.pair_count + 1))

    def turn_over(rows: slice) -> None:
        has_evidence = np.logical_or.reduce([each.scores[rows] > 0 for each in members.values()])
        decades = (worst - scores[rows]) / np.float32(np.log(10))  # NumPy's log10 is far slower.
        scores[rows] = np.maximum(decades, np.finfo(np.float32).eps) * has_evidence

    map_chunks(turn_over, len(scores), cached_rows(scores.shape[1]))
    directed = any(member.directed for member in members.values())
    origins = {title: member.provenance for title, member in members.items()}
    made = Combined(origins, rule, dict(zip(members, shares, strict=True)))
    names = first.regulators, first.targets
    return Ranking(scores, *names, name, directed, dict(members), provenance=made)


def _merged_log_ranks(ranks: Iterator[Floats], weights: list[float], rule: Rule) -> Floats:
    merged: Floats
    if rule == "median":
        merged = np.median(list(ranks), axis=0, overwrite_input=True)
    elif rule == "best":
        merged = reduce(np.minimum, ranks)
    else:
        shares = (weight / sum(weights) for weight in weights)
        scaled = map(partial(_scaled, as_logs=rule == "product"), ranks, shares)
        merged = reduce(operator.iadd, scaled)
    return merged if rule == "product" else _scaled(merged, 1, as_logs=True)


def _scaled(ranks: Floats, share: float, *, as_logs: bool) -> Floats:
    def scale(rows: slice) -> None:
        np.multiply(np.log(ranks[rows]) if as_logs else ranks[rows], share, out=ranks[rows])

    map_chunks(scale, len(ranks), cached_rows(ranks.shape[1]))
    return ranks
