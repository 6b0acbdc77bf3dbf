"""Take the network away: a report, tables, graph files and other tools' formats."""

import streamlit as st

from grnapp.export import FORMATS
from grnapp.export.repeating import export_command
from grnapp.ui.explorer.header import open_page
from grnapp.ui.export.downloads import export_button
from grnapp.ui.text import inert
from grnapp.wording import count_of

WHOLE_RESULTS = {
    "report": "Download the report",
    "network": "Download the network",
    "everything": "Download everything",
}
GROUPS = {
    "Tables": ("xlsx", "csv", "tsv", "nodes", "known", "functions", "activity", "matrix"),
    "Graph files": ("graphml", "cytoscape", "gexf", "sif"),
    "For other tools": ("gmt", "pyscenic", "decoupler", "dream"),
}


def explain(name: str, obstacle: str) -> None:
    st.caption(f":orange[:material/info:] {inert(obstacle)}" if obstacle else FORMATS[name].summary)


view = open_page("Export")
for warning in (*view.analysis.doubts, *view.result.data.warnings):
    st.caption(f":orange[:material/info:] {inert(warning)}")
for column, (name, label) in zip(st.columns(3), WHOLE_RESULTS.items(), strict=True):
    with column, st.container(border=True, gap="xsmall", height="stretch"):
        explain(name, export_button(view, name, prominent_label=label))

sizes = {
    "At the cut-off": len(view.network),
    "Whole ranking": view.result.edge_count(view.rule.only_new),
}
with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader("Single files", anchor=False, width="content")
    extent = st.segmented_control(
        "Edges to include",
        list(sizes),
        required=True,
        label_visibility="collapsed",
        **view.bound("export-extent", "At the cut-off", sizes),
    )
    st.caption(count_of(sizes[extent], "new edge" if view.rule.only_new else "edge"))

whole = extent == "Whole ranking"
# In a narrow window the groups wrap, instead of squeezing their captions.
st.html('<style>.st-key-export-groups [data-testid="stColumn"] { min-width: 280px; }</style>')
columns = st.container(key="export-groups").columns(3)
for column, (title, names) in zip(columns, GROUPS.items(), strict=True):
    with column, st.container(border=True, gap="xsmall", height="stretch"):
        st.markdown(f"**{title}**")
        for name in (name for name in names if FORMATS[name].suits(view.network)):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                explain(name, export_button(view, name, whole=whole))

if view.run.owner is None and view.run.finished:
    st.caption("From a terminal")
    rule = view.rule.uncut if whole else view.rule
    st.code(export_command(view.rankings, view.key, rule), language=None, wrap_lines=True)
