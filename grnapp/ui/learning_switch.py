"""The choice that goes with known edges, wherever they are given."""

from collections.abc import Callable

import streamlit as st

from grnapp.prepare.inputs import label_of
from grnapp.ui.widgets import bound

_USES = {True: label_of("learn"), False: "Only score against them"}


def learning_switch(is_on: bool, obstacle: str | None, on_change: Callable[[bool], object]) -> None:
    st.radio(
        "Use of the known edges",
        list(_USES),
        format_func=_USES.__getitem__,
        horizontal=True,
        disabled=obstacle is not None,
        label_visibility="collapsed",
        **bound("learn", is_on, on_change),
    )
    if obstacle:
        st.caption(obstacle)
