"""The heat map and the shortlist."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import streamlit as st

from grnapp.activities.activity import Activity
from grnapp.activities.answer import Answer, filled_columns
from grnapp.export.activity import write_activity
from grnapp.export.formats import output_for
from grnapp.parallel import using_cores
from grnapp.plots import activity as plots
from grnapp.ui.downloads import download_button, file_name_for
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.tables import show_rows
from grnapp.ui.regulators.subject import GROUP, Subject
from grnapp.ui.text import inert

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROWS = 1_000_000
_CLICK = " Click a tile for more."
_LISTED = ["regulator", "direction", "activity", "fdr", "own_change", "explained_by"]
_LISTED += ["targets", "known_targets", "new_targets"]


def show_outcome(subject: Subject) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if answer := subject.answer:
            what = f"{subject.question}: " if subject.question.contrast else ""
            compared = inert(f"Compared {what}{answer.basis}." if what else f"From {answer.basis}.")
            st.markdown(f"**{answer.outcome()}** :gray[{compared}]", width="stretch")
        else:
            st.markdown(
                "**Each sample is set against the average one.** :gray[To compare groups, give a "
                "sample sheet on the Data page.]",
                width="stretch",
            )
        if subject.rows <= _MOST_ROWS:
            _download(subject, "CSV", "activity.csv", subject.tables)
            _download(subject, "Excel", "activity.xlsx", subject.tables)
    if lines := [f":orange[:material/info:] {inert(caution)}" for caution in subject.cautions]:
        st.caption("  \n".join(lines))


def _download(
    subject: Subject, label: str, name: str, tables: Callable[[], Iterable[pd.DataFrame]]
) -> None:
    download_button(
        label,
        lambda file: write_activity(tables(), output_for(name), file),
        file_name_for(subject.source, name),
        key=f"download-{name}",
        icon=":material/download:",
    )


def show_heat_map(subject: Subject) -> None:
    answer, activity = subject.answer, subject.activity
    is_by_group, above = answer is not None and len(answer.shortlists) > 1, st.container()
    if activity:
        noun = "cell" if activity.data.design.are_cells else "sample"
        with st.container(horizontal=True, vertical_alignment="center"):
            if is_by_group:
                choice = subject.chooser.bound("each-sample", False)
                is_by_group = not st.toggle(f"Show each {noun}", **choice)
            label, name = f"Activity in each {noun}, as CSV", "activity_matrix.csv"
            _download(subject, label, name, lambda: [activity.matrix().reset_index()])
    with above:
        if answer and is_by_group:
            _by_group(subject, answer)
        elif activity:
            _by_sample(subject, activity)


def _by_group(subject: Subject, answer: Answer) -> None:
    leaders = answer.leaders

    def open_cell(point: dict[str, Any]) -> None:
        subject.open(leaders.regulators[point["y"]], leaders.places[point["x"]])

    figure = plots.clickable(plots.group_heat_map(answer, subject.question.heading))
    with st.container(width=max(560, 260 + 75 * len(leaders.places))):
        reading = plots.GROUPS_READING + _CLICK
        show_figure(figure, reading, name="regulators-by-group", on_click=open_cell)


def _by_sample(subject: Subject, activity: Activity) -> None:
    with st.spinner("Scoring each sample..."), using_cores():
        rows = plots.sample_leaders(activity, subject.answer)
        figure = plots.sample_heat_map(activity, rows, subject.question.column)
    which = " Rows are the best of the shortlist." if subject.answer else " These vary most."
    show_figure(
        plots.clickable(figure),
        plots.SAMPLES_READING + which + _CLICK,
        name="regulators-by-sample",
        on_click=lambda point: subject.open(rows[point["y"]]),
    )


def choose_group(subject: Subject, answer: Answer) -> None:
    if len(answer.labels) > 1:
        title = subject.question.along or subject.question.column or "Comparison"
        choice = subject.chooser.bound(GROUP, answer.labels[subject.place], answer.labels)
        label = title[:1].upper() + title[1:].replace("_", " ")
        st.selectbox(inert(label), answer.labels, width=170, **choice)


def show_shortlist(subject: Subject) -> None:
    answer, place = subject.answer, subject.place
    assert answer is not None
    table = answer.tables[place]

    def open_row(row: int) -> None:
        subject.open(table["regulator"].iloc[row], place)

    if len(answer.labels) > 1:
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            choose_group(subject, answer)
            basis = inert(answer.shortlists[place].basis)
            st.markdown(f"{answer.outcome(place)} :gray[{basis}.]", width="stretch")
    shown = filled_columns(table, _LISTED)
    show_rows(table[shown], rows=10, key="shortlist", on_click=open_row)
    st.caption("The targets that are named speak most for the call. Click a row for more.")
    with st.container(width=640):
        show_figure(
            plots.shortlist_bars(answer, place),
            plots.BARS_READING,
            name="shortlist",
            on_click=lambda point: open_row(point["y"]),
        )
