"""Parameter studies: how accuracy, or agreement between seeds, depends on a setting."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.engine.progress import Monitor
from grnapp.engine.solving import Executor
from grnapp.errors import InputError
from grnapp.evaluation.evaluation import areas
from grnapp.inference.running import run_recipe
from grnapp.methods.recipe import Recipe, build_recipe
from grnapp.prepare.loading import load
from grnapp.ranking.overlap import require_overlap
from grnapp.ranking.ranking import Ranking
from grnapp.read.edges.known import read_known_edges
from grnapp.read.edges.table import EdgeSource
from grnapp.read.expression.reading import Source

if TYPE_CHECKING:
    import pandas as pd

MEASURES = {"aupr": "AUPR", "auroc": "AUROC", "agreement": "Agreement between seeds"}
_MOST_RUNS = 2000


def variations(listed: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From each parameter and its values, separated by commas."""
    vary = {}
    for key, text in listed:
        if key in vary:
            raise InputError(f"'{key}' is varied twice. Give all its values in one list.")
        vary[key] = [part.strip() for part in text.split(",") if part.strip()]
    return vary


def suggested_values(field: Mapping[str, Any]) -> list[str]:
    """Some values worth trying, for a field of `describe_fields`."""
    value, types = field["default"], field["types"]
    if "choices" in field or "boolean" in types:
        return list(field.get("choices", ["true", "false"]))
    if isinstance(value, str):
        return [value]
    low, high = field.get("minimum", 0), field.get("maximum", field.get("exclusiveMaximum", np.inf))
    around = (
        (max(value // 4, 1), value, value * 2)
        if "integer" in types
        else (value / 2, value, value * 1.25)
    )
    return list(dict.fromkeys(f"{each:.6g}" for each in around if low <= each <= high))


def plan_study(
    method: str, vary: Mapping[str, Sequence[object]], settings: Mapping[str, object], seeds: int
) -> dict[tuple[str, ...], Recipe]:
    """A checked recipe for each combination of values."""
    if not 1 <= len(vary) <= 2 or not all(vary.values()):
        raise InputError("Vary one or two parameters, and give each at least one value.")
    combinations = list(product(*(dict.fromkeys(map(str, values)) for values in vary.values())))
    if seeds < 2 or seeds * len(combinations) > _MOST_RUNS:
        raise InputError(f"A study needs at least 2 seeds, and makes at most {_MOST_RUNS:,} runs.")
    # A member's own setting would otherwise win over the shared one that is being varied.
    fixed = {key: value for key, value in settings.items() if key.partition(".")[2] not in vary}
    return {
        values: build_recipe(method, fixed | dict(zip(vary, values, strict=True)))
        for values in combinations
    }


def study(
    data: Source | PreparedData,
    method: str,
    vary: Mapping[str, Sequence[object]],
    *,
    settings: Mapping[str, object] | None = None,
    seeds: int = 3,
    known: KnownEdges | EdgeSource | None = None,
    executor: Executor | None = None,
    monitor: Monitor | None = None,
) -> pd.DataFrame:
    """Run every combination of the values in `vary`, such as `{"draws": [100, 1000]}`.

    `data` is the result of `grnapp.load`, or a file or table to load with the defaults.
    `settings` hold for every run, and each combination is run with this many `seeds`.

    Returns a row for each run: the values as text, `seed`, `agreement`, and `aupr` and `auroc` if
    edges are known. Agreement is the mean share of a run's best edges (as many as there are
    targets) that the other seeds also put there.
    """
    import pandas as pd

    recipes = plan_study(method, vary, settings or {}, seeds)
    data = data if isinstance(data, PreparedData) else load(data)
    if known is None:
        known = data.known or data.prior  # Expression alone is scored, so a prior is a fair judge.
    elif not isinstance(known, KnownEdges):
        known = read_known_edges(known, data.pool)
    parts = rows_by_setting(data, list(vary), recipes, seeds, known, executor, monitor or Monitor())
    return pd.DataFrame([row for rows in parts for row in rows])


def rows_by_setting(
    data: PreparedData,
    keys: Sequence[str],
    recipes: Mapping[tuple[str, ...], Recipe],
    seeds: int,
    known: KnownEdges | None,
    executor: Executor | None,
    monitor: Monitor,
) -> Iterator[list[dict[str, object]]]:
    """The rows of `study`, for one of `plan_study`'s recipes after another."""
    if known is not None:
        require_overlap(known, data)
    monitor.expect({_label(values, seed): 1 for values in recipes for seed in range(seeds)})
    for values, recipe in recipes.items():
        best, accuracies = [], []
        for seed in range(seeds):
            part = monitor.part(_label(values, seed))
            ranking = run_recipe(data, recipe, seed=seed, executor=executor, monitor=part)
            best.append(_best_pairs(ranking))
            accuracies.append(
                areas(ranking, known, aliases=data.aliases)._asdict() if known else {}
            )
        rows: list[dict[str, object]] = []
        for seed, mine in enumerate(best):
            shared = sum(len(mine & theirs) for theirs in best) - len(mine)
            agreement = shared / max(len(mine), 1) / (seeds - 1)
            row = dict(zip(keys, values, strict=True))
            rows.append({**row, "seed": seed, **accuracies[seed], "agreement": agreement})
        yield rows


def varied(table: pd.DataFrame) -> list[str]:
    """The parameters that a study varied."""
    return list(table.columns[: table.columns.get_loc("seed")])


def summarise(table: pd.DataFrame) -> pd.DataFrame:
    """The mean of each measure over the seeds."""
    return table.drop(columns="seed").groupby(varied(table), sort=False, as_index=False).mean()


def _label(values: tuple[str, ...], seed: int) -> str:
    return f"{', '.join(values)}; seed {seed}"


def _best_pairs(ranking: Ranking) -> set[int]:
    """With all that tie for the last place, or a tie's fixed order would pass for agreement."""
    lowest = ranking.scores_of(ranking.top(len(ranking.targets))).min(initial=np.inf)
    return set(np.flatnonzero(ranking.scores >= lowest).tolist())
