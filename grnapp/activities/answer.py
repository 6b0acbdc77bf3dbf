"""The shortlists that answer one question, and the regulators that stand out in them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from grnapp.activities.activity import Activity
from grnapp.activities.question import Question
from grnapp.activities.shortlist import Shortlist, shortlist_table
from grnapp.arrays import Floats
from grnapp.network.enrichment import USUAL_FDR
from grnapp.wording import count_of

if TYPE_CHECKING:
    import pandas as pd

MOST_LEADERS = 32
_MOST_OF_A_GROUP = 12
_NOTABLE = 2
"""A weaker activity fills no row, unless it is its group's best."""
_MOST_SAMPLES = 5000
"""Enough to tell which regulators vary most."""


@dataclass(frozen=True, eq=False)
class Leaders:
    """The best regulators of each group, in the order of the groups in which they peak."""

    regulators: list[str]
    places: list[int]
    """Of the shortlists that are shown."""
    activity: Floats
    """Regulators x places; NaN where one was not scored."""
    fdr: Floats


@dataclass(frozen=True, eq=False)
class Answer:
    shortlists: Sequence[Shortlist]
    labels: Sequence[str]
    """A short name for each."""

    @cached_property
    def table(self) -> pd.DataFrame:
        return shortlist_table(self.shortlists)

    @cached_property
    def tables(self) -> list[pd.DataFrame]:
        """The rows of each shortlist, best first."""
        bounds = np.cumsum([0, *(len(each.p) for each in self.shortlists)])
        return [self.table[start:stop].reset_index(drop=True) for start, stop in pairwise(bounds)]

    @property
    def cautions(self) -> list[str]:
        return list(dict.fromkeys(text for each in self.shortlists for text in each.cautions))

    @property
    def basis(self) -> str:
        """What was compared, such as "3 against 3 samples"."""
        first, *others = dict.fromkeys(each.basis for each in self.shortlists)
        return f"for {self.labels[0]}, {first}" if others else first

    @property
    def clearest(self) -> int:
        """The place of the first shortlist among those in which most regulators pass."""
        return int(np.argmax([passing(table).sum() for table in self.tables]))

    @cached_property
    def unsigned(self) -> set[str]:
        """Those of which it is known only whether their targets went up or down."""
        return set(self.table["regulator"][self.table["direction"].str.startswith("targets")])

    def outcome(self, place: int | None = None) -> str:
        """In plain words, for one shortlist or for all."""
        table = self.table if place is None else self.tables[place]
        count, scored = (rows["regulator"].nunique() for rows in (table[passing(table)], table))
        among, level = count_of(scored, "regulator"), f"a false discovery rate of {USUAL_FDR:.0%}"
        if table["fdr"].isna().all():
            return f"{among} ranked, but not tested."
        if count:
            return f"{count:,} of {among} pass{'es' * (count == 1)} {level}."
        return f"None of {among} passes {level}, so even the first may be chance."

    def place_of(self, regulator: str) -> int:
        """The shortlist that speaks most for it."""
        rows = self.table[self.table["regulator"] == regulator]
        strength = self._strength(rows["activity"])
        best = rows.index[np.lexsort((strength, passing(rows) & (strength > 0)))[-1]]
        return int(np.searchsorted(np.cumsum([*map(len, self.tables)]), best, "right"))

    @cached_property
    def leaders(self) -> Leaders:
        """Of too many groups, those with the strongest regulators."""
        import pandas as pd

        firsts = np.array([abs(table["activity"].iloc[0]) for table in self.tables])
        places = sorted(np.argsort(-firsts, kind="stable")[:MOST_LEADERS].tolist())
        tables, names = [self.tables[place] for place in places], dict[str, None]()
        for rank in range(_MOST_OF_A_GROUP):
            rows = pd.concat(table[rank : rank + 1] for table in tables)
            rows = rows[passing(rows) | (self._strength(rows["activity"]) >= _NOTABLE) | (not rank)]
            more = names | dict.fromkeys(rows["regulator"])
            if len(more) > MOST_LEADERS:
                break
            names = more
        activity, fdr = (
            np.column_stack(
                [pd.Series(t[name].to_numpy(float), t["regulator"]).reindex(names) for t in tables]
            )
            for name in ("activity", "fdr")
        )
        peaks = np.nanargmax(self._strength(activity), axis=1)
        order = np.lexsort((-activity[range(len(names)), peaks], peaks))
        return Leaders([[*names][row] for row in order], places, activity[order], fdr[order])

    def _strength(self, activity: Floats) -> Floats:
        """Against the rest, only a rise marks a group."""
        return np.abs(activity) if self.shortlists[0].order == "most changed" else activity


def passing(table: pd.DataFrame) -> pd.Series:
    return table["fdr"] <= USUAL_FDR


def filled_columns(table: pd.DataFrame, names: Sequence[str]) -> list[str]:
    """Those of them that are not blank throughout."""
    return [name for name in names if (table[name].notna() & (table[name] != "")).any()]


def answer_to(question: Question, activity: Activity) -> Answer:
    """For a question that has a contrast."""
    contrasts = question.contrasts(activity.data.design)
    return Answer(activity.shortlists(contrasts), question.labels(contrasts))


def most_variable(activity: Activity) -> list[str]:
    """All regulators, beginning with the one whose activity differs most between the samples."""
    scores = activity.scores[:: len(activity.scores) // _MOST_SAMPLES + 1]
    return [activity.regulons.regulators[i] for i in np.argsort(-scores.std(axis=0), kind="stable")]
