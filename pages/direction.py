"""Whether a ranking knows which way its edges point."""

import streamlit as st

from grnapp.analysis.rankings import LEARNED, MAIN
from grnapp.analysis.rule import DEFAULT_EDGES
from grnapp.evaluation.directionality import directionality
from grnapp.network.comparing import margins
from grnapp.plots.comparing import MOST_POINTS, directionality_figure, margin_figure
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.header import choose_compared, open_page
from grnapp.ui.explorer.tables import show_table
from grnapp.ui.explorer.view import View
from grnapp.ui.text import inert
from grnapp.wording import count_of


def against_known_edges(view: View) -> None:
    scores = {}
    # Learning points from the gene with more known targets, which says nothing of the data.
    for key in (MAIN if each == LEARNED else each for each in choose_compared(view).values()):
        title, result = view.rankings.titles[key], view.rankings[key].result
        if result.overlap and (score := directionality(result.ranking, result.overlap)):
            scores[title] = score
    if not scores:
        st.info(
            "No known edge could be ranked both ways. That takes a one-way edge between two "
            "genes that are both regulators and targets."
        )
        return
    title, first = next(iter(scores.items()))
    st.markdown(
        f"**{inert(title)}** points the right way for **{first.score:.0%}** of the "
        f"{count_of(first.edges, 'known edge')} that could be ranked both ways, {first.verdict}."
    )
    result = view.result
    listed = result.overlap and directionality(result.ranking, result.overlap, DEFAULT_EDGES)
    if title == view.title and listed and listed != first:
        st.caption(
            f"That is over the whole ranking. A table of only the best {DEFAULT_EDGES:,} edges "
            f"scores {listed.score:.1%}, because the pairs that it leaves out count as ties."
        )
    show_figure(
        directionality_figure(scores),
        "a method knows direction if its 95% interval lies right of the chance line. Ties count "
        "half, and the cut-off plays no part.",
        name="directionality",
    )


def each_edge(view: View) -> None:
    if not view.result.ranking.directed:
        st.info(f"{inert(view.title)} scores both directions alike, so its arrows say nothing.")
        return
    table = margins(view.network)
    if table.empty:
        st.info(
            "No edge at this cut-off could have been ranked the other way: their directions come "
            "from the lists of regulators and targets."
        )
        return
    st.markdown(
        f"**{len(table):,}** of {count_of(len(view.network), 'edge')} could be ranked both ways, "
        f"and **{(table['margin'] > 0).sum():,}** of those outscore their reverse."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        shown = f" Shown: the best {MOST_POINTS:,}." if len(table) > MOST_POINTS else ""
        show_figure(
            margin_figure(table),
            f"near the dotted line, the arrow could as well point the other way.{shown}",
            name="margins",
        )
    with right:
        show_table(view, table.drop(columns=["score", "reverse_score"]))


view = open_page("Direction")
if view.result.known is None:
    each_edge(view)
    st.page_link(
        "pages/evaluation.py", label="Add known edges to test directions", icon=":material/add:"
    )
else:
    tabs = view.tabs("direction-tab", ["Against known edges", "Each edge"])
    for tab, show in zip(tabs, (against_known_edges, each_edge), strict=True):
        if tab.open:
            with tab:
                show(view)
