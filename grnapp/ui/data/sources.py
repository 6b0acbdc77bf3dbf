"""The ways to bring in an expression table, and the questions that one may raise."""

from dataclasses import replace
from functools import partial

import streamlit as st

from grnapp.read.cells.files import Upload
from grnapp.read.cells.labels import made_unique
from grnapp.read.expression.reading import AmbiguousOrientationError, SheetChoiceError
from grnapp.resources.downloads import DREAM4_NETWORKS
from grnapp.resources.examples import EXAMPLES
from grnapp.ui import state
from grnapp.ui.data import session
from grnapp.ui.data.inputs import TableChoice, dream4_inputs, example_inputs
from grnapp.ui.text import inert, show_error
from grnapp.wording import some_of

PLACE = "table"


def choose_table() -> None:
    key = f"table-files-{st.session_state.get('uploads', 0)}"
    st.file_uploader(
        "Expression table",
        accept_multiple_files=True,
        key=key,
        on_change=_read_uploads,
        args=[key],
    )
    _answer_or_error()
    st.caption(
        "CSV, TSV, Excel, GEO, GCT, featureCounts, Parquet, h5ad, loom or 10x, zipped or not. "
        "Raw counts are fine. Select files that belong together (10x, or one a sample) at once."
    )
    st.markdown("#### No data at hand? Try an example")
    for column, (name, example) in zip(st.columns(len(EXAMPLES)), EXAMPLES.items(), strict=True):
        with column.container(border=True, height="stretch"):
            st.button(
                example.title,
                icon=":material/science:",
                key=f"example-{name}",
                on_click=session.request,
                args=[PLACE, partial(example_inputs, example)],
            )
            st.caption(example.description)
    if state.is_own_computer():
        _open_by_path()
    _benchmarks()


def _read_uploads(key: str) -> None:
    if files := [Upload(file.name, file.getvalue()) for file in st.session_state[key]]:
        session.request(PLACE, TableChoice(files))
        # An empty box, so that a refused file is not joined to the next one.
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1


def _open_by_path() -> None:
    def read() -> None:
        # Windows' "Copy as path" adds quotes.
        if path := st.session_state["table-path"].strip().strip("\"'"):
            session.request(PLACE, TableChoice([path]))

    with (
        st.expander("Open a large file or a folder by its path", icon=":material/folder_open:"),
        st.form("path-form", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input("Path on this computer", key="table-path", placeholder="~/data/cells.h5ad")
        st.form_submit_button("Open", on_click=read)


def _benchmarks() -> None:
    with st.expander("Download a DREAM4 benchmark", icon=":material/download:"):
        st.caption(
            "Simulated networks of 100 genes with their true edges (Marbach et al. 2010). "
            "A click fetches one from GitHub; nothing of yours is sent."
        )
        with st.container(horizontal=True):
            for number in DREAM4_NETWORKS:
                change = partial(dream4_inputs, number)
                st.button(f"Network {number}", on_click=session.request, args=[PLACE, change])


def _answer_or_error() -> None:
    problem = session.problem_at(PLACE)
    if problem is None:
        return
    choice, error = problem.change, problem.error
    if isinstance(choice, TableChoice) and isinstance(error, AmbiguousOrientationError):
        _ask_orientation(choice, error.preview)
    elif isinstance(choice, TableChoice) and isinstance(error, SheetChoiceError):
        _ask_sheet(choice, error.sheets)
    else:
        show_error(error)
        if isinstance(choice, TableChoice) and (choice.sheet or choice.genes_in):
            again = TableChoice(choice.source)
            st.button("Change my answer", on_click=session.request, args=[PLACE, again])


def _ask_orientation(choice: TableChoice, preview: list[list[str]]) -> None:
    import pandas as pd

    header, *rows = preview
    names = {"rows": [row[0] for row in rows], "columns": header[1:]}
    with st.container(border=True):
        st.markdown(f"#### Where are the genes in {inert(choice.name)}?")
        st.dataframe(pd.DataFrame(rows, columns=made_unique(header)), hide_index=True)
        with st.container(horizontal=True):
            for where in ("rows", "columns"):
                st.button(
                    f"In {where}: {inert(some_of(names[where], 2))}",
                    key=f"genes-in-{where}",
                    type="primary",
                    on_click=session.request,
                    args=[PLACE, replace(choice, genes_in=where)],
                )


def _ask_sheet(choice: TableChoice, sheets: tuple[str, ...]) -> None:
    with st.container(border=True):
        st.markdown(f"#### Which sheet of {inert(choice.name)} holds the expression values?")
        with st.container(horizontal=True):
            for number, sheet in enumerate(sheets):
                st.button(
                    inert(sheet),
                    key=f"sheet-{number}",
                    on_click=session.request,
                    args=[PLACE, replace(choice, sheet=sheet)],
                )
