"""The main job as one Python call."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from grnapp.data.dataset import GenesIn
from grnapp.data.prepared import PreparedData
from grnapp.engine.progress import Monitor, Progress
from grnapp.engine.threads import Threads
from grnapp.errors import InputError
from grnapp.inference.running import run_recipe
from grnapp.methods.blends import DEFAULT_METHOD
from grnapp.methods.estimator import Estimator, subsampled
from grnapp.methods.recipe import Recipe, build_recipe
from grnapp.parallel import using_cores
from grnapp.prepare.inputs import GeneList
from grnapp.prepare.loading import load
from grnapp.ranking.ranking import Ranking
from grnapp.read.expression.reading import Source

if TYPE_CHECKING:
    from grnapp.data.known_edges import KnownEdges
    from grnapp.read.edges.table import EdgeSource
    from grnapp.trust.checks import Checks


def infer(
    table_or_path: Source | PreparedData,
    *,
    method: str | Estimator = DEFAULT_METHOD,
    regulators: GeneList | None = None,
    targets: GeneList | None = None,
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
        regulators: Names, or a file of them. By default any gene may regulate.
        targets: The same, for the genes whose regulators are sought.
        settings: Parameters of the method, such as `{"trees": 500}` or `{"e-svr.draws": 500}`.
        seed: Fixes the result.
        workers: How many cores to use; all by default. It does not affect the result.
        genes_in: "rows" or "columns", where the table itself does not show which.
        on_progress: Called as the work advances.

    Raises:
        InputError: The data or a setting cannot be used.
    """
    recipe, executor = _recipe(method, settings), Threads(workers)
    if not isinstance(table_or_path, PreparedData):
        with using_cores(executor.workers):
            data = load(table_or_path, regulators=regulators, targets=targets, genes_in=genes_in)
    elif regulators is None and targets is None and genes_in is None:
        data = table_or_path
    else:
        raise InputError("This data is loaded: give regulators, targets and genes_in to load().")
    return run_recipe(data, recipe, seed=seed, executor=executor, monitor=Monitor(on_progress))


def check(
    data: Source | PreparedData,
    *,
    known: KnownEdges | EdgeSource | None = None,
    method: str | Estimator = DEFAULT_METHOD,
    settings: Mapping[str, object] | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Checks:
    """Infer as `infer` does, and return the ranking with the means to check it.

    Args:
        data: The result of `grnapp.load`, or a file or table to load with the defaults.
        known: Edges that are known to be true, as a file or a table.

    Returns:
        An object with the `ranking`, and the methods `chance`, `cut_at_chance`, `stability`,
        `draws`, `known_cuts`, `tune` and `compare`. Its `to_pandas` adds what they found.
    """
    from grnapp.data.known_edges import KnownEdges
    from grnapp.inference.rerunning import Inference
    from grnapp.read.edges.known import read_known_edges
    from grnapp.trust.checks import Checks

    recipe, executor = _recipe(method, settings), Threads(workers)
    known = known if known is None or isinstance(known, KnownEdges) else read_known_edges(known)
    prepared = data if isinstance(data, PreparedData) else load(data)
    known = known or prepared.known
    inference = Inference(prepared, recipe, seed, executor)
    ranking, raw = inference.run()
    return Checks(inference, ranking, lambda: raw, known)


def _recipe(method: str | Estimator, settings: Mapping[str, object] | None) -> Recipe:
    return build_recipe(method if isinstance(method, str) else subsampled(method), settings)
