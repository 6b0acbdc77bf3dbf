"""Learning from known edges, and how much of it the data gave."""

import streamlit as st

from grnapp.analysis.rankings import LEARNED
from grnapp.plots.trust import HOW_TO_READ_LEARNING, learning_figure
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.scoring import choose_known_edges, choose_learning
from grnapp.ui.explorer.view import View


def show_learning(view: View) -> None:
    own = view.rankings.own
    learned = own.findings.learning
    words, picture = st.columns(2, gap="large") if learned else [st.container(width=720)] * 2
    with words:
        st.subheader("What do known edges teach?", anchor=False)
        if learned is None:
            st.markdown(
                "A regulator's known targets show what its targets look like in your data. "
                "Learning from them gives every edge a probability, and needs no new run."
            )
        else:
            st.markdown(learned.grades.figures if view.key == LEARNED else str(learned.grades))
        if own.findings.tuning:
            st.markdown(str(own.findings.tuning))
        if own.known is None:
            choose_known_edges(view)
        else:
            choose_learning(view)
        if learned and view.key != LEARNED:
            st.button("Explore what was learned", on_click=view.explore, args=[LEARNED])
    if learned:
        with picture:
            show_figure(learning_figure(learned.grades), HOW_TO_READ_LEARNING, name="learning")
