"""Regulators' activities in each sample, and their differences between groups.

A regulator's weights are positive for the genes that it activates, and negative for those that it
represses. In each sample, the standardised genes are regressed on all regulators' weights at once,
with a ridge penalty. A coefficient, as a z-score, is the evidence of the regulator's targets. The
p-value is of that alone; the activity is raised where its own gene agrees (`credit.supported`).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from grnapp.activities.contrasts import Contrast
from grnapp.activities.credit import credit_for, standard, supported
from grnapp.activities.differences import differences, effects
from grnapp.activities.regulons import Regulons
from grnapp.activities.shortlist import Order, Shortlist, ids_of, two_sided
from grnapp.activities.standardising import Standardised
from grnapp.activities.tails import as_normal
from grnapp.activities.units import UnitModel, model_of
from grnapp.arrays import Floats
from grnapp.data.matrix import of_genes
from grnapp.data.prepared import PreparedData
from grnapp.engine.threads import serial_blas
from grnapp.parallel import cached_rows, map_chunks

if TYPE_CHECKING:
    import pandas as pd

_RIDGE = 1.0
"""Two regulators with the same targets share the credit, where least squares could not choose."""
_PIECE_ROWS = 1 << 21

_NO_REPLICATES = "Without independent replicates, regulators can be ranked but have no FDR."
_CELLS_AS_UNITS = (
    "Each cell counts as a replicate, so the FDR speaks of these cells and not of other donors. "
    "If they come from several, name that column of the sample sheet as the subject."
)
_CONFOUNDED = (
    "The groups that are compared share no {}, so its effect cannot be told from theirs, and the "
    "FDR does not allow for it."
)
_INFERRED_HERE = (
    "New targets were chosen for varying with their regulator. So in the data that they were "
    "inferred from, a small FDR shows that they change together, not that it drives them."
)


@dataclass(frozen=True, eq=False)
class Activity:
    data: PreparedData
    regulons: Regulons

    @cached_property
    def scores(self) -> Floats:
        """Samples x regulators, against the table's average sample."""
        scores = np.empty_like(self._joint_scores)
        self._evidence(slice(0))  # What is cached is made once, and not by each thread.
        self._in_pieces(scores, lambda rows: supported(*self._evidence(rows), self.regulons))
        return scores

    def matrix(self) -> pd.DataFrame:
        import pandas as pd

        samples = pd.Index(self.data.samples, name="sample")
        return pd.DataFrame(self.scores, samples, list(self.regulons.regulators), copy=False)

    def sample_tables(self) -> Iterator[pd.DataFrame]:
        """A row for each sample and regulator, in pieces. The FDR is within each sample."""
        import pandas as pd
        from scipy.stats import false_discovery_control

        regulons, size = self.regulons, len(self.regulons.regulators)
        samples, regulators = map(pd.CategoricalDtype, (self.data.samples, regulons.regulators))
        typical = self._genes.typical_values()
        ids = pd.Categorical(ids_of(regulons, self.data.ids))
        for start in range(0, len(self.data.samples), self._rows_at_once):
            evidence, own = self._evidence(slice(start, start + self._rows_at_once))
            p = two_sided(as_normal(evidence, regulons, typical))
            rows, columns = np.divmod(np.arange(p.size), size)
            table = {
                "regulator": pd.Categorical.from_codes(columns, dtype=regulators),
                "group": pd.Categorical.from_codes(start + rows, dtype=samples),
                "activity": supported(evidence, own, regulons).ravel(),
                "p": p.ravel(),
                "fdr": false_discovery_control(p, axis=1).astype(np.float32).ravel(),
                "targets": regulons.sizes.astype(np.int32)[columns],
            }
            if self.data.ids:
                table["regulator_id"] = ids[columns]
            yield pd.DataFrame(table, copy=False)

    @serial_blas()
    def shortlists(self, contrasts: Sequence[Contrast]) -> list[Shortlist]:
        """A regulator must pass two tests, and is given the weaker result.

        Its targets changed more than other genes did. And their score differs between the design's
        independent units, which allows for whatever correlation the targets have.
        """
        models = [model_of(self.data.design, contrast) for contrast in contrasts]
        by_gene = effects(self.data.values, models)
        by_score = differences(self._joint_scores, models)
        found = []
        for model, folds, between_units in zip(models, by_gene, by_score, strict=True):
            changes = standard(folds / self._genes.scales)
            credit = credit_for(changes, self.regulons)
            agrees = between_units.effect * credit.evidence > 0
            p = np.maximum(np.where(agrees, two_sided(credit.evidence), 1), between_units.p)
            contrast = model.contrast
            order: Order = "most active" if contrast.second is None else "most changed"
            judged = self.regulons, credit, p, changes, folds, self._cautions(model)
            found.append(Shortlist(str(contrast), model.phrase, *judged, order, self.data.ids))
        return found

    def _cautions(self, model: UnitModel) -> tuple[str, ...]:
        applies = {
            _NO_REPLICATES: not model.freedom,
            _CELLS_AS_UNITS: model.noun == "cell",
            _CONFOUNDED.format(" or ".join(model.confounders)): bool(model.confounders),
            _INFERRED_HERE: bool(self.regulons.is_new.any()),
        }
        return tuple(caution for caution in applies if applies[caution])

    @property
    def _rows_at_once(self) -> int:
        return _PIECE_ROWS // len(self.regulons.regulators)

    @cached_property
    def _genes(self) -> Standardised:
        return Standardised(self.data.values)

    def plain_scores(self) -> Floats:
        """Each regulon on its own, as the univariate linear model has it."""
        sums = self._genes.times(self.regulons.weights)
        totals = self._genes.totals[:, None]
        self._in_pieces(sums, lambda rows: self.regulons.standardised(sums[rows], totals[rows]))
        return sums

    @cached_property
    def _joint_scores(self) -> Floats:
        """All regulons at once. They are linear in the values, and so fit for a linear model."""
        overlaps = self.regulons.overlaps
        inverse = np.linalg.inv(overlaps + _RIDGE * np.eye(len(overlaps)))
        sharing = inverse / np.sqrt(((overlaps @ inverse) * inverse).sum(axis=0))
        scores, sharing = self.plain_scores(), sharing.astype(np.float32)
        self._in_pieces(scores, lambda rows: scores[rows] @ sharing)
        return scores

    def _evidence(self, rows: slice) -> tuple[Floats, Floats]:
        """The z-scores, within each sample, of each regulator's targets and of its own gene."""
        spreads = self._genes.spreads[rows, None]
        return self._joint_scores[rows] / spreads, self._own_genes[rows] / spreads

    @cached_property
    def _own_genes(self) -> Floats:
        own = self.regulons.own
        values = of_genes(self.data.values, own)
        self._in_pieces(values, lambda rows: self._genes.of(values[rows], own) * (own >= 0))
        return values

    @staticmethod
    def _in_pieces(table: Floats, made: Callable[[slice], Floats]) -> None:
        """For an atlas, each further table of this size would cost more than the arithmetic."""
        map_chunks(
            lambda rows: np.copyto(table[rows], made(rows)), len(table), cached_rows(table.shape[1])
        )
