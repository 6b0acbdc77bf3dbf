"""How edges are shared out among genes, for several methods and the known network."""

import streamlit as st

from grnapp.network.cutoff import BY_REGULATOR, Cutoff
from grnapp.network.graph import Direction
from grnapp.plots.degrees import HOW_TO_READ, degree_figure
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.header import choose_compared, open_page

DIRECTIONS: dict[Direction, str] = {"out": "Out", "in": "In", "undirected": "Undirected"}

view = open_page("Degrees")
with st.container(horizontal=True, vertical_alignment="bottom"):
    direction = st.segmented_control(
        "Degree",
        list(DIRECTIONS),
        format_func=DIRECTIONS.__getitem__,
        required=True,
        help="Undirected keeps the better of two opposite edges.",
        **view.bound("degree", "out", DIRECTIONS),
    )
    scales = ["Log-log", "Linear"]
    axes = st.segmented_control(
        "Axes", scales, required=True, **view.bound("degree-axes", scales[0], scales)
    )
    compared = choose_compared(view)

# The run's own, since an imported list may name only some of the genes.
known = view.rankings.own.result.known_graph
graphs = {title: view.network_of(key).graph for title, key in compared.items()}
figure = degree_figure(graphs, known, direction, log=axes == "Log-log")
show_figure(figure, HOW_TO_READ, name="degrees")
buttons = st.container(horizontal=True)
if view.network.cutoff.kind in BY_REGULATOR:
    buttons.button(
        "Lift the limit on each regulator's targets",
        help="The present cut-off limits them, which hides the hubs.",
        on_click=view.cut,
        args=[len(view.network.unfiltered)],
    )
if known is not None and len(known) != len(view.network):
    buttons.button(
        f"Cut at the size of the known network ({len(known):,} edges)",
        help="Distributions are best compared between networks of one size.",
        on_click=view.cut,
        args=[Cutoff("edges", len(known))],
    )
