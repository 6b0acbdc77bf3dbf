"""The parameter study that goes with a run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from grnapp.engine.progress import Monitor
from grnapp.runs.known import load_known_edges
from grnapp.runs.run import Run
from grnapp.trust.studies import study

if TYPE_CHECKING:
    import pandas as pd

_NAME = "parameter-study"


def run_study(run: Run, vary: Mapping[str, Sequence[object]], seeds: int, monitor: Monitor) -> None:
    """Vary the run's own settings, and keep the outcome in place of any earlier study."""
    table = study(
        run.data,
        run.recipe.name,
        vary,
        settings=run.recipe.settings,
        seeds=seeds,
        known=load_known_edges(run),
        monitor=monitor,
    )
    run.attachments.save(_NAME, table.to_dict("list"))


def load_study(run: Run) -> pd.DataFrame | None:
    import pandas as pd

    saved = run.attachments.load(_NAME)
    return None if saved is None else pd.DataFrame(saved.values)
