"""e-rfr: NIMEFI's subsampling scheme around a small random forest."""

import math
import zlib
from functools import partial

import numpy as np
from pydantic import Field

from grnapp.arrays import Floats, Ints
from grnapp.kernels.codes import rank_codes
from grnapp.kernels.forest import forest_importances
from grnapp.kernels.lanes import LANES
from grnapp.methods.base import Method, Solver
from grnapp.methods.draws import in_python
from grnapp.methods.genie3 import tree_seconds
from grnapp.methods.problem import Problem, stream_key
from grnapp.methods.subsampling import NIMEFI, Subsampling, SubsamplingSolver


class EnsembleForestParameters(Subsampling):
    forest_size: int = Field(
        10, ge=1, le=10_000, title="Trees a draw", description="The size of each draw's forest."
    )


def _fit(x: Floats, y: Floats, own: Ints, trees: int) -> Floats:
    codes, regulators = rank_codes(x), x.shape[1]
    candidates = round(math.sqrt(regulators))
    importances = np.zeros((len(y), regulators, LANES), np.float32)
    for tile, lane in np.argwhere(y.any(axis=1)):
        target = y[tile, :, lane].copy()
        key = zlib.crc32(target.tobytes())  # The draw, which the run's seed fixes, seeds the trees.
        importances[tile, :, lane] = forest_importances(
            codes, None, regulators, target, int(own[tile, lane]), candidates, None, key, 0, trees
        )
    return importances


def _solver(problem: Problem, parameters: EnsembleForestParameters, seed: int) -> Solver:
    trees = parameters.forest_size
    return SubsamplingSolver(
        problem,
        parameters,
        stream_key(seed, "e-rfr"),
        partial(in_python, _fit, trees),
        lambda samples, regulators: 1e-5 + trees * tree_seconds(samples, math.sqrt(regulators)),
        width=128,
    )


E_RFR = Method(
    name="e-rfr",
    title="Ensemble random forest",
    summary="votes for the most important regulators of small random forests on random subsamples "
    "of samples and regulators",
    advice="For comparison with GENIE3, which is much faster.",
    citation=NIMEFI,
    departures="The paper gives no size for a draw's forest.",
    parameters=EnsembleForestParameters,
    solver=_solver,
)
