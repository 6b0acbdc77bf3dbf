"""Decides, once for a run, whether its methods use the lagged form."""

from dataclasses import dataclass, replace

import numpy as np

from grnapp.arrays import Bools, Floats
from grnapp.data.design import Design
from grnapp.data.prepared import PreparedData
from grnapp.engine.threads import serial_blas
from grnapp.errors import InputError
from grnapp.methods.courses import courses_of, has_time, is_by_pseudotime
from grnapp.methods.lagging import Steps, standardised
from grnapp.methods.problem import Problem, stream_key
from grnapp.methods.recipe import Recipe
from grnapp.methods.saved_recipe import SavedRecipe
from grnapp.wording import count_of

_FEWEST_STEPS = 4
_FEWEST_AUTOMATIC_STEPS = 30
_LEAST_COVERAGE = 0.75
_LEAST_PERSISTENCE = 0.5
_LEAST_FORESIGHT = 1 / 3
_MOST_GENES = 500
_SHUFFLES = 5


@dataclass(frozen=True)
class LagEvidence:
    persistence: float
    """The median gene's correlation with itself one step later."""
    foresight: float
    """What regulators' earlier values tell about genes, as a share of what present ones do."""


def settled(data: PreparedData, recipe: Recipe) -> Recipe:
    """The recipe as it is run on this data, and on any data that a check derives from it.

    Where the design has time, no `lag` is left at "auto"; without, "auto" can only mean "off".
    """
    asked = {member.lag for member in recipe.members}
    if "on" in asked:
        _require_steps(data.design)
    if "auto" not in asked or not has_time(data.design):
        return recipe.with_lag("auto", recipe.lag_reason)
    is_helpful, why = _verdict(data)
    used = "chosen automatically" if is_helpful else "not used"
    return recipe.with_lag("on" if is_helpful else "off", f"The lagged form was {used}: {why}.")


def step_count(design: Design) -> int:
    return sum(len(course.times) - 1 for course in courses_of(design))


def lag_sentences(recipe: SavedRecipe, design: Design) -> list[str]:
    """How a settled recipe uses time, and why. Empty where there is nothing to say."""
    titles = [member.title for member in recipe.members if member.parameters.get("lag") == "on"]
    how = titles and (
        f"For {' and '.join(titles)}, time was used in a lagged form: each gene, less half of what "
        "its own earlier value predicts, was explained by its regulators' earlier values, over "
        f"{_describe_steps(design)}."
    )
    return [sentence for sentence in (how, recipe.lag_reason) if sentence]


def _describe_steps(design: Design) -> str:
    """As in "200 steps in 10 time courses"."""
    steps, courses = count_of(step_count(design), "step"), len(courses_of(design))
    if is_by_pseudotime(design):
        return f"{steps} between bins of cells along {count_of(courses, 'path')} of pseudotime"
    return f"{steps} in {count_of(courses, 'time course')}"


def _require_steps(design: Design) -> None:
    if not has_time(design):
        raise InputError(
            "The lagged form needs to know when each sample was taken. Give a sample sheet with a "
            "time or pseudotime column, or set lag to off."
        )
    origins = {tuple(samples) for course in courses_of(design) for samples in course.samples[:-1]}
    if len(origins) < _FEWEST_STEPS:
        raise InputError(
            f"The lagged form needs at least {_FEWEST_STEPS} time points that another follows in "
            f"the same series or condition, and these samples have {len(origins)}. Set lag to off."
        )


def _verdict(data: PreparedData) -> tuple[bool, str]:
    if step_count(data.design) < _FEWEST_AUTOMATIC_STEPS:
        steps = count_of(step_count(data.design), "step")
        return False, f"the design has {steps} in time, and {_FEWEST_AUTOMATIC_STEPS} are needed"
    points = [samples for course in courses_of(data.design) for samples in course.samples]
    if (coverage := len(np.unique(np.concatenate(points))) / len(data.samples)) < _LEAST_COVERAGE:
        return False, (
            f"{coverage:.0%} of the samples are in time courses, and {_LEAST_COVERAGE:.0%} are "
            "needed"
        )
    found = lag_evidence(data)
    persistence = (
        f"the median gene's correlation with itself one step later was {found.persistence:.2f} "
        f"({_LEAST_PERSISTENCE} is needed)"
    )
    if found.persistence < _LEAST_PERSISTENCE:
        return False, persistence
    foresight = (
        f"regulators' earlier values told {found.foresight:.0%} as much about genes as their "
        f"simultaneous values did ({_LEAST_FORESIGHT:.0%} is needed)"
    )
    if found.foresight < _LEAST_FORESIGHT:
        return False, foresight
    return True, f"{persistence}, and {foresight}"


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

    def beyond_chance(regulators: Floats) -> float:
        chance = np.mean([_information(regulators[each], own, news, is_other) for each in orders])
        return _information(regulators, own, news, is_other) - float(chance)

    with serial_blas():
        earlier, present = beyond_chance(before[:, rows]), beyond_chance(after[:, rows])
    return LagEvidence(float(np.median(steps.persistence)), max(earlier, 0) / max(present, 1e-3))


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
