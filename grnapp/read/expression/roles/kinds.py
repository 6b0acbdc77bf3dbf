"""How a column's kind of numbers differs from that of the samples."""

from __future__ import annotations

import numpy as np

from grnapp.read.expression.roles.profiles import Mask, Numbers, Profiles


class Usual:
    """What the values of a table's samples are like."""

    def __init__(self, each: Profiles, samples: Mask) -> None:
        self.each = each

        def usual(trait: Numbers) -> float:
            return float(np.median(trait[samples]))

        self.low, self.high = usual(each.low), usual(each.high)
        self.middle, self.most = usual(each.middle), usual(each.most)
        self.fractional, self.negative = usual(each.fractional), usual(each.negative)
        self.variety = usual(each.distinct / np.maximum(each.filled, 1))
        self.distinct = usual(each.distinct)
        self.is_even = usual(np.abs(each.middle - self.middle)) < 0.2 * self.middle

    def is_faint(self, column: int) -> bool:
        """Whether a failed library could look so: nothing high, and counts or much at the floor."""
        each = self.each
        is_counts = self.fractional < 0.6 and each.fractional[column] == 0 <= each.least[column]
        return bool(each.high[column] <= self.high and (is_counts or each.at_floor[column] > 0.3))

    def impossible(self, column: int) -> str:
        """Why not even a failed library or another tissue would give these values, or ""."""
        each = self.each
        fractional, distinct = each.fractional[column], each.distinct[column]
        steps = np.diff(each.values[:, column])
        if fractional == 0 and len(steps) > 4 and steps[0] and (steps == steps[0]).all():
            return "it counts the rows"
        if each.negative[column] > 0.15 and not self.negative and distinct > 1:
            return "it has negative values, which the samples have not"
        is_faint = self.is_faint(column)
        if each.within_one[column] and (
            not self.fractional or (not is_faint and (self.high > 3 or self.negative > 0.2))
        ):
            return "its values lie between 0 and 1, like p-values"
        if fractional > 0.6 and not self.fractional:
            return "it has fractions, where the samples have whole numbers"
        if each.low[column] > 3 * max(self.high, -self.low, 10):
            return "its values are far larger than the samples'"
        if is_faint or fractional or distinct == 1:
            return ""
        if self.fractional > 0.8:
            return "it has whole numbers, where the samples have fractions"
        if distinct == each.filled[column] >= 20 and self.variety < 0.6:
            return "its whole numbers are all different, like ids"
        return ""

    def unusual(self, column: int) -> str:
        """A difference that a true sample seldom shows, or ""."""
        each = self.each
        if each.distinct[column] <= 3 and self.distinct >= 8:
            return "it has hardly any different values"
        if each.fractional[column] == 0 and self.fractional > 0.8:
            return "it has whole numbers, where the samples have fractions"
        if not each.negative[column] and self.negative > 0.3:
            return "it has no negative values, which the samples have"
        if self.fractional > 0.8 and each.middle[column] > 8 * self.middle and self.is_even:
            return "its values are far larger than the samples', as counts are beside FPKM"
        low, high, usual_low, usual_high = np.arcsinh(
            [each.low[column], each.high[column], self.low, self.high]
        )
        spread = usual_high - usual_low
        if spread and not 0.35 < (high - low) / spread < 4:
            return "its values have another range than the samples'"
        return ""
