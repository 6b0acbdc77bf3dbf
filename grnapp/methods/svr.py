"""Linear support vector regression."""

from functools import partial

from pydantic import Field

from grnapp.kernels.batches import Batch
from grnapp.kernels.svr import Settings, add_svr_draws
from grnapp.methods.base import LaggableParameters, Method, Solver
from grnapp.methods.draws import single_fit
from grnapp.methods.problem import Problem, stream_key
from grnapp.methods.subsampling import NIMEFI, Subsampling, SubsamplingSolver


class SvrParameters(LaggableParameters):
    cost: float = Field(
        1.0, ge=1e-4, le=100, title="Cost (C)", description="Lower values give smoother fits."
    )
    epsilon: float = Field(
        0.1, ge=0, le=1, title="Epsilon", description="Errors smaller than this cost nothing."
    )
    tolerance: float = Field(
        0.003, ge=1e-6, le=0.1, title="Tolerance", description="How exactly each fit is solved."
    )


class EnsembleSvrParameters(SvrParameters, Subsampling):
    pass


def _seconds(samples: float, regulators: float) -> float:
    return 1e-6 + 8e-10 * samples * min(samples, 2 * regulators) + 2e-8 * regulators


def _fit(parameters: SvrParameters, batch: Batch) -> None:
    add_svr_draws(batch, Settings(parameters.cost, parameters.epsilon, parameters.tolerance))


def _ensemble(problem: Problem, parameters: EnsembleSvrParameters, seed: int) -> Solver:
    key = stream_key(seed, "e-svr")
    return SubsamplingSolver(problem, parameters, key, partial(_fit, parameters), _seconds)


def _single(problem: Problem, parameters: SvrParameters, seed: int) -> Solver:
    seconds = _seconds(problem.samples, len(problem.regulators))
    return single_fit(problem, stream_key("svr"), partial(_fit, parameters), seconds)


E_SVR = Method(
    name="e-svr",
    title="Ensemble SVR",
    summary="votes for the largest weights of linear support vector regressions on random "
    "subsamples of samples and regulators",
    advice="The strongest single method of the two papers on real data.",
    citation=NIMEFI,
    departures="It is solved by ADMM, to a tolerance that shares 97% or more of libsvm's top "
    "regulators.",
    parameters=EnsembleSvrParameters,
    solver=_ensemble,
    group="From the NIMEFI and PLSNET papers",
)
SVR = Method(
    name="svr",
    title="Single SVR",
    summary="the absolute weights of one linear support vector regression",
    advice="Shows what the ensemble adds; not for real use.",
    citation=NIMEFI,
    parameters=SvrParameters,
    solver=_single,
)
