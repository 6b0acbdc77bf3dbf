"""A page that polls, and whose button is slow to change the choice that a widget shows."""

import time

import streamlit as st

from grnapp.ui import server
from grnapp.ui.widgets import bound


def main():
    chosen = st.session_state.setdefault("chosen", ["old"])

    @st.fragment(run_every=0.3)
    def poll():
        st.session_state["polls"] = st.session_state.get("polls", 0) + ("new" in chosen)
        st.text(f"{' '.join(chosen)}{', settled' * (st.session_state['polls'] > 3)}")

    poll()  # First, as the sidebar is.
    if st.button("Renew"):
        time.sleep(1)  # Polls are sent meanwhile, and they still say "old".
        chosen.append("new")
    st.radio("Choice", ["old", "new"], **bound("choice", chosen[-1], chosen.append))


app = st.App(main, middleware=server.MIDDLEWARE, lifespan=server.lifespan)
