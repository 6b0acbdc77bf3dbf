"""Clicks and entries that have not taken effect. They outlast a restart, but not their widget."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NoReturn

import streamlit as st


@dataclass(frozen=True)
class Refusal:
    typed: float | None
    reason: str
    instead_of: float | None


@dataclass
class Pending:
    """Each by its widget's key."""

    clicks: set[str] = field(default_factory=set)
    refusals: dict[str, Refusal] = field(default_factory=dict)
    errors_in_view: set[str] = field(default_factory=set)


def pending() -> Pending:
    entries: Pending = st.session_state.setdefault("pending", Pending())
    return entries


@contextmanager
def whole_page() -> Iterator[None]:
    """Goes around each run of a page."""
    pending().errors_in_view.clear()
    try:
        yield
    except Exception:  # Not a restart, which is no Exception.
        _forget_unseen()
        raise
    _forget_unseen()


def end_page() -> NoReturn:
    """In place of `st.stop`, which cannot be told from a restart."""
    _forget_unseen()
    st.stop()


def _forget_unseen() -> None:
    """A click or an entry on a widget that has gone must not act later."""
    entries = pending()
    entries.clicks.clear()
    for key in entries.refusals.keys() - entries.errors_in_view:
        del entries.refusals[key]
