"""The experiment's design: the part that each column plays, and a table to type groups into."""

from functools import partial

import streamlit as st

from grnapp.data.design import Design
from grnapp.drafts import typed_sheet
from grnapp.drafts.revising import DraftData
from grnapp.prepare.design.describing import design_summary
from grnapp.prepare.design.proposing import NEAR_COPIES, NO_ROLE, chosen_roles
from grnapp.ui.data import questions, session
from grnapp.ui.text import inert
from grnapp.ui.widgets import bound
from grnapp.wording import shortened, some_of

_ROLES = {
    NO_ROLE: "No part",
    "condition": "Condition",
    "dose": "Dose",
    "time": "Time",
    "series": "Series: one culture through time",
    "subject": "Subject: donor, animal, pair",
    "batch": "Batch",
    "study": "Study",
    "replicate": "Replicate's number",
    "copy": "Source of technical replicates",
    "pseudotime": "Pseudotime",
    "perturbed": "Perturbed gene",
    "deleted": "Deleted gene",
    "overexpressed": "Overexpressed gene",
}
_SHOWN_COLUMNS = 8


def show_design(loaded: DraftData) -> None:
    design = loaded.prepared.design
    st.markdown(f"**{inert(design_summary(design))}**")
    st.caption(_basis(loaded))
    if design.columns:
        with st.expander("Correct the design", icon=":material/edit:", key="section-design"):
            _choose_roles(loaded)
    if len(loaded.dataset.samples) <= typed_sheet.MOST_SAMPLES:
        with st.expander("Type the groups", icon=":material/table_edit:", key="section-groups"):
            _type_groups(loaded)


def _basis(loaded: DraftData) -> str:
    used = loaded.prepared.design.roles.keys()
    sources = {
        "the sample sheet": used & loaded.dataset.annotations.keys(),
        "the samples' names": used - {*loaded.dataset.annotations, NEAR_COPIES},
        "samples that are near copies": used & {NEAR_COPIES},
    }
    if found := [source for source, columns in sources.items() if columns]:
        return f"From {' and '.join(found)}. The checks for chance rest on this."
    return "If there are replicates, pairs, batches or time points, say so here or in a sheet."


def _choose_roles(loaded: DraftData) -> None:
    design = loaded.prepared.design
    with st.container(height=420 if len(design.columns) > _SHOWN_COLUMNS else "content"):
        for name in design.columns:
            _choose_role(loaded, design, name)
    questions.ask_or_explain("design")
    if loaded.inputs.design:
        undo = ["design", None]
        st.button("Undo", key="undo-design", type="tertiary", on_click=session.choose, args=undo)


def _choose_role(loaded: DraftData, design: Design, name: str) -> None:
    label, field = st.columns(2, vertical_alignment="center")
    levels = some_of([shortened(cell, 15) for cell in dict.fromkeys(design.columns[name])], 3)
    label.markdown(f"**{inert(shortened(name))}**  \n:small[:gray[{inert(levels)}]]")
    field.selectbox(
        f"Part of {inert(name)}",
        _ROLES,
        format_func=_ROLES.__getitem__,
        label_visibility="collapsed",
        **bound(f"design-{name}", design.roles.get(name, NO_ROLE), partial(_change, loaded, name)),
    )


def _change(loaded: DraftData, name: str, role: str) -> None:
    # The latest choice comes first, since only the first column of time counts.
    earlier = chosen_roles(loaded.inputs.design or ())
    session.choose("design", {name: role} | {k: v for k, v in earlier.items() if k != name})


def _type_groups(loaded: DraftData) -> None:
    st.caption("Type, or paste from a spreadsheet. Give times a unit, as in 30 min.")
    with st.form("groups-form", border=False):
        sheet = typed_sheet.sheet_to_fill(loaded)
        typed = st.data_editor(
            sheet, key=f"groups-{session.version()}", disabled=["_index"], placeholder=""
        )
        is_done = st.form_submit_button("Use these groups")
    questions.ask_or_explain("groups")
    if is_done:
        file = typed_sheet.as_file(typed)
        session.request("groups", lambda: {"sample_sheet": file and session.drafts().keep(file)})
        st.rerun()
