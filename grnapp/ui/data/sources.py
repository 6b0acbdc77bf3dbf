"""The ways to bring in an expression table."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

import streamlit as st

from grnapp.drafts.starting import benchmark_choices, example_choices
from grnapp.read.cells.files import Upload
from grnapp.read.expression.folders import sample_names
from grnapp.read.expression.naming import name_of_files
from grnapp.resources.dream4 import DREAM4_NETWORKS
from grnapp.resources.examples import EXAMPLES, Example
from grnapp.resources.organisms.catalogue import ORGANISMS
from grnapp.resources.organisms.installed import installed_packs
from grnapp.resources.real_examples import REAL_EXAMPLES, RealExample, get_example
from grnapp.ui import state
from grnapp.ui.data import questions, session
from grnapp.ui.data.organism_offer import download_pack, progress_shown, show_sources
from grnapp.ui.text import byte_size, inert

_Example = TypeVar("_Example", Example, RealExample)


def offer_to_continue() -> None:
    """A new start, or a new tab, has no address that would bring the last data back."""
    if "draft" not in st.session_state and (newest := session.drafts().newest()):
        token, draft = newest
        name = name_of_files([Path(str(source)).name for source in draft.inputs.sources])
        st.button(
            f"Continue with {inert(name)}",
            key="continue",
            icon=":material/history:",
            on_click=state.remember,
            args=["data", token],
        )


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
    _cards(REAL_EXAMPLES, ":material/download:", _show_real)
    with st.container():
        if real := st.session_state.get("real-example"):
            _offer_real(real)
    _cards(EXAMPLES, ":material/science:", lambda each: _request(partial(example_choices, each)))
    if state.is_own_computer():
        _open_by_path()
    _benchmarks()


def _cards(examples: Mapping[str, _Example], icon: str, pick: Callable[[_Example], None]) -> None:
    for column, (name, example) in zip(st.columns(len(examples)), examples.items(), strict=True):
        with column.container(border=True, height="stretch"):
            key = f"example-{name}"
            st.button(example.title, icon=icon, key=key, on_click=pick, args=[example])
            st.caption(example.description)


def _show_real(real: RealExample | None) -> None:
    st.session_state["real-example"] = real


def _offer_real(real: RealExample) -> None:
    """Its licence comes before the download, with those of its organism's pack."""
    organism, needs_pack = ORGANISMS[real.organism], real.organism not in installed_packs()

    def request() -> None:
        _show_real(None)
        _request(partial(_real_choices, real, needs_pack=needs_pack))

    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            size = byte_size(real.source.size + organism.size * needs_pack)
            terms = f"about {size}, downloaded once. Nothing of yours is sent."
            st.markdown(f"**{real.title}:** {terms}", width="stretch")
            st.button("Download and open", type="primary", on_click=request)
        show_sources([real.source, *organism.sources * needs_pack])


def _real_choices(real: RealExample, *, needs_pack: bool) -> session.Choices:
    with progress_shown() as on_progress:
        example = get_example(real, on_progress)
    has_pack = not needs_pack or download_pack(real.organism)
    return example_choices(example, real.organism if has_pack else None)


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
