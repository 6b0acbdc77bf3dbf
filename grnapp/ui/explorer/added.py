"""Imported rankings and re-mixes, kept with their run so that they outlive the tab."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import count

import numpy as np

from grnapp.ranking.imported import ImportedRanking
from grnapp.ranking.ranking import Ranking
from grnapp.runs import DamagedRunError, Run

PREFIX = "ranking:"


def added_rankings(run: Run) -> dict[str, str]:
    """The title of each, by its key."""
    return {key: key.removeprefix(PREFIX) for key in run.attachments if key.startswith(PREFIX)}


def unused(title: str, taken: Collection[str]) -> str:
    candidates = (f"{title} ({number})" if number > 1 else title for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


def save_ranking(run: Run, title: str, ranking: Ranking, members: Sequence[str] = ()) -> str:
    """Returns its key. `members` are the keys of the rankings that a re-mix was made from."""
    key = PREFIX + unused(title, added_rankings(run).values())
    values: dict[str, object] = {
        "regulators": ranking.regulators,
        "targets": ranking.targets,
        "directed": ranking.directed,
        "members": members,
    }
    if isinstance(ranking, ImportedRanking):
        values["imported"] = {
            "lists_every_pair": ranking.lists_every_pair,
            "dropped": dict(ranking.dropped),
            "notes": ranking.notes,
        }
    run.attachments.save(key, values, {"scores": ranking.scores})
    return key


def load_ranking(run: Run, key: str) -> tuple[Ranking, list[str]]:
    """The ranking, and the keys of its members."""
    saved, title = run.attachments.load(key), key.removeprefix(PREFIX)
    try:
        if saved is None:
            raise ValueError
        values, scores = saved.values, saved.arrays["scores"]
        regulators, targets = (tuple(map(str, values[side])) for side in ("regulators", "targets"))
        if scores.shape != (len(regulators), len(targets)) or scores.dtype != np.float32:
            raise ValueError
        kind = ImportedRanking if "imported" in values else Ranking
        more = values.get("imported", {})
        ranking = kind(scores, regulators, targets, title, bool(values["directed"]), **more)
        return ranking, list(map(str, values["members"]))
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedRunError(f"The ranking '{title}' is damaged. Add it again.") from error
