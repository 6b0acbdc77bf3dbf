"""Which regulators matter, in which samples."""

import streamlit as st

from grnapp.ui import state
from grnapp.ui.explorer.header import STYLE
from grnapp.ui.regulators import overview, results, samples
from grnapp.ui.regulators.opening import ORIGIN
from grnapp.ui.regulators.regulator import show_regulator
from grnapp.ui.regulators.subject import HEAT_MAP, ONE, SHORTLIST, TAB, Subject
from grnapp.ui.widgets import bound

ORIGINS = {
    "run": ("The run", samples.of_run),
    "data": ("The loaded table", samples.of_loaded_table),
    "results": ("Results or a gene list", results.of_results),
}


def choose_origin() -> str:
    offered = [name for name in ORIGINS if name == "results" or state.recall(name)]
    origin = chosen if (chosen := state.recall(ORIGIN)) in offered else offered[0]
    if len(offered) > 1:
        st.segmented_control(
            "Regulators of",
            offered,
            format_func=lambda name: ORIGINS[name][0],
            required=True,
            label_visibility="collapsed",
            **bound(ORIGIN, origin, lambda new: state.remember(ORIGIN, new)),
        )
    return str(origin)


def show_subject(subject: Subject) -> None:
    answer, sections = subject.answer, {}
    with st.container(gap="xsmall"):
        overview.show_outcome(subject)
    if not answer or len(answer.shortlists) > 1:
        sections[HEAT_MAP] = overview.show_heat_map
    if answer:
        sections[SHORTLIST] = overview.show_shortlist
    if subject.activity:  # For one contrast, the samples' heat map follows its shortlist.
        sections[HEAT_MAP] = overview.show_heat_map
    sections[ONE] = show_regulator
    for tab, show in zip(subject.chooser.tabs(TAB, [*sections]), sections.values(), strict=True):
        if tab.open:
            with tab:
                show(subject)


st.html(STYLE)
with st.container(horizontal=True, vertical_alignment="center", key="explorer-title"):
    st.title("Regulators", anchor=False, width="stretch")
    _, find_subject = ORIGINS[choose_origin()]
with st.container(gap="xsmall"):
    found = find_subject()
if found:
    show_subject(found)
