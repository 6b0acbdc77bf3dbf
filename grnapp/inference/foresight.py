"""Measures whether regulators foretell their targets in a time course."""

from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from grnapp.arrays import Bools, Floats
from grnapp.data.prepared import PreparedData
from grnapp.engine.threads import serial_blas
from grnapp.methods.courses import courses_of
from grnapp.methods.lagging import Steps, standardised
from grnapp.methods.problem import Problem, stream_key

_MOST_GENES = 500
_SHUFFLES = 5


@dataclass(frozen=True)
class LagEvidence:
    persistence: float
    """The median gene's correlation with itself one step later."""
    persistence_within: float
    """The same about each course's own mean, so that a donor's level does not count."""
    foresight: float
    """What regulators' earlier values tell about genes, as a share of what present ones do."""


def lag_evidence(data: PreparedData) -> LagEvidence:
    """From a sample of the genes, which the choice of targets does not affect."""
    problem = Problem.of(_some_genes(data))
    steps, rows = Steps.of(problem), problem.regulators
    before, after = standardised(steps.before), standardised(steps.after)
    own = before[:, problem.targets]
    news = standardised((after - steps.persistence * before)[:, problem.targets])
    is_other = rows[:, None] != problem.targets
    random = np.random.default_rng(stream_key("lag"))
    orders = [random.permutation(len(before)) for _ in range(_SHUFFLES)]

    def told(regulators: Floats) -> tuple[float, float]:
        """Beyond chance, and by chance."""
        chance = fmean(_information(regulators[each], own, news, is_other) for each in orders)
        return _information(regulators, own, news, is_other) - chance, chance

    with serial_blas():
        (earlier, _), (present, chance) = told(before[:, rows]), told(after[:, rows])
    return LagEvidence(
        float(np.median(steps.persistence)),
        _persistence_within(problem),
        max(earlier, 0) / max(present, chance / 2, 1e-6),  # Never a ratio of two noises.
    )


def _persistence_within(problem: Problem) -> float:
    courses = [course.means(problem.values).astype(float) for course in courses_of(problem.design)]
    courses = [means - means.mean(axis=0) for means in courses]
    before = standardised(np.concatenate([means[:-1] for means in courses]))
    after = standardised(np.concatenate([means[1:] for means in courses]))
    return float(np.median((before * after).mean(axis=0)))


def _information(regulators: Floats, own: Floats, news: Floats, is_other: Bools) -> float:
    """What its best regulator tells about a gene beyond the gene's own past: the mean, in nats."""
    apart = np.maximum(1 - (regulators.T @ own / len(own)) ** 2, 1e-4)
    explained = (regulators.T @ news / len(own)) ** 2 / apart * is_other
    return float(-np.log1p(-np.minimum(explained.max(axis=0), 0.999)).mean() / 2)


def _some_genes(data: PreparedData) -> PreparedData:
    regulators, targets = (
        tuple(sorted(genes)[:: -(-len(genes) // _MOST_GENES)])
        for genes in (data.regulators, data.genes)
    )
    kept = {*regulators, *targets}
    columns = [column for column, gene in enumerate(data.genes) if gene in kept]
    genes = tuple(data.genes[column] for column in columns)
    values = data.values[:, columns]
    return replace(data, values=values, genes=genes, regulators=regulators, targets=targets)
