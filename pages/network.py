"""The network at the cut-off, as a picture and as tables."""

import streamlit as st

from grnapp.ui.explorer.header import open_page
from grnapp.ui.explorer.picture import search, show_picture
from grnapp.ui.explorer.tables import show_table
from grnapp.wording import count_of

view = open_page("Network")
with st.container(gap="xsmall"):
    genes, mark_known = search(view)
network = show_picture(view, genes, mark_known)

if len(network):
    edges = st.expander("Table of edges", **view.bound("edge-table", False))
    if edges.open:
        with edges:
            where = " around these genes" * bool(network.whole)
            st.caption(f"All {count_of(len(network), 'edge')}{where}, best first.")
            show_table(view, view.kept("edge-table", network, network.edge_table))
    nodes = st.expander("Table of genes", **view.bound("node-table", False))
    if nodes.open:
        with nodes:
            if network.whole:
                st.caption("The genes in the picture, with their edges in the whole network.")
            show_table(view, view.kept("node-table", network, network.node_table))
