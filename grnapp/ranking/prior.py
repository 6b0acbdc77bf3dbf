"""Whether known edges are enough to learn from, and which genes they cover."""

from dataclasses import replace

import numpy as np

from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.ranking.overlap import Overlap, find_overlap, unscored
from grnapp.ranking.ranking import Ranking

_FEWEST_EDGES, _FEWEST_GENES, _FEW_REGULATORS = 20, 10, 5


def is_screen(prior: Overlap) -> bool:
    """The targets of very few regulators come from an assay of all genes, such as ChIP."""
    return len(np.unique(prior.regulators)) < _FEW_REGULATORS


def require_prior(prior: KnownEdges, data: PreparedData, ranking: Ranking | None = None) -> Overlap:
    """Refuse known edges that are too few to learn from. Positions are the ranking's."""
    overlap = find_overlap(ranking or unscored(data), prior, aliases=data.aliases)
    edges, genes = len(overlap.targets), len(np.unique(overlap.targets))
    if edges < _FEWEST_EDGES or genes < _FEWEST_GENES:
        raise InputError(
            f"Learning needs at least {_FEWEST_EDGES} known edges into "
            f"{_FEWEST_GENES} genes. This data has {edges:,} into {genes:,}."
        )
    if is_screen(overlap):
        overlap = replace(overlap, is_known_gene=overlap.is_known_gene | (overlap.columns >= 0))
    if overlap.judged_pairs == edges:
        raise InputError("Learning needs pairs that are not known edges, and there are none.")
    return overlap


def why_no_learning(known: KnownEdges, data: PreparedData) -> str | None:
    try:
        require_prior(known, data)
    except InputError as error:
        return str(error)
    return None
