"""Where each regulator's targets come from: known edges, a run's inferred ones, or both."""

from __future__ import annotations

from typing import Literal, TypeAlias, cast

import numpy as np

from grnapp.activities.activity import Activity
from grnapp.activities.regulons import Targets, regulons_among
from grnapp.arrays import Floats, Ints
from grnapp.data.known_edges import KnownEdges
from grnapp.data.matrix import dense
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.network.annotated import AnnotatedRanking, places
from grnapp.network.correlation import correlations
from grnapp.network.cutoff import Cutoff
from grnapp.prepare.inputs import Inputs
from grnapp.prepare.organism.supplying import parts_wanted, supplied_edges
from grnapp.prepare.readings import Readings
from grnapp.ranking.grades import LIKELY
from grnapp.ranking.learned import EXPRESSION, LearnedRanking
from grnapp.ranking.ranking import Edges

Use: TypeAlias = Literal["known", "both", "inferred"]

NO_EDGES = "Activity needs known edges, or a run that had a list of regulators."
INFERRED_TARGETS = 20
_MOST_SAMPLES = 2000
"""Enough to tell a correlation's sign."""


def no_edges() -> InputError:
    return InputError(NO_EDGES).remedied("Give a file of them as the prior, or a pack", "organism")


def given_targets(inputs: Inputs, readings: Readings) -> Targets:
    """A file's edges, or else the pack's, even if no network could learn from them."""
    edges: KnownEdges | None = readings.latest("prior") or readings.latest("known")
    if naming := readings.latest("organism"):
        wanted = parts_wanted(inputs)
        edges = naming.with_symbols(edges) if edges else supplied_edges(naming, wanted)
        if not edges and "prior" in wanted:
            cause = f"The {naming.pack.title} pack has no known edges, and activity needs some."
            raise InputError(cause).remedied("Give a file of them", "prior")
    if not edges:
        raise no_edges()
    return Targets(edges)


def activity_in(data: PreparedData, targets: Targets) -> Activity:
    return Activity(data, regulons_among(data.genes, data.aliases, targets, listed=data.regulators))


def inferred_targets(result: AnnotatedRanking, known: KnownEdges | None) -> Targets:
    """Each regulator's best by expression alone. The known edges only tell which are new."""
    if result.is_learned:
        result = AnnotatedRanking(result.ranking.members[EXPRESSION], result.data, result.known)
    edges = result.cutter.edges(Cutoff("per-regulator", INFERRED_TARGETS))
    likeness = np.nan_to_num(correlations(result.data.values, *_columns(result, edges)))
    edges, likeness = edges[likeness != 0], likeness[likeness != 0]
    return Targets(known, _as_edges(result, edges, np.sign(likeness), np.abs(likeness)), False)


def likely_targets(learned: AnnotatedRanking, prior: KnownEdges, by_prior: Activity) -> Targets:
    """The prior's, and those that learning found likely."""
    ranking = cast(LearnedRanking, learned.ranking)
    edges = learned.cutter.edges(Cutoff("probability", LIKELY))
    edges = _first_of_each(edges[~edges.among(ranking.prior)])
    signs = _signs_by_known_targets(learned, edges, by_prior)
    return Targets(prior, _as_edges(learned, edges, signs, ranking.scores_of(edges)))


def _first_of_each(edges: Edges) -> Edges:
    """A well-studied regulator finds hundreds of genes likely, which would drown the known ones."""
    edges = edges[np.argsort(edges.regulators, kind="stable")]
    ranks = np.arange(len(edges)) - np.searchsorted(edges.regulators, edges.regulators)
    return edges[ranks < INFERRED_TARGETS]


def _columns(result: AnnotatedRanking, edges: Edges) -> tuple[Ints, Ints]:
    columns = result.data_columns
    return columns[edges.regulators], columns[result.target_numbers[edges.targets]]


def _signs_by_known_targets(result: AnnotatedRanking, edges: Edges, activity: Activity) -> Ints:
    """A regulator's own mRNA tells the sign little better than a coin; its other targets do."""
    data = result.data
    samples = slice(None, None, len(data.samples) // _MOST_SAMPLES + 1)
    own, targets = _columns(result, edges)
    rows = places(result.ranking.regulators, activity.regulons.regulators)[edges.regulators]
    both = np.c_[dense(data.values[samples]), activity.plain_scores()[samples]]
    likeness = correlations(both, np.where(rows >= 0, len(data.genes) + rows, own), targets)
    return np.where(likeness < 0, -1, 1)


def _as_edges(result: AnnotatedRanking, edges: Edges, signs: Ints, weights: Floats) -> KnownEdges:
    ends = edges.regulators, result.target_numbers[edges.targets]
    return KnownEdges(tuple(result.genes), *ends, signs=signs, weights=weights)
