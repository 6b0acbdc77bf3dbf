"""The elastic net, with its penalty chosen by cross-validation."""

from functools import partial

import numpy as np
from pydantic import Field

from grnapp.kernels.batches import Batch
from grnapp.kernels.elastic_net import Settings, add_elastic_net_draws
from grnapp.methods.base import LaggableParameters, Method, Solver
from grnapp.methods.draws import single_fit
from grnapp.methods.problem import Problem, stream_key
from grnapp.methods.subsampling import NIMEFI, Subsampling, SubsamplingSolver


class ElasticNetParameters(LaggableParameters):
    mixing: float = Field(
        0.3, ge=0.01, le=1, title="Mixing (alpha)", description="1 is the lasso; near 0, ridge."
    )
    folds: int = Field(
        5, ge=2, le=20, title="Folds", description="Cross-validation folds that pick the penalty."
    )
    penalties: int = Field(
        10, ge=2, le=100, title="Penalties", description="How many penalties are tried."
    )
    min_penalty: float = Field(
        0.03,
        ge=1e-4,
        lt=1,
        title="Smallest penalty",
        description="As a share of the penalty that removes every regulator.",
    )
    tolerance: float = Field(
        0.001, ge=1e-6, le=0.1, title="Tolerance", description="How exactly each fit is solved."
    )


class EnsembleElasticNetParameters(ElasticNetParameters, Subsampling):
    pass


def _fit(parameters: ElasticNetParameters, batch: Batch) -> None:
    # The penalty that removes every regulator is left out: such a fit ranks nothing.
    path = parameters.min_penalty ** (np.arange(1, parameters.penalties + 1) / parameters.penalties)
    settings = Settings(parameters.mixing, path, parameters.folds, parameters.tolerance)
    add_elastic_net_draws(batch, settings)


def _seconds(samples: float, regulators: float) -> float:
    return 5e-6 + 7e-9 * regulators * min(regulators, 5 * samples) + 3e-10 * samples * regulators


def _ensemble(problem: Problem, parameters: EnsembleElasticNetParameters, seed: int) -> Solver:
    key = stream_key(seed, "e-el")
    return SubsamplingSolver(problem, parameters, key, partial(_fit, parameters), _seconds)


def _single(problem: Problem, parameters: ElasticNetParameters, seed: int) -> Solver:
    seconds = _seconds(problem.samples, len(problem.regulators))
    return single_fit(problem, stream_key(seed, "el"), partial(_fit, parameters), seconds)


E_EL = Method(
    name="e-el",
    title="Ensemble elastic net",
    summary="votes for the largest weights of cross-validated elastic nets on random subsamples "
    "of samples and regulators",
    advice="Sparse linear fits; mostly useful as a member of NIMEFI.",
    citation=NIMEFI,
    departures="The penalty that removes every regulator is not tried.",
    parameters=EnsembleElasticNetParameters,
    solver=_ensemble,
    group="From the NIMEFI and PLSNET papers",
)
EL = Method(
    name="el",
    title="Single elastic net",
    summary="the absolute weights of one cross-validated elastic net",
    advice="Shows what the ensemble adds; not for real use.",
    citation=NIMEFI,
    parameters=ElasticNetParameters,
    solver=_single,
)
