"""Whether a regulator would activate or repress a gene, from its targets whose sign is known.

A logistic regression weighs the regulator's usual sign and the gene's likeness to its activated
targets less its repressed ones. All terms come from the teachers of the gene's fold.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import logit

from grnapp.arrays import Bools, Floats, Ints
from grnapp.learning.blending import regress
from grnapp.learning.genes import Genes

LEAST_ACCURACY = 0.8
_FEWEST_CALLS = 20
_PLAUSIBLE = 0.05
"""A pair that is hardly an edge has no sign."""


class Calls(NamedTuple):
    """Named as in `Grades`."""

    signed: int
    signs_called: int = 0
    signs_right: int = 0
    signs_commoner: int = 0


def learn_signs(
    genes: Genes, signs: csr_array, probabilities: Floats, lessons: Sequence[tuple[Ints, Ints]]
) -> tuple[Ints | None, Calls]:
    """`signs` is genes x regulators; each lesson has teachers, and the genes that they speak of.

    Activation and repression are each called only if such calls are right often enough.
    """
    pairs = signs.nonzero()
    truth = signs.toarray()[pairs] > 0
    if min(truth.sum(), (~truth).sum()) < _FEWEST_CALLS:
        return None, Calls(len(truth))
    terms = np.zeros((3, *signs.shape), np.float32)
    is_taught = np.zeros(signs.shape, bool)
    for teachers, pupils in lessons:
        taught = signs[teachers]
        counts = abs(taught).sum(axis=0)
        is_taught[pupils] = counts > 0
        terms[0, pupils] = taught.sum(axis=0) / (counts + 1)
        for term, profiles in zip(terms[1:], (genes.plain, genes.white), strict=True):
            sums = taught.T @ profiles[teachers]
            term[pupils] = profiles[pupils] @ sums.T / (np.linalg.norm(sums, axis=1) + 1e-6)
    weights, intercept = regress(terms[:, *pairs].T, truth, strength=1)
    odds = np.tensordot(weights, terms, 1) + intercept
    calls = np.zeros(signs.shape, np.int8)
    for sign in 1, -1:
        is_sure = is_taught & (probabilities >= _PLAUSIBLE) & (sign * odds > logit(LEAST_ACCURACY))
        if _is_accurate(truth[is_sure[pairs]] == (sign > 0)):
            calls[is_sure] = sign
    made = calls[pairs]
    right, called = int(np.sum(made == np.where(truth, 1, -1))), truth[made != 0]
    commoner = int(np.bincount(called, minlength=1).max())
    return calls if made.any() else None, Calls(len(truth), len(called), right, commoner)


def _is_accurate(right: Bools) -> bool:
    return len(right) >= _FEWEST_CALLS and bool(right.mean() >= LEAST_ACCURACY)
