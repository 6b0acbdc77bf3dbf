"""The figure of a parameter study."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grnapp.plots.style import method_colour, method_line, new_figure, plain, symbol
from grnapp.trust.studies import MEASURES, varied

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


def study_figure(table: pd.DataFrame, measure: str) -> go.Figure:
    """The mean over seeds against the first parameter, with a line for each value of the second."""
    first, *second = varied(table)
    figure = new_figure(plain(first), MEASURES[measure], xaxis_type="category")
    # From zero, or a change in the third decimal would fill the figure and seem to matter.
    figure.update_yaxes(range=[0, 1.1 * table[measure].max()])
    lines = table.groupby(second[0], sort=False) if second else [("", table)]
    for index, (value, rows) in enumerate(lines):
        spread = rows.groupby(first, sort=False)[measure].agg(["mean", "min", "max"])
        figure.add_scatter(
            x=[plain(each) for each in spread.index],
            y=spread["mean"],
            error_y={
                "array": spread["max"] - spread["mean"],
                "arrayminus": spread["mean"] - spread["min"],
            },
            mode="lines+markers",
            name=plain(f"{second[0]} = {value}") if second else "",
            line=method_line(index) | {"width": 2},
            marker={"color": method_colour(index), "symbol": symbol(index), "size": 8},
        )
    return figure
