"""The measurements behind an edge or a module."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from grnapp.arrays import Ints
from grnapp.data.prepared import PreparedData
from grnapp.network.annotated import places
from grnapp.plots.style import DIVERGING, colour, new_figure, plain, symbol
from grnapp.wording import shortened

if TYPE_CHECKING:
    import plotly.graph_objects as go

MOST_POINTS = 3000
MOST_ROWS, MOST_COLUMNS = 40, 1000
_LEGEND_ROW = 22


def edge_figure(
    data: PreparedData, regulator: str, target: str, *, by: str | None = None, height: int = 380
) -> go.Figure:
    """At most `MOST_POINTS` samples, coloured `by` a column of the sample sheet."""
    samples = _spread(len(data.samples), MOST_POINTS)
    x, y = data.values[np.ix_(samples, places([regulator, target], data.genes))].T
    titles = [f"{plain(shortened(gene, 24))} expression" for gene in (regulator, target)]
    groups = np.full(len(samples), "")
    if by is not None:
        groups = np.array(data.design.columns[by])[samples]
    names = np.unique(groups)
    height += _LEGEND_ROW * max(0, (len(names) - 1) // 2)  # Or the legend squeezes the points.
    figure = new_figure(titles[0], titles[1], height=height, margin_t=40 if by else 6)
    for index, group in enumerate(names):
        own = groups == group
        figure.add_scatter(
            x=x[own],
            y=y[own],
            name=plain(group or "blank"),
            mode="markers",
            marker={
                "color": colour(index),
                "symbol": symbol(index),
                "size": 7 if len(samples) < 300 else 4.5,
                "opacity": 0.65,
            },
            text=[plain(data.samples[sample]) for sample in samples[own]],
            hovertemplate="%{text}<br>%{x:.3g}, %{y:.3g}<extra></extra>",
        )
    return figure


def heat_map(data: PreparedData, genes: Sequence[str]) -> go.Figure:
    """Z-scores of the first `MOST_ROWS` measured genes, in samples sorted by their common trend."""
    columns = places(genes, data.genes)
    columns = columns[columns >= 0][:MOST_ROWS]
    values = data.values[:, columns].astype(float)
    values = (values - values.mean(axis=0)) / values.std(axis=0)
    loadings = np.linalg.eigh(values.T @ values)[1][:, -1]
    loadings *= np.copysign(1, loadings.sum())
    samples = np.argsort(values @ loadings)[_spread(len(values), MOST_COLUMNS)]
    rows = np.argsort(loadings)

    def named(names: list[str], shown: bool) -> dict[str, object]:
        ticks = {"tickvals": list(range(len(names))), "ticktext": [plain(name) for name in names]}
        return ticks | {"showticklabels": shown, "showgrid": False, "tickfont": {"size": 11}}

    figure = new_figure(
        "Samples, sorted by these genes' common trend",
        "Gene",
        height=max(300, 70 + 13 * len(rows)),
        xaxis=named(
            [shortened(data.samples[sample], 24) for sample in samples], len(samples) <= 30
        ),
        yaxis=named([shortened(data.genes[column], 24) for column in columns[rows]], True),
        margin_t=6,
    )
    return figure.add_heatmap(
        z=values[np.ix_(samples, rows)].T.astype(np.float32),
        zmin=-3,
        zmax=3,
        colorscale=DIVERGING,
        colorbar={"title": {"text": "z-score"}, "thickness": 12},
        hovertemplate="%{y} in %{x}: %{z:.2f}<extra></extra>",
    )


def _spread(count: int, most: int) -> Ints:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
