"""Whether the edges come back from other samples, and from other random draws."""

import streamlit as st

from grnapp.errors import InputError
from grnapp.plots.trust import HOW_TO_READ_STABILITY, stability_figure
from grnapp.runs import Run
from grnapp.runs.starting import start_with_more_draws
from grnapp.trust import findings as say
from grnapp.trust import stability
from grnapp.trust.halves import is_halved_by_unit
from grnapp.ui import state
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.view import View
from grnapp.ui.text import inert
from grnapp.ui.trust import tasks


def show_stability(view: View) -> None:
    run, repeats = view.run, view.rankings.own.findings.stability
    network = view.network.unfiltered  # Before the filter, which would hide the unstable.
    words, picture = st.columns([2, 3], gap="large") if repeats else (st.container(), None)
    with words:
        st.subheader("Would other samples give the same edges?", anchor=False)
        if repeats is None or picture is None:
            _offer_stability(run)
            return
        if not len(network):
            st.markdown("Move the cut-off to keep some edges.")
            return
        st.markdown(say.stability_sentence(repeats, network))
        st.markdown(
            "Each edge's stability is now in the tables and the exports, and less stable edges "
            "are thinner in the network. The filter under the cut-off hides them."
        )
        st.caption(say.STABLE_IS_NOT_TRUE)
    with picture:
        figure = stability_figure(say.kept_again(repeats, network))
        show_figure(figure, HOW_TO_READ_STABILITY, name="stability")


def show_draws(view: View) -> None:
    run, draws = view.run, view.rankings.own.findings.draws
    network = view.network.unfiltered
    st.subheader("Did the method run long enough?", anchor=False)
    if draws is None:
        st.markdown(
            "The method averages many random draws. This check runs it once more with other "
            "draws, and counts the edges that come back."
        )
        tasks.offer(
            run,
            "Ensemble size",
            "Check the ensemble",
            lambda analysis, monitor: analysis.draws(monitor=monitor),
            runs=1,
        )
    elif len(network):
        is_enough = say.agreement(draws, network) >= stability.ENOUGH_AGREEMENT
        icon = ":green[:material/check_circle:]" if is_enough else ":orange[:material/warning:]"
        st.markdown(f"{icon} {say.draws_sentence(draws, network)}")
        with st.container(horizontal=True, vertical_alignment="center"):
            tip = f"Starts a new run with {stability.GROWTH} times the draws. This one is kept."
            if st.button("Add draws", type="secondary" if is_enough else "primary", help=tip):
                _run_with_more_draws(run)
            tasks.show_cost(run, stability.GROWTH)


def _offer_stability(run: Run) -> None:
    try:
        runs = stability.cost_in_runs(run.data)
    except InputError as error:
        st.markdown(inert(error))
        return
    st.markdown(
        f"This check repeats the inference {stability.USUAL_REPEATS} times on random halves of "
        "your samples. An edge that keeps coming back does not hang on a few of them."
        + " Replicates, pairs and series stay together."
        * is_halved_by_unit(run.data.design)
    )
    tasks.offer(
        run,
        "Stability",
        "Measure stability",
        lambda analysis, monitor: analysis.stability(monitor=monitor),
        runs=runs,
        more_seconds=stability.seconds_to_follow(run.data),
    )


def _run_with_more_draws(run: Run) -> None:
    state.open_run(start_with_more_draws(state.store(), run).id)
    st.switch_page("pages/run.py")
