"""Puts any scikit-learn estimator through NIMEFI's subsampling scheme."""

import zlib
from functools import partial
from typing import Any, Protocol

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.errors import InputError
from grnapp.kernels.lanes import LANES
from grnapp.methods.base import Method, Solver
from grnapp.methods.draws import in_python
from grnapp.methods.problem import Problem, stream_key
from grnapp.methods.subsampling import NIMEFI, Subsampling, SubsamplingSolver


class Estimator(Protocol):
    def fit(self, x: Any, y: Any, /) -> Any: ...


def subsampled(estimator: Estimator) -> Method:
    """A method that votes by the estimator's `coef_` or `feature_importances_`."""
    if not hasattr(estimator, "get_params") or isinstance(estimator, type):
        raise InputError(f"{estimator!r} is neither a method's name nor a scikit-learn estimator.")
    name = f"e-{type(estimator).__name__}"

    def solver(problem: Problem, scheme: Subsampling, seed: int) -> Solver:
        key, fit = stream_key(seed, name), partial(in_python, _fit, estimator)
        return SubsamplingSolver(problem, scheme, key, fit, lambda *_: 5e-3, width=LANES)

    return Method(
        name=name,
        title=name,
        summary=f"votes for the largest weights of {estimator!r} on random subsamples",
        advice="",
        citation=NIMEFI,
        parameters=Subsampling,
        solver=solver,
    )


def _fit(x: Floats, y: Floats, own: Ints, estimator: Estimator) -> Floats:
    from sklearn.base import clone

    weights = np.zeros((len(y), x.shape[1], LANES), np.float32)
    for tile, lane in np.argwhere(y.any(axis=1)):
        others = np.arange(x.shape[1]) != own[tile, lane]
        if not others.any():
            continue
        target, model = y[tile, :, lane], clone(estimator)
        # The draw seeds the estimator, so that the run's seed fixes the result.
        seeds = (key for key in model.get_params() if key.endswith("random_state"))
        model.set_params(**dict.fromkeys(seeds, zlib.crc32(target.tobytes())))
        model.fit(x[:, others].astype(np.float64), target.astype(np.float64))
        weights[tile, others, lane] = np.ravel(_importances(model))
    return weights


def _importances(model: Any) -> Any:
    for attribute in "coef_", "feature_importances_":
        if hasattr(model, attribute):
            return getattr(model, attribute)
    raise InputError(f"{type(model).__name__} has neither coef_ nor feature_importances_.")
