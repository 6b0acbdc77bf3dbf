"""The ways in which a design lets samples resemble one another, as orthogonal directions.

These are the strata of an analysis of variance: differences between batches, between conditions,
between subjects, and slow and fast changes in time. Within one, no direction is special.
"""

from collections.abc import Iterator

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.data.design import Design, crossed, level_count

_ALIKE = 1.6
"""Directions are one stratum while the variance that their factor gives them is this close."""
_NEGLIGIBLE = 1e-9
_FEWEST_IN_A_STAGE, _MOST_STAGES = 10, 20


def classes_of(design: Design) -> Ints:
    """Samples of one class are the same in all that the design says of them."""
    return crossed(design.size, *design.factors, _moments(design), *_stages(design))


def strata_of(design: Design, classes: Ints) -> list[Floats]:
    """Each is classes x directions, for class means times the root of their sizes.

    A coarse factor takes its directions first, so it is kept exactly even if the design is
    unbalanced. What belongs to no factor is in no stratum.
    """
    _, firsts, sizes = np.unique(classes, return_index=True, return_counts=True)
    weights = np.sqrt(sizes)[:, None]
    strata = [weights / np.linalg.norm(weights)]
    for effects in sorted(_effects(design, firsts), key=lambda each: each.shape[1]):
        taken, left = np.hstack(strata), weights * effects
        if taken.shape[1] == len(firsts):
            break
        directions, spreads, _ = np.linalg.svd(left - taken @ (taken.T @ left), full_matrices=False)
        variances = spreads[spreads**2 > _NEGLIGIBLE * len(classes)] ** 2
        bands = np.floor(np.log(variances[:1] / variances) / np.log(_ALIKE) + _NEGLIGIBLE)
        strata += [directions[:, np.flatnonzero(bands == band)] for band in np.unique(bands)]
    return strata


def _effects(design: Design, samples: Ints) -> Iterator[Floats]:
    """For each factor, samples x the independent amounts that it adds to them."""
    moments = _moments(design)
    courses = [] if moments is None else design.courses
    for factor in *design.factors, *courses:
        yield np.equal.outer(factor[samples], np.arange(level_count(factor))).astype(float)
    for course in courses:
        # Each step of a course adds to all that follow, as in a random walk.
        assert moments is not None
        own = np.column_stack([course[samples], moments[samples]])
        steps = np.unique(own, axis=0)
        yield ((own[:, :1] == steps[:, 0]) & (own[:, 1:] >= steps[:, 1])).astype(float)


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
