"""What preparation did, and the switches that undo each step."""

from functools import partial
from typing import Any

import streamlit as st

from grnapp.prepare.choices import Preparation
from grnapp.ui.data import session
from grnapp.ui.data.inputs import Loaded
from grnapp.ui.text import inert
from grnapp.ui.widgets import bound
from grnapp.wording import count_of

_SWITCHES = {
    "merge_duplicates": "Merge duplicate genes",
    "drop_empty_samples": "Drop empty samples",
    "fill_missing": "Fill missing values",
    "drop_barely_expressed": "Drop barely expressed genes",
    "normalise_depth": "Normalise for depth",
    "log_transform": "Take logarithms",
}
_SCALES = {
    "auto": "Tell from the values",
    "counts": "Raw counts",
    "linear": "Linear (TPM, intensities)",
    "logged": "Already logged or scaled",
}
_MOST_SAMPLE_CHOICES = 5000
_MOST_GROUPS = 200


def show_steps(loaded: Loaded) -> None:
    steps = (step for step in loaded.prepared.steps if step.kind != "list")
    st.markdown("\n".join(f"1. {inert(step)}" for step in steps))
    if dropped := loaded.prepared.dropped:
        label = f"{count_of(len(dropped), 'gene')} left out"
        with (listing := st.expander(label, key="dropped-genes", on_change="rerun")):
            if listing.open:
                st.dataframe({"Gene": list(dropped), "Why": list(dropped.values())}, height=240)


def choices(loaded: Loaded) -> None:
    chosen = loaded.inputs.preparation
    st.caption("A step is taken only where the data needs it. Your file is never changed.")
    for name, label in _SWITCHES.items():
        st.toggle(label, **_bound(chosen, name))
    st.selectbox(
        "The values are", _SCALES, format_func=_SCALES.__getitem__, **_bound(chosen, "scale")
    )
    st.number_input(
        "Keep only the most variable genes",
        min_value=2,
        value=None,
        step=500,
        placeholder="Keep all",
        **_bound(chosen, "most_variable"),
    )
    sheet = loaded.sample_sheet
    st.selectbox(
        "Centre by batch",
        [] if sheet is None else list(sheet.columns),
        index=None,
        placeholder="Needs a sample sheet" if sheet is None else "No centring",
        disabled=sheet is None,
        **_bound(chosen, "batch_column"),
    )
    _choose_samples(loaded)
    if chosen != Preparation():
        st.button("Back to the defaults", on_click=session.amend, args=["preparation", Preparation])


def _bound(chosen: Preparation, name: str) -> dict[str, Any]:
    """A widget shows the choice in force, also after a change that was refused."""
    arguments = bound(f"prepare-{name}", getattr(chosen, name), partial(session.choose, name))
    return {"help": Preparation.model_fields[name].description, **arguments}


def _choose_samples(loaded: Loaded) -> None:
    samples, sheet = loaded.dataset.samples, loaded.sample_sheet
    kept = set(loaded.inputs.preparation.samples or samples)

    def keep(names: set[str]) -> None:
        listed = tuple(sample for sample in samples if sample in names)
        if listed:
            session.choose("samples", None if len(listed) == len(samples) else listed)
        else:
            session.refuse("preparation", "That would leave out every sample.")

    if len(samples) <= _MOST_SAMPLE_CHOICES:
        left_out = [sample for sample in samples if sample not in kept]
        st.multiselect(
            "Leave out samples",
            samples,
            placeholder="Use all",
            **bound("left-out", left_out, lambda now: keep(set(samples) - set(now))),
        )
    if sheet is None:
        return
    groups = {
        f"{column}: {value or '(blank)'}": set(members)
        for column in sheet.columns
        if 1 < sheet[column].nunique() <= min(_MOST_GROUPS, len(samples) // 2)
        for value, members in sheet.groupby(column).groups.items()
    }
    absent = [label for label, members in groups.items() if members.isdisjoint(kept)]

    def regroup(now: list[str]) -> None:
        back = (groups[label] for label in absent if label not in now)
        keep(kept.union(*back).difference(*(groups[label] for label in now if label not in absent)))

    if groups:
        st.multiselect(
            "Leave out groups of samples",
            groups,
            placeholder="Use all",
            **bound("left-out-groups", absent, regroup),
        )
