"""Widgets whose value or click is kept elsewhere, so that it outlives the page."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from grnapp.errors import InputError
from grnapp.ui.pending import Refusal, pending
from grnapp.ui.text import inert


def bound(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and pass what the user enters to `on_change`.

    Not for a widget inside a fragment.
    """
    # Set on every run: a widget in a closed expander misses a value that is sent only once, and
    # then reports its default as the user's choice.
    st.session_state[key] = value

    def change() -> None:
        if _is_poll():
            st.session_state[key] = value
        else:
            on_change(st.session_state[key])

    return {"key": key, "on_change": change}


def _is_poll() -> bool:
    """A polling fragment reports every widget as the browser had it, which may be outdated.

    Streamlit takes that for the user's change, so it would undo the click that was just made.
    """
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def number_field(
    label: str,
    value: float | None,
    on_change: Callable[[Any], object],
    *,
    key: str,
    least: float | None = None,
    most: float | None = None,
    optional: bool = False,
    step: float = 1,
    width: Any = "stretch",
    **options: Any,
) -> None:
    """Shows `value`, and passes a typed number to `on_change`; if `optional`, also None.

    A number that is out of bounds, or for which `on_change` raises `InputError`, stays in the
    field above the reason, until it is retyped or `value` changes. See `has_field_in_error`.
    A float for `step` admits fractions. Streamlit's own bounds would hide the entry from us.
    """
    entries = pending()

    def enter(typed: float | None) -> None:
        entries.refusals.pop(key, None)
        try:
            if typed is not None or not optional:
                _require_within(typed, least, most)
            on_change(typed if typed is None or isinstance(step, float) else _whole(typed))
        except InputError as error:
            entries.refusals[key] = Refusal(typed, str(error), value)

    refusal = entries.refusals.get(key)
    if refusal and refusal.instead_of != value:
        refusal = None
        del entries.refusals[key]
    number = refusal.typed if refusal else value
    # Always a float, since a field for integers silently cuts off fractions and ignores huge ones.
    shown = None if number is None else float(number)
    options = {"format": "%g"} | options | bound(key, shown, enter)
    with st.container(gap="xxsmall", width=width):
        st.number_input(label, value=None, step=float(step), **options)
        if refusal:
            entries.errors_in_view.add(key)
            st.markdown(f":small[:red[:material/error: {inert(refusal.reason)}]]")
        else:
            entries.errors_in_view.discard(key)


def _require_within(number: float | None, least: float | None, most: float | None) -> None:
    if number is None:
        raise InputError("Enter a number.")
    if least is not None and number < least:
        raise InputError(f"Enter {least:,.15g} or more.")
    if most is not None and number > most:
        raise InputError(f"Enter {most:,.15g} or less.")


def _whole(number: float) -> int:
    if number != int(number) or abs(number) >= 1e15:
        raise InputError("Enter a whole number of up to 15 digits.")
    return int(number)


def has_field_in_error() -> bool:
    """Among the fields drawn so far: a button above its fields goes into a container, later."""
    return bool(pending().errors_in_view)


def lasting_button(label: str, *, key: str, **options: Any) -> bool:
    """A button whose click survives a restart of the page, as when a run ends above it.

    If it is `disabled` by what was typed just before the click, the click does not count.
    """
    is_clicked = pending_button(label, key=key, **options)
    settle_click(key)
    return is_clicked


def pending_button(label: str, *, key: str, **options: Any) -> bool:
    """A lasting button that stays clicked until `settle_click`, for work that a restart undoes."""
    clicks = pending().clicks
    # A server that has just restarted calls no callback.
    if st.button(label, key=key, on_click=clicks.add, args=[key], **options):
        clicks.add(key)
    if options.get("disabled"):
        clicks.discard(key)
    return key in clicks


def settle_click(key: str) -> None:
    pending().clicks.discard(key)
