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
    edges = st.expander("Table of edges", key="edge-table", on_change="rerun")
    if edges.open:
        with edges:
            st.caption(f"All {count_of(len(network), 'edge')}, best first.")
            show_table(view, view.kept("edge-table", network, network.edge_table))
    nodes = st.expander("Table of genes", key="node-table", on_change="rerun")
    if nodes.open:
        with nodes:
            show_table(view, view.kept("node-table", network, network.node_table))
