"""The process's jobs, as pages see them. The first page shows without waiting for Numba to load."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

import streamlit as st

from grnapp.errors import InputError
from grnapp.ui import state
from grnapp.ui.text import duration

if TYPE_CHECKING:
    from grnapp.runs import Job, Run

_POLL_SECONDS = 0.5


@cache
def compile_early() -> None:
    """Once in a process, in the background, while the user chooses data."""

    def compile_default() -> None:
        # This comes first, so that a page's next run waits for it instead of importing beside it.
        from grnapp import runs
        from grnapp.methods.recipe import DEFAULT_METHOD

        runs.warm_up(runs.recipe_for(DEFAULT_METHOD))

        from grnapp.plots.warming import warm_up_figures

        warm_up_figures()

    threading.Thread(target=compile_default, daemon=True).start()


def active_jobs() -> list[Job]:
    """Everyone's running and queued jobs, in their order."""
    if "grnapp.runs" not in sys.modules:  # Then no job can have been started.
        return []
    from grnapp.runs import job_queue

    return job_queue().active()


def own_jobs() -> list[tuple[Job, Run]]:
    found = []
    for job in active_jobs():
        with suppress(InputError):
            found.append((job, state.store().open(job.run_id)))
    return found


def stop_jobs() -> None:
    """Lets them keep their work, also where the process ends without its exit hooks."""
    if active_jobs():
        from grnapp.runs import job_queue

        job_queue().stop()


def job_summary(job: Job) -> str:
    from grnapp.runs import job_queue

    if job.status == "queued":
        return f"Waiting, with {job_queue().ahead_of(job)} ahead"
    progress = job.progress
    if progress.fraction < 0.01:
        return "Starting"
    left = f", about {duration(progress.seconds_left)} left" if progress.seconds_left else ""
    return f"{int(100 * progress.fraction)}%{left}"


def refresh_when(is_ready: Callable[[], object]) -> None:
    """Draw the page anew once work in the background is done."""
    asked = count()

    def poll() -> None:
        if next(asked) and is_ready():  # Not the first time, which is in the midst of the page.
            st.rerun()

    # The browser gives up if a poll writes to a place that has gone; the sidebar is always there.
    with st.sidebar:
        st.fragment(poll, run_every=_POLL_SECONDS)()
