"""Regulator and target lists, and the other files that go with a table."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

from grnapp.read.cells.files import Upload
from grnapp.read.edges.known import read_known_edges
from grnapp.read.gene_lists import parse_gene_list
from grnapp.resources.downloads import REGULATOR_LISTS, fetch
from grnapp.ui.data import session
from grnapp.ui.data.inputs import Loaded, NamedList
from grnapp.ui.text import inert
from grnapp.wording import count_of, some_of

Role = Literal["regulators", "targets"]


def gene_list(loaded: Loaded, role: Role) -> None:
    given: NamedList | None = getattr(loaded.inputs, role)
    if given:
        _show_match(loaded, role, given)
    else:
        ways = st.tabs(["File", "Paste", *(["Public lists"] if role == "regulators" else [])])
        with ways[0]:
            _uploader(role, f"File of {role}", NamedList.read, label_shown=False)
        with ways[1]:
            _paste(role)
        for way in ways[2:]:
            with way:
                _public_lists()
    session.show_problem(role)


def _show_match(loaded: Loaded, role: Role, given: NamedList) -> None:
    match = loaded.match(given.names)
    _attached(role, f"**{match.summary}** in {inert(given.source)}")
    if match.misses:
        with st.expander(f"{count_of(len(match.misses), 'name')} not found"):
            st.code(", ".join(match.misses), language=None, wrap_lines=True, height=120)


def _paste(role: Role) -> None:
    key = f"{role}-text"

    def use() -> None:
        text = st.session_state[key]
        session.amend(role, lambda: NamedList("the pasted list", parse_gene_list(text)))

    with st.form(f"{role}-form", border=False):
        st.text_area(
            f"Names of {role}",
            key=key,
            placeholder="Names, apart by lines, commas or spaces",
            label_visibility="collapsed",
        )
        st.form_submit_button(f"Use these {role}", on_click=use)


def _public_lists() -> None:
    with st.container(horizontal=True):
        for species, file in REGULATOR_LISTS.items():
            st.button(
                species.capitalize(),
                icon=":material/download:",
                on_click=session.amend,
                args=["regulators", lambda file=file: NamedList.read(fetch(file))],
            )
    credits = " and ".join(dict.fromkeys(file.credit for file in REGULATOR_LISTS.values()))
    st.caption(f"Lists from {credits}. A click fetches one from GitHub; nothing of yours is sent.")


def targets(loaded: Loaded) -> None:
    st.caption("Seek the regulators of these genes only, which is quicker. By default, of all.")
    gene_list(loaded, "targets")


def sample_sheet(loaded: Loaded) -> None:
    sheet, table = loaded.inputs.sample_sheet, loaded.prepared.sample_sheet
    if sheet and table is not None:
        _attached("sample_sheet", f"{inert(sheet.name)}: {inert(some_of(table.columns))}")
    else:
        _uploader("sample_sheet", "A table with a row for each sample: condition, batch and so on")
    session.show_problem("sample_sheet")


def gene_names(loaded: Loaded) -> None:
    if names := loaded.inputs.gene_names:
        _attached("gene_names", inert(names.name))
    else:
        _uploader("gene_names", "Two columns: each gene's id, then the name to show for it")
    session.show_problem("gene_names")


def known_edges(loaded: Loaded) -> None:
    if known := loaded.inputs.known_edges:
        found = loaded.match(known.genes)
        counts = f"{count_of(len(known), 'edge')}; of their genes, {found.summary}"
        _attached("known_edges", f"{inert(known.source)}: {counts}")
    else:
        label = "Regulator and target pairs to score the result against; they never shape it"
        _uploader("known_edges", label, read_known_edges)
    session.show_problem("known_edges")


def _attached(field: str, description: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f":green[:material/check_circle:] {description}", width="stretch")
        st.button(
            "Remove", key=f"remove-{field}", on_click=session.amend, args=[field, lambda: None]
        )


def _uploader(
    field: str,
    label: str,
    read: Callable[[Upload], object] = lambda file: file,
    *,
    label_shown: bool = True,
) -> None:
    key = f"{field}-file-{session.version()}"

    def use() -> None:
        if file := st.session_state[key]:
            session.amend(field, partial(read, Upload(file.name, file.getvalue())))
        else:
            session.dismiss_problem()

    visibility: Literal["visible", "collapsed"] = "visible" if label_shown else "collapsed"
    st.file_uploader(label, key=key, on_change=use, label_visibility=visibility)
