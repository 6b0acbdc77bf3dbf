"""Python's functions: the main job, its checks, and its files."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from grnapp.activities.targets import Use
from grnapp.analysis.activity import activity_table
from grnapp.analysis.analysis import Analysis
from grnapp.analysis.cutting import CutNetwork
from grnapp.analysis.rule import AnyRule, CutRule
from grnapp.data.dataset import GenesIn
from grnapp.data.prepared import PreparedData
from grnapp.engine.progress import Monitor, Progress
from grnapp.engine.threads import Threads
from grnapp.errors import InputError, InputWarning
from grnapp.export.saving import AnyPath, check_output, write
from grnapp.inference.rerunning import Inference
from grnapp.methods.estimator import Estimator, subsampled
from grnapp.methods.recipe import DEFAULT_METHOD, Recipe, build_recipe
from grnapp.parallel import using_cores
from grnapp.prepare.inputs import GeneList, Inputs
from grnapp.prepare.loading import load
from grnapp.ranking.overlap import known_edges_for
from grnapp.ranking.prior import require_prior
from grnapp.ranking.ranking import Ranking
from grnapp.read.expression.reading import Source
from grnapp.resources.downloads import OnProgress
from grnapp.resources.organisms.pack import Pack
from grnapp.runs.needs import require_room, steps_for

if TYPE_CHECKING:
    import pandas as pd

    from grnapp.data.known_edges import KnownEdges
    from grnapp.read.edges.table import EdgeSource


def infer(
    table_or_path: Source | PreparedData,
    *,
    method: str | Estimator = DEFAULT_METHOD,
    organism: str | PathLike[str] | None = None,
    regulators: GeneList | None = None,
    targets: GeneList | None = None,
    prior: KnownEdges | EdgeSource | None = None,
    settings: Mapping[str, object] | None = None,
    seed: int = 0,
    workers: int | None = None,
    genes_in: GenesIn | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Ranking:
    """Score every edge from a regulator to a target.

    Args:
        table_or_path: A file, a DataFrame or an AnnData, which is read and prepared with the
            defaults; or the result of `grnapp.load`, which offers every choice.
        method: A name from `grnapp methods`, or a scikit-learn estimator with `coef_` or
            `feature_importances_`, which is put through NIMEFI's subsampling scheme.
        organism: An installed pack, which gives the names, regulators and prior that you do not.
        regulators: Names, or a file of them. By default any gene may regulate.
        targets: The same, for the genes whose regulators are sought.
        prior: Known edges to learn from, as a file or a table. The scores are then probabilities,
            and the ranking's `grades` tell how much the data added.
        settings: Parameters of the method, such as `{"trees": 500}` or `{"e-svr.draws": 500}`.
        seed: Fixes the result.
        workers: How many cores to use; all by default. It does not affect the result.
        genes_in: "rows" or "columns", where the table itself does not show which.
        on_progress: Called as the work advances.

    Returns:
        The ranking, which knows its data and settings: `save` can write a report of it.

    Raises:
        InputError: The data or a setting cannot be used.

    Warns:
        InputWarning: Where the command prints a warning.
    """
    recipe, executor = _recipe(method, settings), Threads(workers)
    choices = {"regulators": regulators, "targets": targets, "genes_in": genes_in}
    data = _loaded(table_or_path, executor, None, prior, organism=organism, **choices)
    _warn(data.warnings)
    return _analysed(data, recipe, seed, executor, Monitor(on_progress)).ranking


def check(
    data: Source | PreparedData,
    *,
    organism: str | PathLike[str] | None = None,
    known: KnownEdges | EdgeSource | None = None,
    prior: KnownEdges | EdgeSource | None = None,
    method: str | Estimator = DEFAULT_METHOD,
    settings: Mapping[str, object] | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Analysis:
    """Infer as `infer` does, and return an `Analysis`: the ranking with the means to check it.

    Args:
        data: The result of `grnapp.load`, or a file or table to load with the defaults.
        organism: An installed pack to load it with.
        known: Edges that are known to be true, as a file or a table.
        prior: The same, to learn from.
        method, settings, seed, workers: As for `infer`.
    """
    recipe, executor = _recipe(method, settings), Threads(workers)
    prepared = _loaded(data, executor, known, prior, organism=organism)
    _warn(prepared.warnings)
    return _analysed(prepared, recipe, seed, executor, Monitor())


def activity(
    source: Source | PreparedData | Analysis | Sequence[str] = (),
    *,
    by: str | None = None,
    at: str | Sequence[str] = (),
    run: Analysis | Ranking | str | None = None,
    use: Use | None = None,
    format: Literal["table", "matrix"] = "table",
    **inputs: Any,
) -> pd.DataFrame:
    """Which regulators are active, in each sample or in groups: the table of `grnapp activity`.

    Args:
        source: Anything that `load` takes or returns; a table of differential expression; a list
            of genes; or an analysis, for its own samples and targets.
        by: "COLUMN" for each group against the rest, or "COLUMN=A,B" for A against B.
        at: "COLUMN=VALUE" for those samples only, or "COLUMN" for each of its values in turn.
        run: Where the targets come from instead of `prior` or `organism`: an analysis, a ranking,
            or a saved run's id.
        use: A run's "known" targets, its "inferred" ones, or "both".
        format: "matrix" gives samples x regulators.
        inputs: The arguments of `load`, such as `prior`, `organism` and `sample_sheet`.
    """
    import pandas as pd

    if isinstance(source, Analysis):
        run = source
        source = ()
    if isinstance(run, str):
        run = Analysis.of_run(run)
    analysis = Analysis.of(run) if isinstance(run, Ranking) else run
    places = [at] if isinstance(at, str) else at
    with using_cores():
        found = activity_table(
            Inputs(source, **inputs), analysis, by=by, at=places, use=use, format=format
        )
        table = pd.concat(found.pieces, ignore_index=True)
    _warn(found.cautions)
    return table.set_index("sample") if format == "matrix" else table


def save(
    ranking: Ranking | Analysis | CutNetwork,
    path: AnyPath,
    *,
    data: PreparedData | None = None,
    top: AnyRule = "default",
    format: str | None = None,
) -> None:
    """Write a ranking's best edges to a file, which appears whole or not at all.

    Args:
        ranking: The result of `grnapp.infer`, of `grnapp.check`, or of an analysis's `cut`.
        path: Its ending picks the format; a further `.gz` compresses the file.
        data: The result of `grnapp.load`, for a ranking that was not inferred from it. With it,
            edges get a sign and a correlation.
        top: How many edges to write, a rule such as "chance=0.05", or None for all. The default
            is the command's: 100,000 edges for a table, and the recommended cut for a report.
        format: For a shared ending: "nodes", "known", "functions", "activity", "matrix",
            "pyscenic", "decoupler", "dream" or "report".

    Raises:
        InputError: The file cannot be written, or its format cannot hold the network.
    """
    rule = CutRule.of(top)
    source = Analysis.of(ranking, data) if isinstance(ranking, Ranking) else ranking
    if isinstance(source, Analysis):
        source = source.cut(check_output(path, format).format.rule_for(rule))
    elif rule != CutRule():
        raise InputError("This network is cut already. Leave out top, or save its analysis.")
    _warn(write(source, path, format).format.cautions_of(source))


def download_pack(name: str, on_progress: OnProgress | None = None) -> Pack:
    """Download and install what an organism's pack lacks. `list_packs` tells the licences.

    Raises:
        InputError: There is no such pack, or too little of it arrived.

    Warns:
        InputWarning: For each source that failed. The pack is usable without it.
    """
    from grnapp.resources.organisms.getting import get_pack

    arrival = get_pack(name, on_progress)
    _warn(arrival.warnings)
    return arrival.usable_pack()


def _analysed(
    data: PreparedData, recipe: Recipe, seed: int, executor: Threads, monitor: Monitor
) -> Analysis:
    require_room(data, recipe, steps := steps_for(data), executor.workers)
    ranking = Inference(data, recipe, seed, executor).ranking(monitor)
    return replace(Analysis.of(ranking), recipe=recipe, executor=executor, has_room=steps).final()


def _loaded(
    source: Source | PreparedData,
    executor: Threads,
    known: KnownEdges | EdgeSource | None,
    prior: KnownEdges | EdgeSource | None,
    **choices: Any,
) -> PreparedData:
    if not isinstance(source, PreparedData):
        with using_cores(executor.workers):
            return _with_edges(load(source, known=known, prior=prior, **choices), None, None)
    if given := [name for name, value in choices.items() if value is not None]:
        raise InputError(f"This data is loaded: give {' and '.join(given)} to load().")
    return _with_edges(source, known, prior)


def _with_edges(
    data: PreparedData, known: KnownEdges | EdgeSource | None, prior: KnownEdges | EdgeSource | None
) -> PreparedData:
    """Those that are given take the place of the data's own, and all are found to fit."""
    known, prior = (data.known if known is None else known), data.prior if prior is None else prior
    scoring, learning = (None if e is None else known_edges_for(e, data) for e in (known, prior))
    if learning:
        require_prior(learning, data)
    is_same = (scoring, learning) == (data.known, data.prior)
    return data if is_same else replace(data, known=scoring, prior=learning)


def _warn(cautions: Iterable[str]) -> None:
    for caution in cautions:
        warnings.warn(caution, InputWarning, stacklevel=3)


def _recipe(method: str | Estimator, settings: Mapping[str, object] | None) -> Recipe:
    return build_recipe(method if isinstance(method, str) else subsampled(method), settings)
