"""Score a ranking against known edges, as DREAM5 does (Marbach et al. 2012)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from grnapp.data.known_edges import KnownEdges, RegulatorsIn
from grnapp.evaluation.directionality import Directionality, directionality
from grnapp.evaluation.files import read_both
from grnapp.evaluation.permutation import against_random_rankings
from grnapp.evaluation.scoring import CountedPairs, Curves, count_pairs, trace_curves
from grnapp.network.significance import NullDensities, Significance
from grnapp.ranking.imported import ImportedRanking
from grnapp.ranking.overlap import Absent, Overlap, find_overlap
from grnapp.ranking.ranking import Ranking

if TYPE_CHECKING:
    from grnapp.read.edges.table import EdgeSource

DREAM_TOP = 100_000
_PRECISION_AT = (10, 100, 1000)
_CAUSES = {
    "duplicates": "listed twice",
    "self_loops": "from a gene to itself",
    "unknown_genes": "with a gene that the ranking lacks",
    "not_candidates": "whose regulator or target the ranking does not have in that role",
}


class Areas(NamedTuple):
    aupr: float
    auroc: float


@dataclass(frozen=True, eq=False)
class Evaluation:
    """How well a ranking recovers known edges."""

    aupr: float
    auroc: float
    chance: float
    """The share of counted pairs that are known edges: the chance level of AUPR and precision."""
    precision_at: Mapping[int, float]
    """The share of known edges among the best 10, 100 and 1000 counted pairs."""
    early_precision: float
    """The same among as many pairs as there are known edges."""
    significance: Significance | None
    directionality: Directionality | None
    known_edges: int
    pairs: int
    ranked_pairs: int
    """The counted pairs that are among the ranking's top edges."""
    dropped: Mapping[str, int]
    """Known edges that were left out, by cause."""
    dropped_from_ranking: Mapping[str, int]
    notes: tuple[str, ...]
    """What was counted and left out, in plain sentences."""
    curves: Curves = field(repr=False)

    @property
    def early_precision_ratio(self) -> float:
        """Early precision over chance (Pratapa et al. 2020)."""
        return self.early_precision / self.chance

    def to_dict(self) -> dict[str, object]:
        """Everything but the curves, as JSON values."""
        significance = self.significance
        return {
            "auroc": self.auroc,
            "aupr": self.aupr,
            "precision_at": {str(count): share for count, share in self.precision_at.items()},
            "early_precision": self.early_precision,
            "early_precision_ratio": self.early_precision_ratio,
            "chance": {
                "auroc": 0.5,
                "aupr": self.chance,
                "precision": self.chance,
                "early_precision_ratio": 1.0,
                "directionality": 0.5,
            },
            "significance": significance and {**asdict(significance), "score": significance.score},
            "directionality": self.directionality and asdict(self.directionality),
            "known_edges": self.known_edges,
            "pairs": self.pairs,
            "ranked_pairs": self.ranked_pairs,
            "dropped": dict(self.dropped),
            "dropped_from_ranking": dict(self.dropped_from_ranking),
            "notes": list(self.notes),
        }


def areas(
    ranking: Ranking,
    known: KnownEdges,
    *,
    all_pairs: bool = False,
    top: int | None = DREAM_TOP,
    aliases: Mapping[str, str] | None = None,
) -> Areas:
    """Just the AUPR and AUROC of `evaluate`, at a fraction of its cost."""
    overlap = find_overlap(ranking, known, aliases=aliases)
    recovery = count_pairs(ranking, overlap, all_pairs=all_pairs, top=top).recovery
    return Areas(recovery.aupr(), recovery.auroc())


def evaluate(
    ranking: Ranking | EdgeSource,
    known: KnownEdges | EdgeSource,
    *,
    all_pairs: bool = False,
    top: int | None = DREAM_TOP,
    aliases: Mapping[str, str] | None = None,
    absent: Absent = "auto",
    densities: NullDensities | None = None,
    random_rankings: int = 999,
    regulators_in: RegulatorsIn | None = None,
    ranking_regulators_in: RegulatorsIn | None = None,
) -> Evaluation:
    """Score the `top` edges of a ranking (None: all of them). Both sides may be files.

    Only pairs from a regulator to a gene that the known edges name are counted, since nothing is
    known about the others; `all_pairs` counts those as wrong too. A known edge with a gene that the
    ranking lacks is dropped (`absent="drop"`) or counts as missed (`"miss"`); by default it is
    dropped unless the ranking is a list so short that it may have lost the gene. `aliases` maps
    other identifiers to the ranking's names. P-values come from `densities`, or else from
    `random_rankings` permutations; 0 skips them. `regulators_in` says which way round a matrix of
    known edges is, and `ranking_regulators_in` a matrix of scores.
    """
    ranking, known = read_both(ranking, known, aliases or {}, ranking_regulators_in, regulators_in)
    overlap = find_overlap(ranking, known, aliases=aliases, absent=absent)
    counted = count_pairs(ranking, overlap, all_pairs=all_pairs, top=top)
    recovery = counted.recovery
    aupr, auroc = recovery.aupr(), recovery.auroc()

    significance = None
    if densities is not None:
        significance = densities.significance(aupr, auroc)
    elif random_rankings > 0:
        significance = against_random_rankings(counted.ranked, recovery, draws=random_rankings)

    def precision(count: int) -> float:
        return float(recovery.found_within(np.array(count))) / count

    imported = ranking if isinstance(ranking, ImportedRanking) else None
    direction, notes = directionality(ranking, overlap), _notes(overlap, counted)
    if direction and direction.ties and imported and not imported.lists_every_pair:
        notes.append(
            f"Directionality: {direction.ties:,} of {direction.edges:,} known edges tie with their "
            "reverse, as do all that the file lists in neither direction. The whole ranking "
            "would settle those."
        )
    return Evaluation(
        aupr=aupr,
        auroc=auroc,
        chance=recovery.known / recovery.pairs,
        precision_at={k: precision(k) for k in _PRECISION_AT if k <= recovery.pairs},
        early_precision=precision(recovery.known),
        significance=significance,
        directionality=direction,
        known_edges=recovery.known,
        pairs=recovery.pairs,
        ranked_pairs=len(counted.ranked),
        dropped=overlap.dropped,
        dropped_from_ranking=imported.dropped if imported else {},
        notes=(*(imported.notes if imported else ()), *known.notes, *notes),
        curves=trace_curves(ranking, counted),
    )


def _notes(overlap: Overlap, counted: CountedPairs) -> list[str]:
    known = counted.recovery.known
    notes = [
        f"Counted {counted.recovery.pairs:,} pairs from {counted.regulators:,} regulators to "
        f"{counted.genes:,} genes, of which {known:,} are known edges."
    ]
    notes += [
        f"Known edges left out, {_CAUSES[cause]}: {count:,}."
        for cause, count in overlap.dropped.items()
        if count
    ]
    if missed := known - len(overlap.ranked):
        notes.append(
            f"Known edges counted as missed because the ranking does not list their regulator or "
            f"target: {missed:,}."
        )
    return notes
