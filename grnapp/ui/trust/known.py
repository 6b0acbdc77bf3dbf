"""What known edges say about the cut-off, and tuning to them."""

import streamlit as st

from grnapp.evaluation.known_cuts import KnownCut, KnownCuts
from grnapp.network.cutoff import Cutoff
from grnapp.ui.explorer.shelf import TUNED
from grnapp.ui.explorer.view import View
from grnapp.ui.trust import tasks


def show_known_cuts(view: View) -> None:
    st.subheader("Where would known edges cut?", anchor=False)
    result = view.result
    overlap = result.overlap
    if overlap is None:
        st.markdown(
            "Even a partial list of edges that you trust can set the cut-off, and tune the ranking."
        )
        st.page_link("pages/evaluation.py", label="Add known edges", icon=":material/upload:")
        return
    cuts = view.kept("known-cuts", result, lambda: KnownCuts(result.ranking, overlap))
    balanced = cuts.best_f1()
    if balanced is None:
        st.markdown("The known edges meet too little of this ranking to suggest a cut-off.")
        return
    label, outcome = st.columns([2, 3], gap="large", vertical_alignment="center")
    label.markdown("**The best balance** of right and found edges (F1)")
    with outcome:
        _offer_cut(view, balanced, "balanced", "the best balance of precision and recall (F1)")
    label, outcome = st.columns([2, 3], gap="large", vertical_alignment="center")
    with label, st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("**A precision** of at least", width="content")
        wanted = st.number_input(
            "Precision wanted (%)",
            min_value=1,
            max_value=100,
            value=50,
            step=5,
            label_visibility="collapsed",
            key="wanted-precision",
            persist_state="session",
            width=130,
        )
        st.markdown("%", width="content")
    with outcome:
        if precise := cuts.at_precision(wanted / 100):
            _offer_cut(view, precise, "precise", f"a precision of at least {wanted}%")
        else:
            most = int(100 * cuts.highest_precision)
            st.markdown(f"No cut-off is that precise. The most is {most}%.")
    st.caption("An edge that is not on your list counts as wrong, though it may be a discovery.")


def show_tuning(view: View) -> None:
    run, tuning = view.shelf.run, view.shelf.findings.tuning
    st.subheader("Can known edges improve the ranking?", anchor=False)
    if tuning is None:
        st.markdown(
            "Tuning learns which of this run's methods, and which corrections, suit your data. "
            "It is tested on regulators that it has not seen. It needs no new run."
        )
        tasks.offer(
            run,
            "Tuning",
            "Tune to my known edges",
            lambda checks, monitor: checks.tune(monitor=monitor),
            runs=None,
        )
        return
    icon = ":green[:material/check_circle:]" if tuning.is_better else ":gray[:material/info:]"
    st.markdown(f"{icon} {tuning}")
    if st.button("Explore the tuned ranking", type="primary" if tuning.is_better else "secondary"):
        view.explore(TUNED)
        st.switch_page("pages/network.py")


def _offer_cut(view: View, cut: KnownCut, key: str, aim: str) -> None:
    cutoff = Cutoff("edges", cut.edges)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.button(
            f"Cut at {cut.edges:,} edges",
            key=f"cut-{key}",
            icon=":material/check:" if view.cutoff == cutoff else None,
            width=200,
            on_click=view.cut,
            args=[cutoff, f"This cut-off was chosen for {aim} on the known edges. {cut}"],
        )
        st.caption(str(cut))
