"""Kernel ridge regression of all regulators at once, with groups of genes left out for free."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from grnapp.arrays import Floats, Ints

_SMALL = 128


def fit_ridge(
    kernel: Floats, penalty: float, labels: csr_array, groups: Sequence[Ints]
) -> tuple[Floats, Floats]:
    """The coefficients, and each gene's prediction by a fit without its group.

    With A the inverse of the penalised kernel, a group's residuals are those of its block of A
    solved for its coefficients. The kernel is overwritten.
    """
    kernel[np.diag_indices_from(kernel)] += penalty
    _to_inverse_factor(kernel)
    inverse = kernel.T @ kernel
    coefficients = np.ascontiguousarray((labels.T @ inverse).T)
    left_out = labels.toarray()
    for group in groups:
        block = inverse[group[:, None], group]
        left_out[group] -= np.linalg.inv(block) @ coefficients[group]
    return coefficients, left_out


def _to_inverse_factor(matrix: Floats) -> None:
    """The inverse of its Cholesky factor, in place. SciPy's routines would freeze the app."""
    if len(matrix) <= _SMALL:
        matrix[:] = np.linalg.inv(np.linalg.cholesky(matrix))
        return
    half = len(matrix) // 2
    first, second = matrix[:half, :half], matrix[half:, half:]
    _to_inverse_factor(first)
    below = matrix[half:, :half] @ first.T
    second -= below @ below.T
    _to_inverse_factor(second)
    matrix[half:, :half], matrix[:half, half:] = -second @ (below @ first), 0
