"""Regulon activity: reads a regulator's activity from its clearest targets.

Many regulators are switched on as proteins, so their own expression is a weak sign of what they
do. Their best targets, taken together, are a better one.

Every sample is scaled to the same length, and the genes are whitened with their shrunken
correlation matrix. With p for a gene's profile, and z for the background-corrected size of its
correlation with the regulator:

    activity = p(regulator) + sum(sign * pull * (z - threshold) * p(gene), where z > threshold)

A gene's score is the background-corrected size of its correlation with the activity.
"""

from typing import Any

import numpy as np
from pydantic import Field
from scipy.sparse import coo_array

from grnapp.arrays import Floats, Ints
from grnapp.kernels.components import lengths_of, to_unit_length
from grnapp.kernels.rescoring import against_background
from grnapp.kernels.scaled_table import ScaledTable, Table, as_array
from grnapp.kernels.whitening import whiten
from grnapp.methods.base import (
    AtOnce,
    Citation,
    Correction,
    Method,
    Parameters,
    Solver,
    correction_field,
)
from grnapp.methods.problem import Problem
from grnapp.parallel import cached_rows, map_chunks, positions_from

_GENES_AT_ONCE = 512


def shrinkage_field(default: float) -> Any:
    return Field(
        default,
        ge=0.01,
        le=0.999,
        title="Shrinkage",
        description="Lower values remove more of the variation that many genes share.",
    )


def threshold_field(default: float) -> Any:
    return Field(
        default,
        ge=2,
        title="Regulon threshold",
        description="The z-score beyond which a gene helps to measure a regulator's activity.",
    )


class RegulonParameters(Parameters):
    correction: Correction = correction_field("hub")
    shrinkage: float = shrinkage_field(0.7)
    threshold: float = threshold_field(4.5)
    pull: float = Field(
        0.15,
        ge=0,
        le=10,
        title="Weight of targets",
        description="A gene's weight for each unit of z past the threshold. The regulator's is 1.",
    )


def evenly_weighted(values: Table) -> Table:
    """Genes x samples, standardised after every sample was given the same say."""
    if isinstance(values, ScaledTable):
        return values.evenly_weighted().T
    samples, genes = values.shape
    profiles, depths = np.empty((genes, samples), np.float32), lengths_of(values)

    def standardise(chunk: slice) -> None:
        rows = np.divide(values[:, chunk], depths).T
        rows -= rows.mean(axis=1, keepdims=True)
        np.multiply(rows, np.float32(np.sqrt(samples)) / lengths_of(rows), out=profiles[chunk])

    map_chunks(standardise, genes, cached_rows(samples))
    return profiles


def _magnitudes(left: Floats, profiles: Floats, scales: Floats | int = 1) -> Floats:
    """abs(left @ profiles.T) * scales."""
    products = np.empty((len(left), len(profiles)), np.float32)

    def multiply(genes: slice) -> None:
        part = left @ profiles[genes].T
        np.multiply(np.abs(part, out=part), scales, out=products[:, genes])

    map_chunks(multiply, len(profiles), _GENES_AT_ONCE)
    return products


def _pair_products(left: Floats, profiles: Floats, pairs: tuple[Ints, ...]) -> Floats:
    """(left @ profiles.T)[pairs]."""
    parts = map_chunks(
        lambda some: np.einsum("ij,ij->i", left[pairs[0][some]], profiles[pairs[1][some]]),
        len(pairs[0]),
        cached_rows(left.shape[1]),
    )
    return np.concatenate([np.empty(0, np.float32), *parts])


def _regulons(profiles: Floats, own: tuple[Ints, Ints], threshold: float, pull: float) -> coo_array:
    """Regulators x genes: the signed weight of each gene in each regulator's activity."""
    regulators = profiles[own[1]]
    correlations = _magnitudes(regulators, profiles)
    correlations[own] = 0
    z = against_background(correlations, own, overwrite=True)
    members = np.divmod(positions_from(z, threshold), len(profiles))
    weights = pull * (z[members] - threshold)
    weights[_pair_products(regulators, profiles, members) < 0] *= -1
    return coo_array((weights, members), shape=z.shape)


def activity_scores(profiles: Floats, regulators: Ints, threshold: float, pull: float) -> Floats:
    """Regulators x genes, from whitened profiles of unit length."""
    own = np.arange(len(regulators)), regulators
    regulons = _regulons(profiles, own, threshold, pull)
    activities = profiles[regulators] + regulons.tocsr() @ profiles
    squares = np.einsum("ij,ij->i", activities, activities)
    scores = _magnitudes(activities, profiles, 1 / np.sqrt(np.maximum(squares, 1e-12))[:, None])

    # A gene is compared with the activity as measured without it.
    shared, weights = _pair_products(activities, profiles, regulons.coords), regulons.data
    without = squares[regulons.row] - 2 * weights * shared + weights**2
    scores[regulons.coords] = np.abs(shared - weights) / np.sqrt(np.maximum(without, 1e-12))
    scores[own] = 0
    return against_background(scores, own, overwrite=True)


def _solver(problem: Problem, parameters: RegulonParameters, _: int) -> Solver:
    profiles = np.ascontiguousarray(as_array(evenly_weighted(problem.values)))
    profiles = to_unit_length(whiten(profiles, parameters.shrinkage))
    scores = activity_scores(profiles, problem.regulators, parameters.threshold, parameters.pull)
    return AtOnce(problem, scores)


REGULON = Method(
    name="regulon",
    title="Regulon activity",
    summary="the background-corrected correlation, in whitened data, of each gene with each "
    "regulator's activity, measured from the regulator and its clearest other targets",
    advice="Strong on real compendia; weak on simulated data.",
    citation=Citation(
        "Introduced by grnapp, with the background correction of Faith et al. (2007), PLoS Biology "
        "5(1): e8",
        "10.1371/journal.pbio.0050008",
    ),
    parameters=RegulonParameters,
    solver=_solver,
    group="Pairwise methods",
    gene_matrices=1,
)
