"""Which columns of numbers are samples, in a table with genes in rows.

There are four witnesses: the kind of numbers, whether they follow the other samples across genes,
the heading's words, and whether the name is one of a series. It takes several to set a column
aside. Where they disagree, the verdict is not sure.

Values cannot tell a fold change from samples that are log ratios. If its heading is no help either,
such a column is taken for a sample.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from grnapp.arrays import Floats
from grnapp.data.matrix import Matrix, dense
from grnapp.read.expression.roles import headings
from grnapp.read.expression.roles.derived import RowStatistics, combinations
from grnapp.read.expression.roles.kinds import Usual
from grnapp.read.expression.roles.profiles import Mask, Profiles, products, some_rows
from grnapp.read.expression.roles.verdicts import Verdict

_MOST_JUDGED = 120
_FEWEST_GENES, _FEWEST_SAMPLES = 8, 2
_MOST_SUMMARIES, _MOST_GROUPS = 12, 4
_HEADED = "its heading names a position, an id or a statistic"
_UNLIKE = "it does not follow the samples from gene to gene"


def judge_samples(
    values: Matrix, names: Sequence[str], columns: Sequence[int], worded: Collection[int]
) -> dict[int, Verdict]:
    """The verdicts on those of `columns` that are not plainly samples.

    `worded` are the columns with words among their numbers.
    """
    stems = {i: headings.stem(names[i]) for i in columns}
    series = Counter(stems.values())
    # Of very many columns, those with a name of their own and those at the ends can be others.
    inward = sorted(range(len(columns)), key=lambda place: min(place, len(columns) - 1 - place))
    alone = [columns[place] for place in inward if series[stems[columns[place]]] < 3]
    judged = sorted(
        {*alone[: _MOST_JUDGED // 2], *columns[:: 1 + 3 * len(columns) // _MOST_JUDGED]}
        | {columns[place] for place in inward[: _MOST_JUDGED // 2]}
    )
    jury = _Jury(
        Profiles(values, judged),
        [names[i] for i in judged],
        is_serial=np.array([series[stems[i]] > 1 for i in judged]),
        is_worded=np.array([i in worded for i in judged]),
    )
    if len(jury.each.values) < _FEWEST_GENES or jury.core.sum() < _FEWEST_SAMPLES:
        return {
            i: Verdict("annotation", _HEADED, sure=headings.is_only_a_gene_fact(names[i]))
            for i in compress(judged, jury.is_headed)
        }
    jury.find_combinations()
    if not jury.is_serial.all():
        outside = set(compress(judged, ~jury.core))
        serial = [i for i in columns if i not in outside and series[stems[i]] > 1]
        largest = [stem for stem, _ in series.most_common(_MOST_GROUPS)]
        groups = [serial, *([i for i in serial if stems[i] == stem] for stem in largest)]
        rows = some_rows(values)
        jury.find_summaries(
            [dense(rows[:, each]) for each in groups if jury.has_series and each[1:]]
        )
    return {i: verdict for place, i in enumerate(judged) if (verdict := jury.verdict(place))}


class _Jury:
    def __init__(self, each: Profiles, names: list[str], is_serial: Mask, is_worded: Mask) -> None:
        self.each, self.names, self.is_serial, self.is_worded = each, names, is_serial, is_worded
        self.stems = [headings.stem(name) for name in names]
        self.shapes = [headings.shape(name) for name in names]
        self.is_headed = np.array(headings.gene_facts(names), dtype=bool)
        self.derived: dict[int, str] = {}

        self.core = core = self._largest_kind()
        """The columns that are plainly samples."""
        typical = np.quantile(each.resemblance(core)[core], 0.4) if core.any() else 0.0
        # Ratios, z-scores and simulated samples need not resemble each other at all.
        self.is_telling = typical > 0.6 and np.median(each.negative[core]) < 0.3
        if self.is_telling:
            core &= each.resemblance(core) > 0.55 * typical
        self.resemblance = each.resemblance(core)
        self.follows = self.resemblance > max(0.55 * typical, 0.3)
        self.has_series = is_serial[core].sum() > 0.6 * core.sum()
        self.core_stems = Counter(compress(self.stems, core))
        self.core_shapes = Counter(compress(self.shapes, core))

    @cached_property
    def usual(self) -> Usual:
        return Usual(self.each, self.core)

    def _largest_kind(self) -> Mask:
        """The largest group of columns that are of one kind, and best resemble each other."""
        each = self.each
        weights = (1.0 + self.is_serial) * ~self.is_headed * (each.distinct > 1)
        support = each.same_kind * (1 + 3 * np.maximum(products(each.ranks), 0)) * weights
        return np.asarray(
            each.same_kind[np.argmax(support.sum(axis=1) * (weights > 0))] & (weights > 0)
        )

    def find_combinations(self) -> None:
        for column in combinations(self.each.values, self.core | (self.follows & self.is_telling)):
            self.derived[column] = "it is a mean or sum of other columns"

    def find_summaries(self, groups: list[Floats]) -> None:
        """`groups` are the values of all samples and of each series, if names come in series."""
        values = self.each.values
        suspects = np.flatnonzero(~self.is_serial).tolist()
        if len(suspects) > _MOST_SUMMARIES:
            suspects = suspects[: _MOST_SUMMARIES // 2] + suspects[-_MOST_SUMMARIES // 2 :]
        of_groups = [RowStatistics(group.astype(float)) for group in groups]
        for column in suspects:
            others = self.core.copy()
            others[[column, *self.derived]] = False
            if others.sum() < _FEWEST_SAMPLES:
                continue
            for summaries in of_groups or [RowStatistics(values[:, others])]:
                if name := summaries.matching(values[:, column]):
                    self.derived[column] = f"it is the {name} of other columns"

    def verdict(self, column: int) -> Verdict | None:
        is_headed, each = self.is_headed[column], self.each
        if reason := self.derived.get(column):
            # Among ratios, a sample is the sum of another sample and their difference.
            is_odd = (self.is_telling or self.has_series) and not self.is_serial[column]
            return Verdict("annotation", reason, is_headed or is_odd)
        is_kin = self._is_kin(column)
        if not each.filled[column]:
            return None if is_kin else Verdict("left out", "it is empty")
        impossible = self.usual.impossible(column)
        if self.is_worded[column] and not is_kin and not self.follows[column]:
            impossible = "it has words among its numbers"
        unlike = _UNLIKE if self.is_telling and not self.follows[column] else ""
        reason = impossible or unlike or self.usual.unusual(column)
        if is_kin:
            is_doubtful = impossible and not (self.follows[column] and self._has_core_stem(column))
            return Verdict("annotation", impossible, sure=False) if is_doubtful else None
        if is_headed:
            return self._headed(column, reason)
        if impossible:
            is_inside = self.core[:column].any() and self.core[column + 1 :].any()
            is_odd = self.has_series and not self._has_usual_shape(column) and not is_inside
            return Verdict("annotation", impossible, is_odd and not self.follows[column])
        is_faint = self.usual.is_faint(column) and self.follows[column]
        is_clear = self.is_telling or self.has_series or each.distinct[column] <= 3
        if unlike or (reason and is_clear and not is_faint):
            return Verdict("annotation", reason, sure=False)
        if self._stands_out(column) and not is_faint and not self._is_typical(column):
            return Verdict("annotation", "it is not named as the samples are", sure=False)
        return None

    def _headed(self, column: int, reason: str) -> Verdict | None:
        if reason:
            return Verdict("annotation", f"{_HEADED}, and {reason}")
        # A sample can be called "start" or "total".
        is_plain = not self.is_telling and headings.is_only_a_gene_fact(self.names[column])
        return Verdict("annotation", _HEADED, is_plain and self.has_series)

    def _stands_out(self, column: int) -> bool:
        serial = np.flatnonzero(self.is_serial & self.core)
        is_rare = len(serial) >= max(4, self.core.sum() - 3)
        return is_rare and "#" not in self.shapes[column] and not serial[0] < column < serial[-1]

    def _is_typical(self, column: int) -> bool:
        """A summary is nearer to all samples than any of them is. Among ratios, none can tell."""
        serial = self.is_serial & self.core
        # Only counts differ in depth. Another level of anything else is another measure.
        high = self.each.high
        is_level = high[serial].min() / 1.3 <= high[column] <= 1.3 * high[serial].max()
        if self.usual.fractional > 0.8 and not is_level:
            return False
        distances = 1 - self.resemblance[serial]
        distance = 1 - self.resemblance[column]
        return bool(self.is_telling and 0.7 * distances.min() < distance < 3 * distances.max())

    def _is_kin(self, column: int) -> bool:
        """Whether the name belongs with those of the samples."""
        is_serial = self.is_serial[column] and not self.is_headed[column]
        return self._has_core_stem(column) or bool(is_serial and self._has_usual_shape(column))

    def _has_core_stem(self, column: int) -> bool:
        return bool(self.core_stems[self.stems[column]] > self.core[column])

    def _has_usual_shape(self, column: int) -> bool:
        shape = self.shapes[column]
        return "#" in shape and self.core_shapes[shape] > self.core[column]
