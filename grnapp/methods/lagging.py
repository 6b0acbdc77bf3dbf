"""The lagged form of a problem: regulators at one time explain their targets at the next.

Each step between two time points is one sample. With d for a step's length in median steps, and r
for a gene's correlation with itself one step later (at least 0):

- Regulators enter with their recent value: the earlier point, mixed with a share 0.5^(1 + d) of the
  point before that, where d is of the step between those two.
- Targets enter as the later point less `_OWN_SHARE` * r^d of their own recent value, standardised
  and clipped.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from grnapp.arrays import Floats
from grnapp.methods.courses import courses_of
from grnapp.methods.problem import Problem

_OWN_SHARE = 0.5
"""Of what a target's earlier value predicts, this much is taken out. That value also holds its
regulators' earlier effect, so taking all of it out removes most of the evidence."""
_LARGEST_DEVIATION = 2
"""In standard deviations. A stimulus, which no regulator foretells, causes the largest jumps."""


@dataclass(frozen=True, eq=False)
class Steps:
    """Every step from one time point to the next, in an order that the file does not affect."""

    before: Floats
    """Steps x genes, as are `after` and `recent`."""
    after: Floats
    recent: Floats
    """`before`, with up to half of the point before it: a protein trails its mRNA."""
    lengths: Floats
    """A column, in median steps."""

    @classmethod
    def of(cls, problem: Problem) -> Steps:
        courses = courses_of(problem.design)
        median = np.median(np.concatenate([np.diff(course.times) for course in courses]))
        parts = []
        for course in courses:
            means = course.means(problem.values)
            lengths = (np.diff(course.times) / median).astype(np.float32)[:, None]
            recent = means[:-1].copy()
            recent[1:] += 0.5 ** (1 + lengths[:-1]) * (means[:-2] - means[1:-1])
            parts.append((means[:-1], means[1:], recent, lengths))
        arrays = [np.concatenate(each) for each in zip(*parts, strict=True)]
        marks = [np.einsum("ij,j->i", each, np.cos(np.arange(each.shape[1]))) for each in arrays]
        order = np.lexsort(marks)
        return cls(*(each[order] for each in arrays))

    @property
    def persistence(self) -> Floats:
        """Each gene's correlation with itself one step later."""
        correlations: Floats = (standardised(self.before) * standardised(self.after)).mean(axis=0)
        return correlations


def lagged(problem: Problem) -> Problem:
    """The same genes, with a step for a sample. Its design must have time courses."""
    steps = Steps.of(problem)
    remembered = np.clip(steps.persistence, 0, 1) ** steps.lengths
    news = standardised(steps.after - _OWN_SHARE * remembered * steps.recent)
    return Problem(
        standardised(steps.recent),
        problem.genes,
        problem.regulators,
        problem.targets,
        aliases=problem.aliases,
        later=standardised(np.clip(news, -_LARGEST_DEVIATION, _LARGEST_DEVIATION)),
        unlagged=problem,
    )


def standardised(values: Floats) -> Floats:
    """Of values that began at unit variance. A gene that is flat, but for rounding, is zero."""
    centred = values - values.mean(axis=0)
    spread = centred.std(axis=0)
    scaled: Floats = centred / np.where(spread > 1e-5, spread, np.inf)
    return scaled.astype(np.float32, copy=False)
