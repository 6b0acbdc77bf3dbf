"""Load an expression table, and see what preparation makes of it."""

import streamlit as st

from grnapp.drafts.revising import DraftData
from grnapp.ui.data import (
    columns,
    design,
    lists,
    organism,
    overview,
    preparation,
    questions,
    session,
    sources,
)
from grnapp.ui.jobs import compile_early
from grnapp.ui.regulators.opening import show_regulators_of
from grnapp.ui.widgets import has_field_in_error, lasting_button


def next_button(*, may_leave: bool) -> None:
    is_blocked = has_field_in_error()
    is_clicked = lasting_button(
        "Next: run a method",
        key="next",
        type="primary",
        icon=":material/arrow_forward:",
        icon_position="right",
        width="stretch",
        disabled=is_blocked,
    )
    is_direct = lasting_button(
        "Find active regulators",
        key="no-run",
        help="From known edges alone, with no run. Three samples against three are enough.",
        width="stretch",
        disabled=is_blocked,
    )
    if is_direct and may_leave:
        show_regulators_of("data")
    if is_blocked:
        st.caption("First correct the number under **Undo or add steps**.")
    if is_clicked and may_leave:
        st.switch_page("pages/run.py")


def show_data(loaded: DraftData, *, may_leave: bool) -> None:
    with st.container(border=True):
        facts, actions = st.columns([3, 1])
        with facts:
            overview.show_shape(loaded)
        with actions:
            next_step = st.container()
            overview.flip_button(loaded)
            overview.choose_layer(loaded)
        questions.ask_or_explain("genes_in")
        questions.ask_or_explain("layer")
        with st.expander("Load other data", key=f"other-data-{session.version()}", type="compact"):
            sources.choose_table()
    organism.show_organism(loaded)
    with st.container():
        overview.show_warnings(loaded)
    with st.container():
        columns.show_columns(loaded)
    show_choices(loaded)
    with next_step:  # After the fields, any of which may block it.
        next_button(may_leave=may_leave)

    st.subheader("Samples", anchor=False)
    left, right = st.columns(2, gap="large")
    with left:
        overview.show_distributions(loaded)
    with right:
        overview.show_components(loaded)


def show_choices(loaded: DraftData) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Regulators", anchor=False)
        st.caption("The genes that may regulate others, usually transcription factors.")
        with st.container():
            lists.file_input(loaded, "regulators")
        st.subheader("Other files, if you have them", anchor=False)
        lists.other_files(loaded)
    with right:
        st.subheader("Design", anchor=False)
        with st.container():
            design.show_design(loaded)
        st.subheader("Preparation", anchor=False)
        with st.container():
            preparation.show_steps(loaded)
        with st.expander("Choose samples", icon=":material/filter_list:"):
            preparation.choose_samples(loaded)
        with st.expander("Undo or add steps", icon=":material/tune:"):
            preparation.choose_steps(loaded)


st.title("Data", anchor=False)
with st.container():
    is_settled = session.settle()
    current = session.loaded()

if current:
    # A click on Next that comes with a refused change must not hide the refusal.
    show_data(current, may_leave=is_settled)
else:
    with st.container(width=860):
        st.markdown(
            "Find out which genes regulate which. Start with a table of expression values: "
            "many genes, measured in many samples."
        )
        sources.offer_to_continue()
        sources.choose_table()
        label = "Only have differential expression, or a list of genes? Find its regulators"
        if st.button(label, type="tertiary", icon=":material/leaderboard:"):
            show_regulators_of("results")
compile_early()  # Last, since compiling would slow the drawing of the page.
