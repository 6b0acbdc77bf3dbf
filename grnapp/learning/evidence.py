"""What some genes with known regulators, the teachers, say about the regulators of others.

There are three kinds of evidence: the share of the teachers that a regulator is known to regulate;
kernel ridge regressions of its targets on three kinds of profile; and the votes of the teachers
that are most like the gene. A known edge counts by its weight in each.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from grnapp.arrays import Bools, Floats, Ints
from grnapp.kernels.neighbours import as_rows, strongest
from grnapp.learning.genes import Genes
from grnapp.learning.ridge import fit_ridge

_PENALTIES = (0.7, 0.5, 2.0)
_VOTERS = 20


class Evidence(NamedTuple):
    """Each array is genes x regulators."""

    share: Floats
    """Of the teachers that the regulator is known to regulate. It needs no expression data."""
    fits: list[Floats]
    votes: list[Floats]


class Teachers:
    def __init__(self, genes: Genes, chosen: Ints, labels: csr_array) -> None:
        """`labels` is all genes x regulators, with each known edge's weight."""
        self._genes, self._chosen, self._labels = genes, chosen, labels[chosen]
        group = np.unique(genes.groups[chosen], return_inverse=True)[1]
        members = np.split(np.argsort(group, kind="stable"), np.cumsum(np.bincount(group))[:-1])
        fitted = [
            fit_ridge(kernel, penalty, self._labels, members)
            for kernel, penalty in zip(self._kernels(chosen), _PENALTIES, strict=True)
        ]
        self._coefficients = [coefficients for coefficients, _ in fitted]
        self._counts = self._labels.sum(axis=0)
        belongs = as_rows(np.ones((len(group), 1), np.float32), group[:, None], len(members))
        in_group = (belongs.T @ self._labels).toarray()[group]
        self.on_themselves = Evidence(
            _share(self._counts - in_group, len(chosen) - np.bincount(group)[group, None]),
            [left_out for _, left_out in fitted],
            list(self._votes(chosen, silent=group[:, None] == group)),
        )
        """For each teacher, from the teachers outside its group."""

    def on(self, others: Ints) -> Evidence:
        share = _share(self._counts, len(self._chosen))
        return Evidence(
            np.broadcast_to(share, (len(others), len(share))),
            list(map(np.matmul, self._kernels(others), self._coefficients)),
            list(self._votes(others)),
        )

    def _cosines(self, profiles: Floats, rows: Ints) -> Floats:
        return profiles[rows] @ profiles[self._chosen].T

    def _kernels(self, rows: Ints) -> Iterator[Floats]:
        """Likeness in detail; likeness of either sign; and broad trends, with the genes' levels.

        Each has 1 added, which stands for the intercept.
        """
        genes = self._genes
        yield np.exp(1.5 * (self._cosines(genes.white, rows) - 1)) + 1
        yield np.square(self._cosines(genes.smooth, rows)) + 1
        gaps = (np.subtract.outer(each[rows], each[self._chosen]) for each in genes.levels.T)
        level = np.exp(-8 * sum(map(np.square, gaps)))
        yield np.exp(2 * (self._cosines(genes.plain, rows) - 1)) * (1 + level) / 2 + 0.3 * level + 1

    def _votes(self, rows: Ints, silent: Bools | None = None) -> Iterator[Floats]:
        """The nearest teachers' votes: their strength, and their share of all that were cast."""
        for profiles in self._genes.white, self._genes.smooth:
            likeness = np.abs(self._cosines(profiles, rows))
            if silent is not None:
                likeness[silent] = 0
            voters, weights = strongest(likeness, _VOTERS)
            weights **= 4
            votes = (as_rows(weights, voters, len(self._chosen)) @ self._labels).toarray()
            yield np.sqrt(np.sqrt(votes))
            yield np.sqrt(votes / (weights.sum(axis=1, keepdims=True) + 1e-20))


def _share(counts: Floats, teachers: Ints | int) -> Floats:
    return np.asarray((np.maximum(counts, 0) + 0.3) / (teachers + 1), np.float32)
