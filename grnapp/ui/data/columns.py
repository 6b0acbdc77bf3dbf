"""The table's columns, each with its first cells and a role that one click changes."""

from collections import Counter
from collections.abc import Mapping, Sequence

import streamlit as st

from grnapp.data.columns import ONLY_ONE, Column, Role
from grnapp.drafts.revising import DraftData
from grnapp.read.expression.roles.verdicts import with_roles
from grnapp.ui.data import questions, session
from grnapp.ui.text import inert
from grnapp.wording import count_of, shortened

_PER_PAGE = 6
_COLOURS = {
    "gene name": "blue",
    "sample name": "blue",
    "sample": "green",
    "gene": "green",
    "values": "green",
}


def show_columns(loaded: DraftData) -> None:
    columns = loaded.dataset.columns
    if not columns.each:
        return
    counts = Counter(column.role for column in columns.each)
    # Numbers that were set aside are a judgement, which the user should see.
    is_open = bool(loaded.inputs.roles) or any(
        column.role not in _COLOURS and isinstance(column.top[0], float) for column in columns.each
    )
    table = loaded.dataset.checksum
    with st.expander(
        "Columns and their roles", is_open, key=f"columns-{table}", icon=":material/view_column:"
    ):
        with st.container(horizontal=True, vertical_alignment="center"):
            wanted = st.pills(
                "Show only",
                [role for role in columns.roles if counts[role]],
                format_func=lambda role: f"{role.capitalize()}: {counts[role]:,}",
                label_visibility="collapsed",
                key=f"columns-shown-{table}",
            )
            text = st.text_input(
                "Find a column",
                placeholder="Find a column",
                label_visibility="collapsed",
                key=f"columns-found-{table}",
                width=220,
            )
            if loaded.inputs.roles:
                st.button(
                    "Undo my changes",
                    type="tertiary",
                    on_click=session.choose,
                    args=["roles", None],
                )
        questions.ask_or_explain("roles")
        found = [
            column
            for column in columns.each
            if wanted in (None, column.role) and text.casefold() in column.heading.casefold()
        ]
        cards = st.container(gap="xxsmall")
        with st.container(horizontal=True, vertical_alignment="center"):
            pages = max(1, -(-len(found) // _PER_PAGE))
            page = (
                st.pagination(pages, key=f"columns-page-{table}-{wanted}-{text}-{pages}")
                if pages > 1
                else 1
            )
            if text and found[1:]:
                _change_all(loaded, found)
        with cards:
            shown = found[(page - 1) * _PER_PAGE :][:_PER_PAGE]
            # In a row of their own, headings that wrap leave the cells in line.
            tops = st.columns(_PER_PAGE, gap="xsmall", vertical_alignment="bottom")
            places = st.columns(_PER_PAGE, gap="xsmall")
            for top, place, column in zip(tops, places, shown, strict=False):
                colour = _COLOURS.get(column.role, "gray")
                top.markdown(f":{colour}[**{inert(shortened(column.heading))}**]")
                with place.container(border=True, height="stretch", gap="xsmall"):
                    _show_column(loaded, column)
            if not found:
                st.caption("No column has such a heading.")


def _show_column(loaded: DraftData, column: Column) -> None:
    st.text("\n".join(shortened(cell, 15) or "\N{NO-BREAK SPACE}" for cell in column.cells))
    roles = loaded.dataset.columns.roles
    # A new key after each change or refusal, so that the role shown is the one in force.
    key = f"role-{session.version()}-{id(session.problem())}-{column.heading}"
    st.radio(
        f"Role of {inert(column.heading)}",
        roles,
        roles.index(column.role),
        format_func=str.capitalize,
        label_visibility="collapsed",
        key=key,
        on_change=lambda: _change(loaded, {column.heading: st.session_state[key]}),
    )
    if column.reason:
        st.caption(inert(f"{column.reason[0].upper()}{column.reason[1:]}."))


def _change_all(loaded: DraftData, found: Sequence[Column]) -> None:
    st.caption(f"Make all {count_of(len(found), 'column')}:", width="content")
    for role in loaded.dataset.columns.roles:
        if role not in ONLY_ONE:
            roles = {column.heading: role for column in found}
            st.button(role.capitalize(), key=f"all-{role}", on_click=_change, args=[loaded, roles])


def _change(loaded: DraftData, roles: Mapping[str, Role]) -> None:
    session.choose("roles", with_roles(loaded.inputs.roles, roles))
