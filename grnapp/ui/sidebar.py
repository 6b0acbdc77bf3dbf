"""What every page shows beside it: the open run, the jobs under way, and Quit."""

from pathlib import Path

import streamlit as st

from grnapp.ui import state
from grnapp.ui.jobs import job_summary, own_jobs
from grnapp.ui.quitting import quit_button
from grnapp.ui.text import inert

POLL_SECONDS = 1.0
_ASSETS = Path(__file__).with_name("assets")
ICON = _ASSETS / "icon.svg"
_SCRIPT = (_ASSETS / "shell.js").read_text(encoding="utf-8")
_MOST_JOBS = 3


def frame() -> None:
    """Call on every page, before the page itself."""
    st.logo(_ASSETS / "logo.svg", icon_image=ICON, size="large")
    st.html(_ASSETS / "shell.css")
    state.restore_url()
    activity = _activity()
    with st.sidebar:
        st.fragment(_status, run_every=POLL_SECONDS if activity else None)(activity)
        if state.is_own_computer():
            quit_button()
        st.components.v2.component("shell", js=_SCRIPT)(key="shell", height=0)


def _activity() -> tuple[object, ...]:
    """Empty when nothing is going on. When it changes, the page is out of date."""
    jobs = tuple((job.run_id, job.task, job.status) for job, _ in own_jobs())
    run = state.current_run()
    return (*jobs, run.finished_members) if run and run.status == "running" else jobs


def _status(activity: tuple[object, ...]) -> None:
    if _activity() != activity:
        st.rerun()
    jobs, run = own_jobs(), state.current_run()
    if run and all(job.run_id != run.id or job.task for job, _ in jobs):
        status = "" if run.finished else f" ({run.status})"
        st.caption(f"Open run{status}  \n**{inert(run.name)}**")
    for job, its_run in jobs[:_MOST_JOBS]:
        name = f"**{inert(job.task or its_run.name)}**"
        with st.container(gap="xxsmall"):
            st.caption(f"{name}  \n{job_summary(job)}")
            st.progress(min(max(job.progress.fraction, 0.0), 1.0))
    if len(jobs) > _MOST_JOBS:
        st.caption(f"and {len(jobs) - _MOST_JOBS} more")
