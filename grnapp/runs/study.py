"""The parameter study that goes with a run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from grnapp.engine.progress import Monitor
from grnapp.runs.files import DamagedRunError
from grnapp.runs.jobs import Job, job_queue
from grnapp.runs.known import edges_to_score_by, known_digest, known_edges_saved_at
from grnapp.runs.records import Record
from grnapp.runs.run import Run
from grnapp.trust.studies import plan_study, rows_by_setting

if TYPE_CHECKING:
    import pandas as pd

TASK = "Parameter study"
_FINISHED, _UNFINISHED = "study", "unfinished-study"
_FIRST_RELEASE = "parameter-study"
"""Holds only the table's columns."""
_ZIP_TICK_NANOSECONDS = 2 * 10**9


class SavedStudy(Record):
    vary: dict[str, list[str]]
    seeds: int
    known: str
    """Stands for the known edges against which accuracy was measured."""
    rows: list[dict[str, Any]] = []  # noqa: RUF012


@dataclass(frozen=True, eq=False)
class Outcome:
    table: pd.DataFrame
    has_lapsed: bool
    """The known edges have changed since, so the table has lost its columns on accuracy."""


def start_study(run: Run, vary: Mapping[str, Sequence[str]], seeds: int) -> Job:
    """Vary the run's own settings. The same study, if it was cut short, carries on."""
    if (job := job_queue().find(run.id, TASK)) and job.active:
        return job
    recipes = plan_study(run.recipe.name, vary, run.recipe.settings_on(run.data.design), seeds)
    known = edges_to_score_by(run)
    listed = {key: list(values) for key, values in vary.items()}
    study = SavedStudy(vary=listed, seeds=seeds, known=known_digest(known))
    earlier = unfinished_study(run)
    if earlier and earlier.model_copy(update={"rows": []}) == study:
        study = earlier
    run.attachments.save(_UNFINISHED, study.model_dump())

    def work(monitor: Monitor) -> None:
        left = dict(list(recipes.items())[len(study.rows) // seeds :])
        for rows in rows_by_setting(run.data, list(study.vary), left, seeds, known, None, monitor):
            study.rows.extend(rows)
            run.attachments.save(_UNFINISHED, study.model_dump())
        run.attachments.save(_FINISHED, study.model_dump())
        discard_unfinished_study(run)

    return job_queue().submit_task(run, TASK, work)


def unfinished_study(run: Run) -> SavedStudy | None:
    return _saved(run, _UNFINISHED)


def discard_unfinished_study(run: Run) -> None:
    run.attachments.delete(_UNFINISHED)


def load_study(run: Run) -> Outcome | None:
    """The last study that finished."""
    import pandas as pd

    known = edges_to_score_by(run)
    if study := _saved(run, _FINISHED):
        table, is_current = pd.DataFrame(study.rows), study.known == known_digest(known)
    elif old := run.attachments.load(_FIRST_RELEASE):
        made = (run.attachments.saved_at(_FIRST_RELEASE) or 0) + _ZIP_TICK_NANOSECONDS
        table = pd.DataFrame(old.values)
        is_current = known is not None and (known_edges_saved_at(run) or 0) <= made
    else:
        return None
    if is_current or "aupr" not in table:
        return Outcome(table, has_lapsed=False)
    return Outcome(table.drop(columns=["aupr", "auroc"]), has_lapsed=True)


def _saved(run: Run, name: str) -> SavedStudy | None:
    """A damaged study counts as none, since it can be made again."""
    try:
        saved = run.attachments.load(name)
        return SavedStudy.model_validate(saved.values) if saved else None
    except (DamagedRunError, ValidationError):
        return None
