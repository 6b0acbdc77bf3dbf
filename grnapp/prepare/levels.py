"""Whether what sets the samples' levels apart is sequencing depth, or biology.

Normalising assumes that most genes do not respond. In a table of responsive genes they do, and
dividing by their common level would take the treatment out of them and put it into the others.

Among about six samples, raw counts of responsive genes mostly pass for depth all the same.
"""

from typing import Literal, TypeAlias

import numpy as np

from grnapp.arrays import Floats
from grnapp.data.matrix import Matrix, dense, totals_of

Cause: TypeAlias = Literal["nothing", "depth", "biology", "either"]

_EVEN = 1.05
_MOST_SELECTED = 3500
"""Genes in a table of responsive ones. The smallest genomes in common use have more."""
_WELL_MEASURED, _FEWEST_GENES, _MOST_SAMPLES = 20, 20, 2000
_PIPETTING = 0.04
"""Libraries that were never normalised differ by more than this share, however alike."""
_RESPONSE, _SURE = 1.25, 0.001


def cause_of_levels(values: Matrix, factors: Floats, *, are_counts: bool) -> Cause:
    """For bulk samples x genes, and each sample's level by `size_factors`."""
    if factors.max() < _EVEN * factors.min():
        return "nothing"
    samples, genes = values.shape
    means = totals_of(values, 0) / samples
    is_selection = genes < _MOST_SELECTED and (not are_counts or np.mean(means < 1) < 0.01)
    if not is_selection or samples > _MOST_SAMPLES:
        return "depth"
    high = dense(values[:, np.flatnonzero(means >= _WELL_MEASURED)])
    logs = np.log(high[:, (high > 0).all(axis=0)].astype(np.float64))
    if logs.shape[1] < _FEWEST_GENES:
        return "depth"

    logs -= logs.mean(axis=0)
    levels = np.log(factors) - np.log(factors).mean()
    profiles = logs - levels[:, None]
    products = profiles @ profiles.T
    distances = products.diagonal()[:, None] + products.diagonal() - 2 * products
    nearest = (distances + np.diag(np.full(samples, np.inf))).argmin(axis=1)
    # Depth differs even between replicates, and moves every gene by the same factor.
    alike_are_level = np.median(np.abs(levels - levels[nearest])) < _PIPETTING
    most_follow = np.mean(np.abs(levels @ logs / (levels @ levels) - 1) < 0.5) > 0.5
    if alike_are_level and not most_follow:
        return "biology"
    if _follows_the_response(levels, products / logs.shape[1]):
        return "either" if are_counts else "biology"
    return "depth"


def _follows_the_response(levels: Floats, covariances: Floats) -> bool:
    """Whether the levels rise clearly along the main direction in which the profiles differ."""
    from scipy.special import betainc

    variances, directions = np.linalg.eigh(covariances)
    response, size = directions[:, -1], len(levels)
    slope = levels @ response
    unexplained = max(1 - slope**2 / (levels @ levels), 0)
    is_real = variances[-1] / size > np.log(_RESPONSE) ** 2 / 4
    is_large = unexplained < 0.5 and abs(slope) * np.ptp(response) > np.log(_RESPONSE)
    return bool(is_real and is_large and betainc(size / 2 - 1, 0.5, unexplained) < _SURE)
