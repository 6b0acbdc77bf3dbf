"""The line under the shared cut-off: the verdict, and the stability filter."""

import streamlit as st

from grnapp.analysis.rankings import LEARNED
from grnapp.data.design import Design
from grnapp.trust.decoys import columns_kept
from grnapp.trust.findings import (
    NOTHING_BEATS_CHANCE,
)
from grnapp.ui.explorer.view import View
from grnapp.ui.jobs import refresh_when
from grnapp.ui.text import inert
from grnapp.ui.trust import tasks
from grnapp.ui.widgets import bound

_LEAST_STABILITIES = (0.0, 0.5, 0.7, 0.9)
_MARKS = {
    "supported": ":green[:material/check_circle:]",
    "leads": ":orange[:material/lightbulb:]",
    "untested": ":gray[:material/help:]",
    "unsupported": ":red[:material/error:]",
}


def show_notice(view: View) -> None:
    run, analysis = view.run, view.analysis
    if not run.finished:
        return
    if view.rankings.own.findings.chance is None and view.key != LEARNED:
        tasks.start_chance_if_cheap(run)
    if job := tasks.active(run, tasks.CHANCE):
        refresh_when(lambda: not job.active)
    if view.choices.rule.needs_known_edges and not view.rule.needs_known_edges:
        st.caption(":orange[:material/info:] Your cut-off needs known edges, and there are none.")
    verdict = analysis.verdict
    with st.container(
        horizontal=True, vertical_alignment="center", wrap=False, key="explorer-verdict"
    ):
        reasons = inert(" ".join(verdict.reasons))
        st.markdown(
            f"{_MARKS[verdict.level]} **{verdict.headline}** {reasons and f':gray[{reasons}]'}",
            width="stretch",
        )
        if verdict.level != "unsupported" and not view.network.rule.cuts_like(verdict.rule):
            label, back = ":primary[Recommended cut-off]", ["recommended"]
            st.button(label, type="tertiary", key="recommended", on_click=view.cut, args=back)
        if view.page != "Trust":
            st.page_link("pages/trust.py", label="Why?", icon=":material/verified:")
        if analysis.findings.stability:
            _choose_least_stability(view)


def show_doubts(view: View) -> None:
    for doubt in view.analysis.doubts:
        advice = _advice(doubt, view.run.data.design)
        st.warning(f"{inert(doubt)} {advice}", icon=":material/warning:")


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
