"""Figures that show whether the samples are comparable."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.plots import style
from grnapp.prepare.overview import PrincipalComponents
from grnapp.wording import shortened

if TYPE_CHECKING:
    import plotly.graph_objects as go

MOST_BOXES = 100
MOST_POINTS = 5000
_MOST_NAMES = 30
_MOST_GROUPS = 12
_HEIGHT = 360
_LONG_TAIL = 20
"""Where the largest value is this many times the upper quartile, boxes would be flat lines."""


def distribution_figure(quantiles: Floats, samples: Sequence[str], value_title: str) -> go.Figure:
    """A box for each sample, from its five `quantiles`; bands where boxes would be too thin."""
    shown = _spread(len(samples))
    if quantiles.min() >= 0 and quantiles[:, -1].max() > _LONG_TAIL * max(
        quantiles[:, -2].max(), 1
    ):
        quantiles, value_title = np.log2(quantiles + 1), f"{value_title}, drawn as log2(value + 1)"
    low, first, median, third, high = quantiles[shown].T
    places = shown + 1
    figure = style.new_figure("Sample", value_title, height=_HEIGHT, showlegend=False)
    if len(samples) <= MOST_BOXES:
        figure.add_box(
            x=places,
            lowerfence=low,
            q1=first,
            median=median,
            q3=third,
            upperfence=high,
            line={"color": style.BLUE, "width": 1},
            hoverinfo="skip",
        )
    else:
        for lower, upper, opacity in (low, high, 0.3), (first, third, 0.8):
            figure.add_scatter(
                x=np.r_[places, places[::-1]],
                y=np.r_[lower, upper[::-1]],
                mode="none",
                fill="toself",
                fillcolor=style.BLUE,
                opacity=opacity,
                hoverinfo="skip",
            )
    figure.add_scatter(
        x=places,
        y=median,
        mode="markers",
        marker={"color": style.ORANGE, "size": 5 if len(samples) <= MOST_BOXES else 3},
        text=[style.plain(samples[i]) for i in shown],
        hovertemplate="%{text}<br>median %{y:.3g}<extra></extra>",
    )
    if len(samples) <= _MOST_NAMES:
        names = [style.plain(shortened(name, 16)) for name in samples]
        figure.update_xaxes(tickvals=places, ticktext=names)
    return figure.update_layout(hovermode="x")


def pca_figure(
    components: PrincipalComponents, samples: Sequence[str], groups: Sequence[str] | None = None
) -> go.Figure:
    """The samples on the first two components, coloured by a sample-sheet column."""
    x_title, y_title = (
        f"Component {number} ({share:.0%} of variance)"
        for number, share in enumerate(components.explained, 1)
    )
    figure = style.new_figure(x_title, y_title, height=_HEIGHT, showlegend=groups is not None)
    shown = _spread(len(samples))

    def add(rows: Ints, name: str, **marker: object) -> None:
        labels = [
            f"{samples[i]} ({groups[i]})" if groups and groups[i] else samples[i] for i in rows
        ]
        figure.add_scatter(
            x=components.scores[rows, 0],
            y=components.scores[rows, 1],
            mode="markers",
            marker={"size": 8 if len(samples) <= 200 else 5, "opacity": 0.85, **marker},
            name=style.plain(shortened(name, 24)),
            text=[style.plain(label) for label in labels],
            hovertemplate="%{text}<extra></extra>",
        )

    if groups is None:
        add(shown, "", color=style.BLUE)
    elif (amounts := _amounts(groups)) is not None:
        known = ~np.isnan(amounts[shown])
        add(shown[~known], "", color=style.GREY, symbol="x")
        add(shown[known], "", color=amounts[shown[known]], colorscale="Viridis", showscale=True)
        figure.update_layout(showlegend=False)
    else:
        labels = np.array(groups, dtype=object)[shown]
        common = sorted(name for name, _ in Counter(filter(None, groups)).most_common(_MOST_GROUPS))
        if len(rest := shown[~np.isin(labels, common)]):
            add(rest, "other or blank", color=style.GREY, symbol="circle-open")
        for index, name in enumerate(common):
            add(shown[labels == name], name, color=style.colour(index), symbol=style.symbol(index))
    return figure


def _spread(count: int) -> Ints:
    """All samples, or evenly spaced ones where a browser would struggle."""
    return np.linspace(0, count - 1, min(count, MOST_POINTS)).round().astype(np.intp)


def _amounts(groups: Sequence[str]) -> Floats | None:
    """The column as numbers, if it holds a measurement rather than a few groups."""
    if len(set(groups)) <= _MOST_GROUPS:
        return None
    try:
        return np.array([float("nan" if cell in ("", "NA") else cell) for cell in groups])
    except ValueError:
        return None
