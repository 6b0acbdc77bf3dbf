"""Evens out the directions of variation between samples."""

import numpy as np
import scipy.linalg

from grnapp.arrays import Floats
from grnapp.parallel import map_chunks

_PANEL, _ROWS = 384, 512
"""Large enough for BLAS to run near its peak."""


def whiten(profiles: Floats, shrinkage: float) -> Floats:
    """Rows f, one for each row of `profiles` (genes x samples, standardised, overwritten), with

        f f' = I - shrinkage * inverse((1 - shrinkage) * correlations + shrinkage * I)

    Strong directions, such as growth rate or a batch, end up no longer than the weak ones. By
    Woodbury's identity, only a matrix over the samples has to be factorised.
    """
    genes, samples = profiles.shape
    if samples > genes:  # Fewer columns with the same inner products will do.
        _, upper = scipy.linalg.qr(profiles.T, mode="raw", overwrite_a=True, check_finite=False)
        profiles = upper.T
    # SciPy's own factorisation and solver would use one core, and freeze the app meanwhile.
    width = profiles.shape[1]
    panels = [slice(first, first + _PANEL) for first in range(0, width, _PANEL)]
    lower = np.zeros((width, width), np.float32)
    ridge = samples * shrinkage / (1 - shrinkage)
    inverses = [_factorise_panel(profiles, ridge, lower, panel) for panel in panels]

    def substitute(chunk: slice) -> None:
        rows = profiles[chunk]
        for panel, inverse in zip(panels, inverses, strict=True):
            known = rows[:, : panel.start] @ lower[panel, : panel.start].T
            rows[:, panel] = (rows[:, panel] - known) @ inverse.T

    map_chunks(substitute, genes, _ROWS)
    return profiles


def _factorise_panel(profiles: Floats, ridge: float, lower: Floats, panel: slice) -> Floats:
    """Fill these columns of the Cholesky factor of p'p + ridge * I, below the diagonal block.

    Returns the inverse of that block.
    """
    done, rest = lower[panel.start :, : panel.start], lower[panel.start :, panel]
    columns, size = profiles[:, panel.start :], rest.shape[1]

    def eliminate(rows: slice) -> None:
        rest[rows] = columns[:, rows].T @ columns[:, :size] - done[rows] @ done[:size].T

    map_chunks(eliminate, len(rest), _PANEL)
    block = np.linalg.cholesky(rest[:size] + ridge * np.eye(size))
    inverse: Floats = np.linalg.inv(block).astype(np.float32)
    rest[size:] = rest[size:] @ inverse.T
    return inverse
