"""Choosing two groups of samples, and what their comparison found."""

from collections.abc import Callable
from functools import partial
from typing import Any, BinaryIO

import pandas as pd
import streamlit as st

from grnapp.errors import InputError
from grnapp.export.tables import write_table
from grnapp.inference.rerunning import cost_of_samples
from grnapp.plots.trust import regulators_figure
from grnapp.trust.chance import USUAL_LEVEL
from grnapp.trust.conditions import (
    SHARED,
    UNDECIDED,
    Comparison,
    claim,
    recipe_to_compare,
    usual_top,
)
from grnapp.trust.groups import USUAL_SPLITS, splits_of
from grnapp.ui.downloads import download_button
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.tables import show_table
from grnapp.ui.explorer.view import View
from grnapp.ui.text import inert
from grnapp.ui.trust import tasks
from grnapp.ui.widgets import number_field
from grnapp.wording import count_of, some_of

TASK = "Rewiring"
_FEW_SAMPLES = 20


def choose_groups(view: View, columns: dict[str, dict[str, int]], last: Comparison | None) -> None:
    def choose(label: str, options: list[str], lately: str | None, **more: Any) -> str:
        usual = lately if lately in options else options[0]
        return str(st.selectbox(label, options, **more, **view.bound(label, usual, options)))

    run, numbers = view.run, view.run.data.design.columns_with("replicate")
    headings = sorted(columns, key=lambda heading: (heading in numbers, len(columns[heading])))
    with st.container(horizontal=True, vertical_alignment="top"):
        column = choose("Column", headings, last.column if last else None)
        sizes, groups = columns[column], list[str]()
        for side, label in enumerate(("Compare", "with")):
            names = [name for name in sizes if name not in groups]
            labels = {name: f"{name} ({sizes[name]} samples)" for name in names}
            lately = last.groups[side] if last else None
            groups.append(choose(label, names, lately, format_func=labels.get))
        key = "edges-in-each"
        top = view.chosen(key, last.top if last else usual_top(len(run.data.targets)))
        number_field(
            "Edges in each network", top, partial(view.choose, key), key=key, least=1, step=100
        )
    try:
        splits = splits_of(run.data, column, (groups[0], groups[1]))[1]
    except InputError as error:
        st.info(inert(error))
        return
    size = splits.samples_each
    st.caption(
        f"Each network is inferred from {count_of(splits.units_each, splits.unit)}, since more in "
        f"one would find more edges. {USUAL_SPLITS} random splits show what chance does."
        + f" {claim(splits.unit)}".rstrip()
        + " With so few, only a very large change can show." * (size < _FEW_SAMPLES)
    )
    tasks.offer(
        run,
        TASK,
        "Compare the two networks",
        lambda analysis, monitor: analysis.compare(
            column, (groups[0], groups[1]), top=top, monitor=monitor
        ),
        runs=2 * (USUAL_SPLITS + 1) * cost_of_samples(size, run.data),
        kind="secondary" if last else "primary",
        recipe=recipe_to_compare,
    )


def show_comparison(view: View, found: Comparison) -> None:
    changed = found.changed_regulators
    groups = " with ".join(map(inert, found.groups))
    st.subheader(f"Comparing {groups}, by {inert(found.column)}", anchor=False)
    regulators = (
        f"**{count_of(len(changed), view.worded('regulator'))} changed more than chance: "
        f"{inert(some_of(changed, 8))}.**"
        if changed
        else view.worded("**No regulator changed more than chance.**")
    )
    (st.success if changed else st.info)(f"{regulators} {found}")

    edges = view.kept("condition-edges", found, found.edge_table)
    counts = edges["status"].value_counts()
    statuses = [*(f"only {group}" for group in found.groups), SHARED, UNDECIDED]
    left, right = st.columns([2, 3], gap="large")
    with left:
        st.markdown(view.worded("**The regulators that changed most**"))
        how = "the most changed come first. Only those with a star changed more than chance."
        show_figure(regulators_figure(found), how, name="changed-regulators")
    with right:
        st.markdown("**Edges**")
        status = st.segmented_control(
            "Edges",
            statuses,
            format_func=lambda each: (
                f"{inert(each[0].upper() + each[1:])} ({counts.get(each, 0):,})"
            ),
            required=True,
            label_visibility="collapsed",
            **view.bound("status", next(filter(counts.get, statuses), SHARED), statuses),
        )
        shown = edges[edges["status"] == status].drop(columns="status")
        shown = shown.rename(columns={f"rank_{name}": f"{name} rank" for name in found.groups})
        show_table(view, shown.drop(columns="chance") if status == SHARED else shown, rows=10)
        st.caption(
            "An undecided edge is in one network alone, but random splits move edges as far. "
            f"Of those named for one group, at most {USUAL_LEVEL:.0%} are expected to be chance."
        )
    with st.container(horizontal=True):
        for name, table in ("edges", found.edge_table), ("regulators", found.regulator_table):
            download_button(
                f"Table of {name}",
                partial(_write_csv, table),
                f"conditions_{name}.csv",
                key=f"download-conditions-{name}",
                icon=":material/download:",
            )


def _write_csv(table: Callable[[], pd.DataFrame], file: BinaryIO) -> None:
    write_table([table()], file, ".csv")
