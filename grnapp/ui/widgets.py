"""Widgets whose value or click is kept elsewhere, so that it outlives the page."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def bound(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and pass what the user enters to `on_change`."""
    # Set on every run: a widget in a closed expander misses a value that is sent only once, and
    # then reports its default as the user's choice.
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def lasting_button(label: str, *, key: str, **options: Any) -> bool:
    """A button whose click survives a restart of the page, as when a run ends above it."""
    st.button(label, key=key, on_click=lambda: st.session_state.update(clicked=key), **options)
    return st.session_state.get("clicked") == key and bool(st.session_state.pop("clicked"))


def forget_click() -> None:
    """Call once a page is whole: a click on a button that has gone must not act later."""
    st.session_state.pop("clicked", None)
