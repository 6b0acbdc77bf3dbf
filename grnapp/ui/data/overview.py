"""The loaded data at a glance: its shape, its warnings and its samples."""

import streamlit as st

from grnapp.plots import samples as plots
from grnapp.ui.data import session
from grnapp.ui.data.inputs import Loaded
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.text import inert, shape_of
from grnapp.wording import count_of, some_of


def show_shape(loaded: Loaded) -> None:
    dataset, prepared = loaded.dataset, loaded.prepared
    st.subheader(shape_of(len(dataset.genes), len(dataset.samples)), anchor=False)
    lines = [
        f"**File:** {inert(dataset.source)}",
        f"**Genes:** {inert(some_of(dataset.genes, 5))}",
        f"**Samples:** {inert(some_of(dataset.samples, 3))}",
    ]
    if prepared.values.shape != dataset.values.shape:
        shape = shape_of(len(prepared.genes), len(prepared.samples))
        lines.append(f"**After preparation:** {shape}")
    st.markdown("  \n".join(lines))


def flip_button(loaded: Loaded) -> None:
    st.button(
        "Swap genes and samples",
        icon=":material/swap_horiz:",
        width="stretch",
        on_click=session.request,
        args=["flip", loaded.inputs.flipped],
    )


def show_warnings(loaded: Loaded) -> None:
    for warning in loaded.prepared.warnings:
        st.warning(inert(warning), icon=":material/warning:")


def show_distributions(loaded: Loaded) -> None:
    stage = st.segmented_control(
        "Values", ["Prepared", "As read"], default="Prepared", required=True
    )
    if stage == "Prepared":
        figure = plots.distribution_figure(
            loaded.quantiles, loaded.prepared.samples, "Prepared value"
        )
    else:
        quantiles, samples = loaded.quantiles_as_read, loaded.dataset.samples
        figure = plots.distribution_figure(quantiles, samples, "As read")
    reading = "each sample's range, middle half and median. Prepared samples should look alike."
    show_figure(figure, reading + _thinning(loaded), name="sample-distributions")


def show_components(loaded: Loaded) -> None:
    sheet = loaded.prepared.sample_sheet
    columns = [] if sheet is None else list(sheet.columns)
    # Start from a column that forms a few groups, not from one that names every sample.
    telling = (
        i for i, name in enumerate(columns) if sheet is not None and 1 < sheet[name].nunique() <= 12
    )
    column = st.selectbox(
        "Colour by",
        columns,
        index=next(telling, None),
        placeholder="Choose a column" if columns else "Add a sample sheet to colour the samples",
        disabled=not columns,
    )
    groups = None if sheet is None or column is None else list(sheet[column])
    figure = plots.pca_figure(loaded.components, loaded.prepared.samples, groups)
    reading = "similar samples lie close together. Look for outliers, and for groups by batch."
    show_figure(figure, reading + _thinning(loaded), name="sample-pca")


def _thinning(loaded: Loaded) -> str:
    is_thinned = len(loaded.prepared.samples) > plots.MOST_POINTS
    return f" {count_of(plots.MOST_POINTS, 'evenly spaced sample')} are drawn." * is_thinned
