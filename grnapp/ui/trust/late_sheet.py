"""Giving the open run's data the sample sheet that it lacks."""

import streamlit as st

from grnapp.prepare.inputs import label_of
from grnapp.prepare.late_sheet import with_late_sheet
from grnapp.read.cells.files import Upload
from grnapp.runs import Run
from grnapp.runs.plan import Plan
from grnapp.runs.starting import data_to_repeat, find_or_create
from grnapp.trust.groups import FEWEST_IN_A_GROUP, groups_in
from grnapp.ui import state
from grnapp.ui.run.plan import resume
from grnapp.ui.text import errors_shown, inert, show_error
from grnapp.ui.widgets import lasting_button
from grnapp.wording import some_of

_NEED = f"two groups of at least {FEWEST_IN_A_GROUP} samples"


def ask_for_groups(run: Run) -> None:
    st.subheader("Which samples belong together?", anchor=False)
    lack = "has no sample sheet" if run.data.sample_sheet is None else "has no such column"
    st.markdown(
        "To compare the networks of two conditions, such as treated and control, a column of the "
        f"sample sheet must mark {_NEED}. This run {lack}. Give a table with a row for each "
        f"sample ({inert(some_of(run.data.samples, 3))}), and a new run is made with it."
    )
    if not (file := st.file_uploader(label_of("sample_sheet"), key=f"late-sheet-{run.id}")):
        return
    with errors_shown():
        data = with_late_sheet(data_to_repeat(run), Upload(file.name, file.getvalue()))
        if not (columns := groups_in(data)):
            show_error(f"No column of {file.name} marks {_NEED}.")
            return
        st.markdown(f"Groups can be compared by {inert(some_of(columns, 8))}.")
        for warning in data.warnings:
            if warning not in run.data.warnings:
                st.warning(inert(warning))
        if lasting_button("Run again with this sheet", key="run-with-sheet", type="primary"):
            recipe = Plan.like(run, run.data.design).recipe_to_run_on(data)
            name = f"{run.name}, with {file.name}"
            again, _ = find_or_create(
                state.store(), data, recipe, run.seed, default_name=name, or_finished=lambda _: True
            )
            resume(again)
            st.rerun()
