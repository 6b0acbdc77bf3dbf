"""A run's known edges, and the scores of rankings against them."""

from functools import partial

import streamlit as st

from grnapp.data.known_edges import KnownEdges
from grnapp.errors import InputError
from grnapp.evaluation.evaluation import Evaluation, evaluate
from grnapp.ranking.overlap import find_overlap
from grnapp.read.cells.files import Upload
from grnapp.read.edges.known import read_known_edges
from grnapp.runs.known import save_known_edges
from grnapp.ui.explorer.view import View
from grnapp.ui.text import errors_shown, inert
from grnapp.wording import count_of


def evaluations(view: View, compared: dict[str, str]) -> dict[str, Evaluation]:
    """By title. A ranking that cannot be scored is left out, with the reason."""
    scored, known = {}, view.shelf.known
    assert known is not None
    for title, key in compared.items():
        result = view.shelf.result(key)
        score = partial(
            evaluate, result.ranking, known, aliases=result.data.aliases, random_rankings=0
        )
        try:
            scored[title] = view.kept(("evaluation", key), result, score)
        except InputError as error:
            st.warning(inert(f"{title} cannot be scored. {error}"))
    return scored


def choose_known_edges(view: View) -> None:
    """Add, replace or remove the run's known edges."""
    shelf = view.shelf
    if shelf.known is not None:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"{inert(shelf.known.source)}: {count_of(len(shelf.known), 'edge')}")
            st.button("Remove", key="remove-known", on_click=_save, args=[view, None])
    elif shelf.known_problem:
        st.warning(inert(shelf.known_problem))
    uploads = st.session_state.get("known-uploads", 0)
    label = "Known edges: a table with a regulator and a target on each line"
    if file := st.file_uploader(label, key=f"known-{uploads}"):
        with errors_shown():
            known = read_known_edges(Upload(file.name, file.getvalue()))
            find_overlap(shelf.ranking, known, aliases=shelf.run.data.aliases)
            _save(view, known)
            st.session_state["known-uploads"] = uploads + 1
            st.rerun()


def _save(view: View, known: KnownEdges | None) -> None:
    save_known_edges(view.shelf.run, known)
    view.reload()
