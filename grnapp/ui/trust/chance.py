"""How many edges are chance."""

import streamlit as st

from grnapp.analysis.rule import CutRule
from grnapp.data.design import Design
from grnapp.plots.trust import HOW_TO_READ_CHANCE, chance_figure
from grnapp.prepare.design.describing import design_summary
from grnapp.runs import Run
from grnapp.trust.chance import LAXEST_LEVEL, USUAL_LEVEL, cost_in_runs
from grnapp.trust.decoys import columns_kept, why_no_decoys
from grnapp.trust.findings import (
    CHANCE_IGNORES_DESIGN,
    NOT_DIRECTNESS,
    allowance,
    chance_sentence,
    is_implausibly_many,
)
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.view import View
from grnapp.ui.text import inert
from grnapp.ui.trust import tasks

_LEVELS = (0.01, USUAL_LEVEL, 0.1, LAXEST_LEVEL)


def show_chance(view: View) -> None:
    findings, design = view.rankings.own.findings, view.run.data.design
    chance = findings.chance
    words, picture = st.columns([2, 3], gap="large")
    with words:
        st.subheader("How many edges are chance?", anchor=False)
        if findings.chance_ignores(design):
            st.warning(CHANCE_IGNORES_DESIGN, icon=":material/warning:")
        if chance is None or findings.chance_ignores(design):
            _offer_chance(view.run)
        if chance is None:
            return
        ranking, is_refuted = view.result.ranking, view.analysis.verdict.level == "unsupported"
        st.markdown(chance_sentence(chance, view.network))
        if not chance.count_at(ranking):
            st.markdown(_advice(design))
        with st.container(gap="xsmall"):
            for level in _LEVELS:
                count = chance.count_at(ranking, level)
                if count and not (is_refuted or is_implausibly_many(count, ranking)):
                    _offer_cut(view, level, count)
        st.caption(f"{inert(allowance(chance))} {NOT_DIRECTNESS}")
    with picture:
        figure = chance_figure(chance, view.network)
        show_figure(figure, HOW_TO_READ_CHANCE, name="chance-by-cutoff")


def _advice(design: Design) -> str:
    if design.are_cells and columns_kept(design):
        return "To see links beyond that, infer from one group of cells, or centre within groups."
    return "More independent samples, or a shorter list of regulators, help most."


def _offer_chance(run: Run) -> None:
    if obstacle := why_no_decoys(run.data.design):
        st.markdown(inert(obstacle))
        st.caption(inert(f"The design: {design_summary(run.data.design)}."))
        return
    st.markdown(
        "Any method finds edges, even in noise. This check mixes shuffled copies of your "
        "genes in with the real ones, and counts the edges that they attract."
    )
    if not tasks.active(run, tasks.CHANCE) and (obstacle := tasks.why_no_room(run, "chance")):
        st.info(inert(obstacle))
        return
    tasks.offer(
        run,
        tasks.CHANCE,
        "Estimate chance edges",
        lambda analysis, monitor: analysis.chance(monitor=monitor),
        runs=cost_in_runs(run.data),
        kind="primary",
    )


def _offer_cut(view: View, level: float, count: int) -> None:
    rule = CutRule("chance", level)
    is_chosen = view.network.rule.cuts_like(rule)
    st.button(
        f"Cut at {level:.0%} chance: {count:,} edges",
        icon=":material/check:" if is_chosen else None,
        width=290,
        on_click=view.cut,
        args=[rule],
    )
