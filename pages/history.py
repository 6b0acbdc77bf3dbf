"""Every saved run."""

import streamlit as st

from grnapp.ui import state
from grnapp.ui.run import history
from grnapp.ui.text import byte_size, inert
from grnapp.wording import count_of

AT_A_TIME = 10

store = state.store()
runs, damaged = store.list(), store.damaged()

st.title("History", anchor=False)
with st.container(width=960):
    if runs or damaged:
        used = f"{count_of(len(runs), 'run')}, taking {byte_size(store.disk_used())}"
        if state.is_own_computer():
            st.caption(f"{used} in {inert(store.root)}")
        else:
            st.caption(f"{used} on the server. Other visitors cannot see them.")
    else:
        with st.container(border=True):
            st.subheader("No runs yet", anchor=False)
            st.markdown("Every run is saved here as it goes, so you can come back to it.")
            if st.button("Load data", type="primary"):
                st.switch_page("pages/data.py")

    with st.expander("Open a run from a file", icon=":material/upload:"):
        history.open_saved_file(store)

    if len(runs) > AT_A_TIME:
        words = st.text_input("Find a run", placeholder="Name, method or file").casefold().split()
        texts = (f"{run.name} {run.recipe.title} {run.manifest.source}".casefold() for run in runs)
        runs = [run for run, text in zip(runs, texts, strict=True) if all(w in text for w in words)]
        if not runs:
            st.caption("No run fits these words.")

    shown = st.session_state.get("runs-shown", AT_A_TIME)
    for run in runs[:shown]:
        history.show_row(store, run, is_open=run.id == state.recall("run"))
    if len(runs) > shown and st.button(f"Show more ({len(runs) - shown:,} older)"):
        st.session_state["runs-shown"] = shown + 2 * AT_A_TIME
        st.rerun()
    for run_id, reason in damaged.items():
        history.show_damaged(store, run_id, reason)
