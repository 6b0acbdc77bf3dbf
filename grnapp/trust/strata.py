"""The ways in which a design lets samples resemble one another, as orthogonal directions.

These are the strata of an analysis of variance: differences between batches, between conditions,
between subjects, and slow and fast changes in time. Within one, no direction is special.
"""

from collections.abc import Iterator

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.data.design import Design, crossed, level_count
from grnapp.inference.rerunning import means_of

_ALIKE = 1.6
"""Directions are one stratum while the variance that their factor gives them is this close."""
_NEGLIGIBLE = 1e-9
_SLOW_WAVES, _WALK = 8, 0.2
_FEWEST_IN_A_STAGE, _MOST_STAGES = 10, 20


def classes_of(design: Design) -> Ints:
    """Samples of one class are the same in all that the design says of them."""
    return crossed(design.size, *design.factors, _moments(design), *_stages(design))


def strata_of(design: Design, classes: Ints, values: Floats) -> list[Floats]:
    """Each is classes x directions, for class means times the root of their sizes.

    A coarse factor takes its directions first, so it is kept exactly even if the design is
    unbalanced. What belongs to no factor is in no stratum. `values` show how time acts.
    """
    _, firsts, sizes = np.unique(classes, return_index=True, return_counts=True)
    weights, moments = np.sqrt(sizes)[:, None], _moments(design)
    courses = [] if moments is None else design.courses
    steady = [f for f in design.factors if not any(np.array_equal(f, each) for each in courses)]
    terms = [(factor, np.zeros_like(factor)) for factor in steady]
    terms += [(course, moments) for course in courses if moments is not None]
    profiles = weights * means_of(values / np.maximum(values.std(axis=0), _NEGLIGIBLE), classes)

    strata = [weights / np.linalg.norm(weights)]
    for factor, times in sorted(terms, key=lambda term: level_count(crossed(design.size, *term))):
        taken = np.hstack(strata)
        if taken.shape[1] == len(firsts):
            break
        unexplained = (profiles - taken @ (taken.T @ profiles)) / weights
        effects = weights * _effects(factor[firsts], times[firsts], unexplained)
        left = effects - taken @ (taken.T @ effects)
        directions, spreads, _ = np.linalg.svd(left, full_matrices=False)
        variances = spreads[spreads**2 > _NEGLIGIBLE * len(classes)] ** 2
        bands = np.floor(np.log(variances[:1] / variances) / np.log(_ALIKE) + _NEGLIGIBLE)
        strata += [directions[:, np.flatnonzero(bands == band)] for band in np.unique(bands)]
    return strata


def _effects(levels: Ints, moments: Ints, profiles: Floats) -> Floats:
    """Classes x the independent amounts that a factor's levels add to them, each over its times."""
    points = crossed(len(levels), levels, moments)
    means, firsts = means_of(profiles, points), np.unique(points, return_index=True)[1]
    courses = [np.flatnonzero(levels[firsts] == level) for level in range(level_count(levels))]
    courses = [course[np.argsort(moments[firsts][course])] for course in courses]
    effects = np.zeros((len(firsts), len(firsts)))
    for length in set(map(len, courses)):
        alike = [course for course in courses if len(course) == length]
        shapes = _shapes(means[np.array(alike)])
        for course in alike:
            effects[np.ix_(course, course)] = shapes
    return effects[points]


def _shapes(courses: Floats) -> Floats:
    """A root of the covariance in time of courses x times x genes.

    Slow waves go together, as when all series spread from one start, so their covariance is
    measured. Of fast waves only the variance is, or it would take in the network itself.
    """
    length = courses.shape[1]
    if length == 1:
        return np.ones((1, 1))
    waves = np.cos(np.outer(np.arange(length) + 0.5, np.arange(length)) * np.pi / length)
    waves /= np.linalg.norm(waves, axis=0)
    amounts = np.hstack(list(waves.T @ courses))
    # Some of a random walk keeps slow and fast apart, even if only a few genes drift.
    walk = (np.arange(length) + 1.0) ** -2
    scale = max(float(np.square(amounts).sum()), _NEGLIGIBLE)
    covariance = np.diag(np.square(amounts).sum(axis=1) / scale + _WALK * walk / walk.sum())
    slow = amounts[:_SLOW_WAVES] @ amounts[:_SLOW_WAVES].T / scale
    covariance[: len(slow), : len(slow)] += slow - np.diag(np.diag(slow))
    root: Floats = waves @ np.linalg.cholesky(covariance)
    return root


def _moments(design: Design) -> Ints | None:
    """Time points in order, the unknown last. Sampling tends to follow the pace of change."""
    return None if design.times is None else np.unique(design.times, return_inverse=True)[1]


def _stages(design: Design) -> Iterator[Ints]:
    """Along each branch of pseudotime, equally many cells; -1 for those that are not on it."""
    for branch in () if design.pseudotimes is None else design.pseudotimes.T:
        known = np.sort(branch[~np.isnan(branch)])
        stages = int(np.clip(len(known) // _FEWEST_IN_A_STAGE, 1, _MOST_STAGES))
        places = np.searchsorted(known, branch) * stages // max(len(known), 1)
        yield np.where(np.isnan(branch), -1, places)
