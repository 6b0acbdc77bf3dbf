"""The details of one gene or one edge."""

import streamlit as st

from grnapp.network.genes import edge_between, kept_edges_of
from grnapp.network.knowledge import NEW, NOT_SEEN, SUPPORTED
from grnapp.network.signs import sign_phrase
from grnapp.plots.expression import MOST_POINTS, edge_figure
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.tables import show_table
from grnapp.ui.explorer.view import View
from grnapp.ui.text import inert
from grnapp.wording import count_of, shortened

_BADGES = {NEW: "blue", SUPPORTED: "green", NOT_SEEN: "violet"}


def show_details(view: View, picked: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        title = " → ".join(inert(shortened(gene)) for gene in picked)
        st.markdown(f"**{title}**", width="stretch")
        st.button("Close", type="tertiary", on_click=view.choose, args=["picked", []])
    if len(picked) == 1:
        _gene(view, picked[0])
    else:
        show_edge(view, picked[0], picked[1], height=190)


def gene_summary(view: View, gene: str) -> str:
    network, number = view.network, view.result.number_of[gene]
    targets, regulators = (int(network.graph.degrees(way)[number]) for way in ("out", "in"))
    module = f", in module {network.modules[number]}" if targets or regulators else ""
    counts = f"{count_of(targets, 'target')} and {count_of(regulators, 'regulator')}"
    return view.worded(f"{counts} at this cut-off{module}.")


def show_description(view: View, gene: str, *, named: bool = False) -> None:
    data = view.result.data
    if said := " \N{MIDDLE DOT} ".join(
        filter(None, [data.descriptions.get(gene), data.ids.get(gene)])
    ):
        st.caption(f"**{inert(gene)}:** " * named + inert(said))


def show_function_names(view: View, gene: str) -> None:
    if functions := view.network.functions:
        module = int(view.network.modules[view.result.number_of[gene]])
        names = {"Its targets": functions.name_of(gene), "Its module": functions.name_of(module)}
        if lines := [f"**{whose}:** {inert(name)}" for whose, name in names.items() if name]:
            st.caption("  \n".join(lines))


def show_edge(
    view: View, regulator: str, target: str, *, height: int, by: str | None = None
) -> None:
    """An edge's rank and sign, and the scatter plot behind it."""
    result = view.network.result
    row = result.table(edge_between(result, regulator, target)).iloc[0]
    score = f"{result.own_kind('score')} {row['score']:.3g}"
    facts = [f"Rank {row['rank']:,}", score] if row["score"] else ["No evidence"]
    measured = result.is_measured(regulator) and result.is_measured(target)
    if measured:
        sign = sign_phrase(row["sign"], row.get("sign_from", "correlation"))
        facts.append(f"{sign} (r = {row['correlation']:.2f})")
    if row.get("stability", -1) >= 0:
        facts.append(f"comes back in {row['stability']:.0%} of repeats")
    badge = f" :{_BADGES[row.status]}-badge[{row.status.capitalize()}]" if "status" in row else ""
    st.markdown(f"{', '.join(facts)}.{badge}")
    for gene in regulator, target:
        show_description(view, gene, named=True)
    if not measured:
        st.caption("One of these genes is not in this run's data, so there is nothing to plot.")
        return
    thinned = len(result.data.samples) > MOST_POINTS
    show_figure(
        edge_figure(result.data, regulator, target, by=by, height=height),
        f"a point is {f'one of {MOST_POINTS:,} samples shown' if thinned else 'a sample'}. "
        "A repressor, too, can rise with its targets.",
        name="edge",
    )


def show_in_network(view: View, genes: list[str]) -> None:
    view.choose_all({"found": genes, "steps": 1, "picked": []})
    st.switch_page("pages/network.py")


def _gene(view: View, gene: str) -> None:
    show_description(view, gene)
    st.markdown(gene_summary(view, gene))
    show_function_names(view, gene)
    if changes := view.network.result.changes:
        st.caption(inert(changes.about(view.result.number_of[gene])))
    if len(own := kept_edges_of(view.network, gene)):
        table = view.result.table(own)
        show_table(view, table.filter(["regulator", "target", "status", "rank", "sign"]), rows=6)
    with st.container(horizontal=True):
        if st.button("More about it", type="primary"):
            view.choose_all({"gene": gene, "genes-tab": "One gene"})
            st.switch_page("pages/genes.py")
        if st.button("Its neighbours"):
            view.choose_all({"found": [gene], "steps": 1})
            st.rerun()
