"""Which samples follow which: the time courses of a design.

Each series, or subject that was sampled repeatedly, is one. Replicates that are not paired across
time give one for each condition and study, of their means. Pseudotime gives one for each branch.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.data.design import Design, is_nested, numbered
from grnapp.kernels.scaled_table import Table, means_of_sets

_MOST_BINS = 40


@dataclass(frozen=True, eq=False)
class Course:
    times: Floats
    """Two or more, rising."""
    samples: tuple[Ints, ...]
    """At each time. Several are averaged, since none of them leads to one later sample."""

    def means(self, values: Table) -> Floats:
        """Times x genes."""
        return means_of_sets(values, self.samples)


def has_time(design: Design) -> bool:
    return bool(design.columns_with("time", "pseudotime"))


def is_by_pseudotime(design: Design) -> bool:
    return design.pseudotimes is not None and (design.are_cells or design.times is None)


def courses_of(design: Design) -> list[Course]:
    """Samples whose time is not known, or that no other follows or precedes, are in none."""
    if design.pseudotimes is not None and is_by_pseudotime(design):
        found = list(map(_binned, design.pseudotimes.T))
    else:
        found = [] if design.times is None else list(_by_clock(design, design.times))
    return [course for course in found if len(course.times) > 1]


def step_count(design: Design) -> int:
    return sum(len(course.times) - 1 for course in courses_of(design))


def _binned(pseudotimes: Floats) -> Course:
    """Bins of equal size, counted as equal steps: pseudotime gives an order, but has no unit."""
    cells = np.flatnonzero(~np.isnan(pseudotimes))
    order, count = np.sort(pseudotimes[cells]), min(math.isqrt(len(cells)), _MOST_BINS)
    # Cut by value, so that tied cells stay together whatever their order.
    cuts = order[np.arange(1, count) * len(cells) // max(count, 1)]
    bins = cuts.searchsorted(pseudotimes[cells], side="right")
    samples = tuple(cells[bins == each] for each in np.unique(bins))
    return Course(np.arange(len(samples), dtype=float), samples)


def _by_clock(design: Design, times: Floats) -> Iterator[Course]:
    treatments = design.entries("condition", "perturbed", "deleted", "overexpressed")
    everything = np.zeros(design.size, np.intp)
    conditions = everything if design.conditions is None else design.conditions
    for study in _split(np.flatnonzero(~np.isnan(times)), numbered(design.entries("study"))):
        # Conditions such as "heat_10min" may only name the times again.
        moments, named = numbered(times[study].tolist()), numbered(conditions[study].tolist())
        is_restated = is_nested(moments, named) and is_nested(named, moments)
        first = times[study].min()
        starts = {
            tuple(samples[times[samples] == first]): bool((times[samples] == first).all())
            for samples in _split(study, conditions)
            if first in times[samples]
        }
        for samples in _lines(
            study, times, design.series, everything if is_restated else conditions
        ):
            points = _split(samples, times)
            if times[points[0][0]] > first:
                treatment = frozenset().union(*(treatments[sample] for sample in points[0]))
                if shared := _shared_start(starts, treatments, treatment):
                    points.insert(0, np.array(sorted(shared)))
            yield Course(np.array([times[point[0]] for point in points]), tuple(points))


def _lines(samples: Ints, times: Floats, series: Ints | None, conditions: Ints) -> list[Ints]:
    """Each series that was sampled more than once, and the other samples by their condition."""
    followed = [] if series is None else _split(samples, series)
    followed = [each for each in followed if np.ptp(times[each]) > 0]
    others = np.setdiff1d(samples, np.concatenate([samples[:0], *followed]))
    return followed + _split(others, conditions)


def _shared_start(
    starts: dict[tuple[int, ...], bool], treatments: list[frozenset[str]], treatment: frozenset[str]
) -> list[int]:
    """For a course that begins late: the likest earliest samples that could have led to it.

    Those are a condition that occurs at no other time, or one that lacks some of its treatment.
    """
    by_likeness: dict[int, list[int]] = defaultdict(list)
    for samples, is_only_a_start in starts.items():
        theirs = treatments[samples[0]]
        if is_only_a_start or theirs <= treatment:
            by_likeness[len(theirs & treatment)] += samples
    return by_likeness[max(by_likeness)] if by_likeness else []


def _split(samples: Ints, labels: Ints | Floats) -> list[Ints]:
    """By rising label."""
    ordered = samples[np.argsort(labels[samples], kind="stable")]
    return np.split(ordered, np.flatnonzero(np.diff(labels[ordered])) + 1) if len(samples) else []
