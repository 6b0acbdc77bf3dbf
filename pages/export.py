"""Take the network away: a report, tables, graph files and other tools' formats."""

import streamlit as st

from grnapp.export import FORMATS
from grnapp.ui.explorer.header import open_page
from grnapp.ui.export.downloads import Downloads
from grnapp.ui.text import inert
from grnapp.wording import count_of

WHOLE_RESULTS = {
    "report": "Download the report",
    "network": "Download the network",
    "everything": "Download everything",
}
GROUPS = {
    "Tables": ("xlsx", "csv", "tsv", "nodes", "matrix"),
    "Graph files": ("graphml", "cytoscape", "gexf", "sif"),
    "For other tools": ("gmt", "pyscenic", "decoupler", "dream"),
}


def explain(name: str, obstacle: str) -> None:
    st.caption(f":orange[:material/info:] {inert(obstacle)}" if obstacle else FORMATS[name].summary)


view = open_page("Export")
for column, (name, label) in zip(st.columns(3), WHOLE_RESULTS.items(), strict=True):
    with column, st.container(border=True, gap="xsmall", height="stretch"):
        explain(name, Downloads(view).button(name, prominent_label=label))

sizes = {
    "At the cut-off": len(view.network),
    "Whole ranking": view.result.ranking.edge_count,
}
with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader("Single files", anchor=False, width="content")
    extent = st.segmented_control(
        "Edges to include",
        list(sizes),
        default="At the cut-off",
        required=True,
        label_visibility="collapsed",
        key="export-extent",
        persist_state="session",
    )
    st.caption(count_of(sizes[extent], "edge"))

downloads = Downloads(view, whole=extent == "Whole ranking")
# In a narrow window the groups wrap, instead of squeezing their captions.
st.html('<style>.st-key-export-groups [data-testid="stColumn"] { min-width: 280px; }</style>')
columns = st.container(key="export-groups").columns(3)
for column, (title, names) in zip(columns, GROUPS.items(), strict=True):
    with column, st.container(border=True, gap="xsmall", height="stretch"):
        st.markdown(f"**{title}**")
        for name in names:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                explain(name, downloads.button(name))

if view.shelf.run.owner is None:
    st.caption(f"From a terminal: `grnapp export {view.shelf.run.id} -o edges.csv`")
