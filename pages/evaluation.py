"""How well each ranking recovers the known edges."""

import streamlit as st

from grnapp.evaluation.evaluation import DREAM_TOP, Evaluation
from grnapp.network.network import Recovered
from grnapp.plots import evaluation as plots
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.header import choose_compared, open_page
from grnapp.ui.explorer.scoring import choose_known_edges, evaluations
from grnapp.ui.explorer.tables import show_table
from grnapp.ui.explorer.view import View
from grnapp.ui.text import inert


def verdict(here: Recovered) -> str:
    if not here.judged:
        return "The known edges say nothing about any edge at this cut-off."
    return (
        f"At this cut-off, **{here.found:,}** of the {here.judged:,} edges that can be judged are "
        f"known: **{here.precision:.0%}**, against {here.known / here.pairs:.1%} of all pairs. "
        f"That is {here.recall:.1%} of the {here.known:,} known edges."
    )


def _at_cutoff(here: Recovered | None) -> dict[str, float]:
    return (
        {"precision_at_cut-off": here.precision, "recall_at_cut-off": here.recall} if here else {}
    )


def scores(view: View, scored: dict[str, Evaluation], at_cutoff: dict[str, Recovered]) -> None:
    import pandas as pd

    rows = [
        {
            "method": title,
            "aupr": each.aupr,
            "times_chance": each.aupr / each.chance,
            "auroc": each.auroc,
            "early_precision": each.early_precision,
            **_at_cutoff(at_cutoff.get(title)),
            "known_edges": each.known_edges,
        }
        for title, each in scored.items()
    ]
    show_table(view, pd.DataFrame(rows))
    if len({(each.known_edges, each.pairs) for each in scored.values()}) > 1:
        st.warning(
            "These rankings cover different genes, so their scores are not quite comparable."
        )
    first = next(iter(scored.values())).notes
    lines = [f"Each ranking's best {DREAM_TOP:,} edges are scored, as in DREAM5.", *first]
    paragraphs = [inert(" ".join(lines))]
    for title, each in scored.items():
        if own := [note for note in each.notes if note not in first]:
            paragraphs.append(f"**{inert(title)}:** {inert(' '.join(own))}")
    st.caption("  \n".join(paragraphs))


def results(view: View) -> None:
    if here := view.network.recovery():
        st.markdown(verdict(here))
    elif view.rule.only_new:
        st.markdown("Known edges cannot judge only new ones. These scores are of whole rankings.")
    figures = st.container()
    compared = choose_compared(view)
    scored = evaluations(view, compared)
    recovered = {title: view.network_of(compared[title]).recovery() for title in scored}
    at_cutoff = {title: each for title, each in recovered.items() if each}
    if not scored:
        return
    left, right = figures.columns(2, gap="medium")
    with left:
        figure = plots.precision_recall_figure(scored, at_cutoff)
        show_figure(figure, plots.HOW_TO_READ_PRECISION, name="precision-recall")
    with right:
        show_figure(plots.roc_figure(scored, at_cutoff), plots.HOW_TO_READ_ROC, name="roc")
    scores(view, scored, at_cutoff)
    st.page_link("pages/network.py", label="See known edges in the network", icon=":material/hub:")


view = open_page("Evaluation")
if view.rankings.own.known is None:
    with st.container(border=True, width=640):
        st.subheader("Test the network against what is known", anchor=False)
        st.markdown(
            "Add edges that you trust, from a database or your own experiments. Even a partial "
            "list shows which method does best on your data, and grnapp can learn from it."
        )
        choose_known_edges(view)
else:
    results(view)
    with st.expander("Change the known edges"):
        choose_known_edges(view)
