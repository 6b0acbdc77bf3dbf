"""The line under the shared cut-off: the verdict, and the stability filter."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from grnapp.analysis.rankings import LEARNED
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
    if view.choices.rule.needs_known_edges and not view.rule.needs_known_edges:
        st.caption(":orange[:material/info:] Your cut-off needs known edges, and there are none.")
    verdict = analysis.verdict
    with _verdict_line(view):
        if verdict.level != "unsupported" and not view.network.rule.cuts_like(verdict.rule):
            label, back = ":primary[Recommended cut-off]", ["recommended"]
            st.button(label, type="tertiary", key="recommended", on_click=view.cut, args=back)
        _link_to_reasons(view)
        if analysis.findings.stability:
            _choose_least_stability(view)


def show_verdict(view: View) -> None:
    """For a page that has no cut-off, and findings of its own that this must not be taken for."""
    if view.run.finished:
        with _verdict_line(view, "The run's network: "):
            _link_to_reasons(view)


def _verdict_line(view: View, subject: str = "") -> DeltaGenerator:
    if job := tasks.active(view.run, tasks.CHANCE):
        refresh_when(lambda: not job.active)
    verdict = view.analysis.verdict
    line = st.container(
        horizontal=True, vertical_alignment="center", wrap=False, key="explorer-verdict"
    )
    reasons = inert(" ".join(verdict.reasons))
    line.markdown(
        f"{_MARKS[verdict.level]} {subject}**{verdict.headline}** "
        f"{reasons and f':gray[{reasons}]'}",
        width="stretch",
    )
    return line


def _link_to_reasons(view: View) -> None:
    if view.page != "Trust":
        st.page_link("pages/trust.py", label="Why?", icon=":material/verified:")


def show_doubts(view: View) -> None:
    for doubt in view.analysis.doubts:
        st.warning(inert(doubt), icon=":material/warning:")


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
