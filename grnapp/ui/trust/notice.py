"""The line under the shared cut-off: the share of chance edges, and the stability filter."""

import streamlit as st

from grnapp.analysis.rankings import MAIN
from grnapp.analysis.rule import CutRule
from grnapp.data.design import Design
from grnapp.runs import Job
from grnapp.trust.chance import USUAL_LEVEL, ChanceLevel
from grnapp.trust.decoys import columns_kept, why_no_decoys
from grnapp.trust.findings import (
    NOT_DIRECTNESS,
    NOTHING_BEATS_CHANCE,
    chance_share,
    is_implausibly_many,
    percent,
)
from grnapp.ui.explorer.view import View
from grnapp.ui.jobs import job_summary
from grnapp.ui.text import inert
from grnapp.ui.trust import tasks
from grnapp.ui.widgets import bound

_LEAST_STABILITIES = (0.0, 0.5, 0.7, 0.9)
_POLL_SECONDS = 0.5


def show_notice(view: View) -> None:
    run, analysis = view.run, view.analysis
    if not run.finished:
        return
    if view.rankings.own.findings.chance is None:
        tasks.start_chance_if_cheap(run)
    for doubt in analysis.doubts:
        st.warning(f"{inert(doubt)} {_advice(doubt, run.data.design)}", icon=":material/warning:")
    if view.choices.rule.needs_known_edges and not view.rule.needs_known_edges:
        st.caption(":orange[:material/info:] Your cut-off needs known edges, and there are none.")
    if analysis.parent:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="explorer-chance"):
        if chance := analysis.findings.chance:
            _chance(view, chance)
        elif view.key == MAIN and (job := tasks.active(run, tasks.CHANCE)):
            st.fragment(_waiting, run_every=_POLL_SECONDS)(job)
        elif view.key == MAIN and not why_no_decoys(run.data.design):
            label = "How many of these edges are chance?"
            st.page_link("pages/trust.py", label=label, icon=":material/casino:")
        if analysis.findings.stability:
            st.space("stretch")
            _choose_least_stability(view)


def _advice(doubt: str, design: Design) -> str:
    if not doubt.startswith(NOTHING_BEATS_CHANCE):
        return ""
    if design.are_cells and columns_kept(design):
        return "To see links beyond that, infer from one group of cells, or centre within groups."
    return "More independent samples, or a shorter list of regulators, help most."


def _choose_least_stability(view: View) -> None:
    least = view.rule.least_stability
    st.segmented_control(
        "Least stability",
        sorted({*_LEAST_STABILITIES, least}),
        format_func=lambda least: f"{least:.0%} stable" if least else "All edges",
        required=True,
        label_visibility="collapsed",
        **bound("stable", least, view.filter),
    )


def _chance(view: View, chance: ChanceLevel) -> None:
    network, ranking = view.network, view.analysis.ranking
    count, usual = chance.count_at(ranking), CutRule("chance", USUAL_LEVEL)
    if len(network):
        share = chance_share(chance, network)
        colour = "green" if share <= USUAL_LEVEL else "orange"
        where = "here" if network.is_top else "down to the weakest edge here"
        st.markdown(
            f"Chance edges {where}: :{colour}[**{percent(share)}**]",
            help=NOT_DIRECTNESS,
            width="content",
        )
    if is_implausibly_many(count, ranking):
        st.caption("Even indirect links beat chance here, so it sets no useful cut-off.")
    elif count and not view.rule.cuts_like(usual):
        st.button(
            f":primary[Cut at {USUAL_LEVEL:.0%} chance edges ({count:,} edges)]",
            type="tertiary",
            key="cut-at-usual-chance",
            on_click=view.cut,
            args=[usual],
        )


def _waiting(job: Job) -> None:
    if not job.active:
        st.rerun()
    st.markdown(f":gray[Working out how many edges are chance: {job_summary(job).lower()}]")
