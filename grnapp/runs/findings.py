"""The attachments that keep what a run's checks found.

Every later release must read these attachments: add names, but change none.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from grnapp.data.known_edges import KnownEdges
from grnapp.ranking.learned import LearnedRanking
from grnapp.ranking.provenance import Tuned
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.runs import learning
from grnapp.runs.attachments import Attachment
from grnapp.runs.files import DamagedRunError
from grnapp.runs.known import known_digest
from grnapp.runs.run import Run
from grnapp.trust.chance import ChanceLevel
from grnapp.trust.conditions import Comparison
from grnapp.trust.findings import Findings
from grnapp.trust.stability import Repeats
from grnapp.trust.tuning import Tuning

Arrays: TypeAlias = dict[str, NDArray[Any]]

_COMPARISON_VALUES = ("column", "groups", "samples", "top", "unit")
_COMPARISON_ARRAYS = (
    "ranks",
    "edge_chance",
    "regulator_change",
    "regulator_p",
    "overlaps",
    "distances",
)
_TUNING_FIGURES = ("aupr", "untuned_aupr", "chance", "wins")


def load_findings(run: Run, known: KnownEdges | None, prior: KnownEdges | None = None) -> Findings:
    """A damaged result counts as a check not yet made, since it can be made again."""
    found: dict[str, Any] = {}
    ranking = run.ranking() if run.finished else None
    for name, read in _READERS.items():
        with suppress(DamagedRunError, KeyError, TypeError, ValueError):
            if ranking is not None and (saved := run.attachments.load(name)):
                is_stale = name == "tuning" and saved.values["known"] != known_digest(known)
                found[name] = None if is_stale else read(saved, ranking)
    if ranking is not None and (edges := prior or known):
        found["learning"] = learning.load_learned(run, edges)
    return Findings(**found)


def last_changes(run: Run) -> tuple[int | None, ...]:
    """Differs whenever `load_findings` would, known edges aside."""
    return tuple(map(run.attachments.saved_at, [*_READERS, learning.NAME]))


def save_finding(run: Run, name: str, found: object) -> None:
    """`name` is a field of `Findings`."""
    values: dict[str, object]
    arrays: Arrays
    match found:
        case ChanceLevel():
            values = {"shuffles": found.shuffles, "allows_for": found.allows_for}
            arrays = {"counts": found.counts, "shares": found.shares}
        case Repeats():
            values = {"samples": found.samples, "by_unit": found.by_unit}
            arrays = {**_ends(found.edges), "ranks": found.ranks, "places": found.places}
        case LearnedRanking():
            return learning.save_learned(run, found)
        case Comparison():
            values = {key: getattr(found, key) for key in _COMPARISON_VALUES}
            arrays = _ends(found.edges) | {key: getattr(found, key) for key in _COMPARISON_ARRAYS}
    return run.attachments.save(name, values, arrays)


def _chance(saved: Attachment, ranking: Ranking) -> ChanceLevel:
    counts = saved.arrays["counts"].astype(np.int64).ravel()
    shares = saved.arrays["shares"].astype(float).reshape(len(counts))
    allows_for = tuple(map(str, saved.values.get("allows_for", ())))
    return ChanceLevel(counts, shares, int(saved.values["shuffles"]), allows_for)


def _repeats(saved: Attachment, ranking: Ranking) -> Repeats:
    edges = _edges(saved, ranking)
    ranks = saved.arrays["ranks"].astype(np.int32, copy=False).reshape(-1, len(edges))
    places = saved.arrays["places"].astype(np.uint8, copy=False).reshape(ranks.shape)
    by_unit = bool(saved.values.get("by_unit"))
    return Repeats(edges, ranks, places, int(saved.values["samples"]), by_unit)


def _tuning(saved: Attachment, ranking: Ranking) -> Tuning:
    scores = saved.arrays["scores"].astype(np.float32, copy=False).reshape(ranking.scores.shape)
    names = ranking.regulators, ranking.targets
    return Tuning(
        Ranking(scores, *names, "tuned", provenance=Tuned(ranking.provenance)),
        **{key: float(saved.values[key]) for key in _TUNING_FIGURES},
    )


def _conditions(saved: Attachment, ranking: Ranking) -> Comparison:
    edges, (first, second) = _edges(saved, ranking), map(str, saved.values["groups"])
    regulators = len(ranking.regulators)
    shapes = (2, len(edges)), len(edges), regulators, regulators, -1, -1
    found = Comparison(
        str(saved.values["column"]),
        (first, second),
        int(saved.values["samples"]),
        int(saved.values["top"]),
        ranking.regulators,
        ranking.targets,
        edges,
        *(saved.arrays[k].reshape(s) for k, s in zip(_COMPARISON_ARRAYS, shapes, strict=True)),
    )
    return replace(found, unit=str(saved.values.get("unit", found.unit)))


_READERS: dict[str, Callable[[Attachment, Ranking], object]] = {
    "chance": _chance,
    "stability": _repeats,
    "draws": _repeats,
    "tuning": _tuning,
    "conditions": _conditions,
}


def _ends(edges: Edges) -> Arrays:
    return {"regulators": edges.regulators.astype("i4"), "targets": edges.targets.astype("i4")}


def _edges(saved: Attachment, ranking: Ranking) -> Edges:
    ends = saved.arrays["regulators"], saved.arrays["targets"]
    flat = np.ravel_multi_index(ends, ranking.scores.shape)  # Refuses what does not fit.
    return Edges(*np.divmod(flat.ravel(), len(ranking.targets)))
