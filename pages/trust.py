"""Where to cut, and how far to trust the edges."""

from contextlib import suppress

import streamlit as st

from grnapp.analysis.rankings import LEARNED, MAIN
from grnapp.errors import InputError
from grnapp.trust.stability import has_ensemble
from grnapp.ui.explorer.header import open_page
from grnapp.ui.pending import end_page
from grnapp.ui.text import errors_shown, inert
from grnapp.ui.trust.chance import show_chance
from grnapp.ui.trust.known import show_known_cuts
from grnapp.ui.trust.learning import show_learning
from grnapp.ui.trust.notice import show_doubts
from grnapp.ui.trust.stability import show_draws, show_stability

view = open_page("Trust")
if not view.run.finished:
    st.markdown("The checks on this page can start when the run has finished.")
    end_page()

if view.key != MAIN:
    show_doubts(view)
sections = [show_learning] * (view.key in (MAIN, LEARNED))
sections += [show_chance, show_stability] * (view.key == MAIN)
sections += [show_known_cuts] * (view.result.known is not None)
with suppress(InputError):  # A method that is gone cannot be run again.
    sections += [show_draws] * (view.key == MAIN and has_ensemble(view.run.recipe.build()))
for section in sections:
    with st.container(border=True), errors_shown():
        section(view)
if view.key != MAIN:
    with st.container(horizontal=True, vertical_alignment="center"):
        own = inert(view.rankings.titles[MAIN])
        st.markdown(f"Chance and stability are measured on expression alone, for {own}.")
        st.button("Show that ranking", on_click=view.explore, args=[MAIN])
