"""Partial correlation given all other genes, from a shrunken correlation matrix."""

import numpy as np
from pydantic import Field

from grnapp.arrays import Floats
from grnapp.kernels.scaled_table import as_array
from grnapp.kernels.whitening import whiten
from grnapp.methods.base import Checkpoint, Citation, Method, Parameters, Solver
from grnapp.methods.problem import Problem


class PartialCorrelationParameters(Parameters):
    shrinkage: float = Field(
        0.8,
        ge=0.01,
        le=0.999,
        title="Shrinkage",
        description="How far correlations are pulled toward zero before the matrix is inverted.",
    )


class _PartialCorrelation(Solver):
    """Keeps rows whose inner products are the partial correlations."""

    def __init__(self, problem: Problem, parameters: PartialCorrelationParameters, _: int) -> None:
        self.problem = problem
        self._rows = whiten(as_array(problem.values).T.copy(), parameters.shrinkage)
        self._rows /= np.sqrt(1 - np.einsum("ij,ij->i", self._rows, self._rows))[:, None]
        self._regulators = self._rows[problem.regulators]
        self.seconds = 3e-11 * self._regulators.size

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        return np.abs(self._regulators @ self._rows[self.problem.targets[targets]].T)


PARTIAL_CORRELATION = Method(
    name="partial-correlation",
    title="Partial correlation",
    summary="the correlation left between two genes once all others are accounted for, from a "
    "shrunken correlation matrix",
    advice="Instant, and strong on real data; cannot tell direction.",
    citation=Citation(
        "Schäfer and Strimmer (2005), Statistical Applications in Genetics and Molecular Biology "
        "4: 32",
        "10.2202/1544-6115.1175",
    ),
    departures="The shrinkage is fixed, not estimated.",
    parameters=PartialCorrelationParameters,
    solver=_PartialCorrelation,
    group="Pairwise methods",
    directed=False,
    gene_matrices=3,
)
