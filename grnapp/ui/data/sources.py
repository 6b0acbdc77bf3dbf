"""The ways to bring in an expression table."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from grnapp.drafts.starting import benchmark_choices, example_choices
from grnapp.read.cells.files import Upload
from grnapp.read.expression.folders import sample_names
from grnapp.resources.downloads import DREAM4_NETWORKS
from grnapp.resources.examples import EXAMPLES
from grnapp.ui import state
from grnapp.ui.data import questions, session


def choose_table() -> None:
    key = f"table-files-{st.session_state.get('uploads', 0)}"
    st.file_uploader(
        "Expression table",
        accept_multiple_files=True,
        key=key,
        on_change=_read_uploads,
        args=[key],
    )
    questions.ask_or_explain(session.TABLE)
    st.caption(
        "CSV, TSV, Excel, GEO, GCT, featureCounts, Parquet, h5ad, loom, 10x or R, zipped or not. "
        "Raw counts are fine. Select files that belong together (10x, or one a sample) at once."
    )
    st.markdown("#### No data at hand? Try an example")
    for column, (name, example) in zip(st.columns(len(EXAMPLES)), EXAMPLES.items(), strict=True):
        with column.container(border=True, height="stretch"):
            st.button(
                example.title,
                icon=":material/science:",
                key=f"example-{name}",
                on_click=_request,
                args=[partial(example_choices, example)],
            )
            st.caption(example.description)
    if state.is_own_computer():
        _open_by_path()
    _benchmarks()


def _read_uploads(key: str) -> None:
    if files := [Upload(file.name, file.getvalue()) for file in st.session_state[key]]:
        _request(partial(_kept, files))
        # An empty box, so that a refused file is not joined to the next one.
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1


def _kept(files: list[Upload]) -> session.Choices:
    if files[1:]:
        sample_names([file.path for file in files])  # A browser does not tell a file's folder.
    return {"source": tuple(map(session.drafts().keep, files))}


def _open_by_path() -> None:
    def read() -> None:
        # Windows' "Copy as path" adds quotes.
        if path := st.session_state["table-path"].strip().strip("\"'"):
            # Unlike Path's own method, this passes over a ~name that is no account.
            file = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111
            _request(lambda: {"source": (file,)})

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
                change = partial(benchmark_choices, number)
                st.button(f"Network {number}", on_click=_request, args=[change])


def _request(make: Callable[[], session.Choices]) -> None:
    session.request(session.TABLE, make)
