"""One regulator: what is said of it, its targets, and the other regulators that share them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, cast

import numpy as np

from grnapp.activities.activity import Activity
from grnapp.activities.answer import Answer, most_variable
from grnapp.activities.regulons import Regulons
from grnapp.arrays import Bools, Floats
from grnapp.data.matrix import Matrix, dense, of_genes
from grnapp.network.annotated import places
from grnapp.network.correlation import correlations
from grnapp.network.enrichment import USUAL_FDR
from grnapp.wording import count_of

if TYPE_CHECKING:
    import pandas as pd

_MOST_TARGETS, _MOST_PARTNERS, _FEWEST_SHARED = 20, 4, 2
_MOST_SAMPLES = 2000


@dataclass(frozen=True, eq=False)
class Neighbours:
    regulator: str
    targets: list[str]
    is_new: Bools
    partners: list[str]
    shares: Bools
    """Partners x targets."""


def regulators_of(answer: Answer | None, activity: Activity | None) -> list[str]:
    """To choose among: by name, or where there is no shortlist, the most variable first."""
    if answer:
        return sorted(set(answer.table["regulator"]), key=str.casefold)
    return most_variable(cast(Activity, activity))


@dataclass(frozen=True, eq=False)
class OneRegulator:
    """It has an `answer`, an `activity` or both. Values by sample need the latter."""

    name: str
    answer: Answer | None
    place: int
    activity: Activity | None

    @property
    def summary(self) -> str:
        new = int((self.targets["edge"] == "new").sum())
        counts = {"known": len(self.targets) - new, "new": new}
        targets = " and ".join(count_of(n, f"{kind} target") for kind, n in counts.items() if n)
        if not self.answer:
            return f"Scored from {targets}."
        table, group = self.answer.tables[self.place], self.answer.shortlists[self.place].group
        [row] = table[table["regulator"] == self.name].itertuples()
        test = f"FDR {row.fdr:.2g}" + ", which does not pass" * bool(row.fdr > USUAL_FDR)
        facts = [
            row.direction,
            f"activity {row.activity:.1f} in this comparison",
            test * bool(row.fdr >= 0),
        ]
        said = [f"{group}: {', '.join(filter(None, facts))}.", f"Scored from {targets}."]
        if row.direction.startswith("targets"):
            said.append("Their signs are not known, so it may be a repressor.")
        if not np.isnan(row.own_change):
            said.append(f"Its own gene's log fold change is {row.own_change:+.2f}.")
        if row.explained_by:
            said.append(f"{row.explained_by} explains much of its targets' change.")
        return " ".join(said)

    @cached_property
    def targets(self) -> pd.DataFrame:
        """By their support for the call, or else by how closely they follow its activity."""
        import pandas as pd

        if self.answer:
            return self.answer.shortlists[self.place].targets_of(self.name)
        targets, weights, is_new = self._regulons.edges_of(self._row)
        samples = slice(None, None, len(self.scores) // _MOST_SAMPLES + 1)
        both = np.c_[self.scores[samples], dense(self._values[:, targets][samples])]
        columns = np.arange(len(targets)) + 1
        likeness = correlations(both, 0 * columns, columns)
        table = {
            "target": np.array(self._regulons.genes, object)[targets],
            "edge": np.where(is_new, "new", "known"),
            "correlation": likeness,
        }
        return pd.DataFrame(table).take(np.argsort(-likeness * np.sign(weights), kind="stable"))

    @property
    def scores(self) -> Floats:
        return cast(Activity, self.activity).scores[:, self._row]

    @property
    def expression(self) -> Floats | None:
        own = self._regulons.own[self._row]
        return of_genes(self._values, np.array([own]))[:, 0] if own >= 0 else None

    def target_values(self, most: int) -> tuple[list[str], Floats]:
        names = list(self.targets["target"].iloc[:most])
        return names, of_genes(self._values, places(names, self._regulons.genes))

    @property
    def neighbours(self) -> Neighbours:
        """Its partners hold the most of its leading targets, for their regulons' sizes."""
        regulons, leading = self._regulons, self.targets.iloc[:_MOST_TARGETS]
        targets = list(leading["target"])
        shares = dense(regulons.weights[places(targets, regulons.genes)]).T != 0
        counts = shares.sum(axis=1)
        counts[self._row] = 0
        order = np.argsort(-counts / np.sqrt(regulons.sizes), kind="stable")
        best = order[counts[order] >= _FEWEST_SHARED][:_MOST_PARTNERS]
        partners = [regulons.regulators[partner] for partner in best]
        is_new = (leading["edge"] == "new").to_numpy()
        return Neighbours(self.name, targets, is_new, partners, shares[best])

    @property
    def _regulons(self) -> Regulons:
        if self.answer:
            return self.answer.shortlists[self.place].regulons
        return cast(Activity, self.activity).regulons

    @property
    def _row(self) -> int:
        return self._regulons.regulators.index(self.name)

    @property
    def _values(self) -> Matrix:
        return cast(Activity, self.activity).data.values
