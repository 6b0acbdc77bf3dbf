"""Adds rankings to a run: re-mixes of finished ones, and other tools' files."""

from collections.abc import Callable

import streamlit as st

from grnapp.errors import InputError
from grnapp.methods.blends import Rule
from grnapp.network.comparing import named_as_in
from grnapp.ranking.imported import ImportedRanking, read_ranking
from grnapp.read.cells.files import Upload
from grnapp.ui import state
from grnapp.ui.explorer.added import added_rankings, save_ranking
from grnapp.ui.explorer.shelf import MAIN
from grnapp.ui.explorer.view import View
from grnapp.ui.text import errors_shown, inert
from grnapp.wording import count_of, shortened

_RULES: dict[Rule, str] = {
    "product": "Rank product: favours edges that any method ranks very high",
    "mean": "Mean rank: favours edges that all methods support",
    "median": "Median rank: ignores one dissenting method",
    "best": "Best rank: keeps every method's favourites",
}


def show_remix(view: View) -> None:
    shelf = view.shelf
    if len(shelf.titles) < 2:
        st.info("A re-mix needs two rankings. Run another method on this data, or import one.")
        return
    with st.form("remix", border=False, width=640):
        st.markdown("Combine finished rankings into a new consensus. Nothing is run again.")
        members = [key for key in shelf.titles if key.startswith("member:")]
        keys = st.multiselect(
            "Rankings to combine",
            list(shelf.titles),
            default=members or list(shelf.titles)[:2],
            format_func=shelf.titles.__getitem__,
        )
        rule = st.radio("Combine their ranks by", list(_RULES), format_func=_RULES.__getitem__)
        name = st.text_input("Name", "Re-mix", max_chars=60)
        if st.form_submit_button("Re-mix and explore", type="primary"):
            if len(keys) < 2:
                st.error("Choose at least two rankings.")
            else:
                _add(view, lambda: shelf.remix(keys, rule, name.strip() or "Re-mix"))


def show_import(view: View) -> None:
    run = view.shelf.run
    with st.container(width=640):
        st.markdown(
            "Bring in another tool's ranking of the same genes: an edge list from GENIE3, "
            "GRNBoost2 or Seidr, or any table of regulator, target and score."
        )
        imports = st.session_state.get("imports", 0)
        if file := st.file_uploader("Edge list", key=f"import-{imports}"):

            def save() -> str:
                ranking = named_as_in(read_ranking(Upload(file.name, file.getvalue())), run.data)
                st.session_state["imports"] = imports + 1
                return save_ranking(run, shortened(file.name, 60), ranking)

            _add(view, save)


def show_added(view: View) -> None:
    """The imports and re-mixes so far."""
    ranking = view.result.ranking
    added = added_rankings(view.shelf.run)
    if view.key in added:
        notes = ranking.notes if isinstance(ranking, ImportedRanking) else ()
        edges = count_of(ranking.edge_count, "edge")
        lines = [f"All pages now show **{inert(view.title)}**, with {edges}.", *map(inert, notes)]
        st.success("  \n".join(lines))
    if added:
        st.caption("Saved with this run")
    for key, title in added.items():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(inert(title), width="stretch")
            st.button("Remove", key=f"remove-{key}", on_click=_remove, args=[view, key])


def _add(view: View, save: Callable[[], str]) -> None:
    with errors_shown():
        try:
            key = save()
        except OSError as error:
            raise InputError(f"The ranking could not be saved: {error.strerror}.") from error
        view.compared = [*view.comparison().values(), key]
        view.shelf.refresh(state.store())
        view.explore(key)
        st.rerun()


def _remove(view: View, key: str) -> None:
    if view.key == key:
        view.explore(MAIN)
    view.shelf.run.attachments.delete(key)
    view.tidy()  # Its key may come back with other genes.
