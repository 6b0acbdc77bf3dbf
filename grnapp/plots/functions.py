"""The terms that a group of genes is enriched for."""

from __future__ import annotations

from textwrap import wrap
from typing import TYPE_CHECKING

import numpy as np

from grnapp.plots.style import SEQUENTIAL, new_figure, plain
from grnapp.wording import shortened

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

MOST_TERMS = 10
HOW_TO_READ = (
    "further right is surer, and darker is more enriched. A dot's area and number are the genes "
    "that it shares with the term."
)


def dot_plot(table: pd.DataFrame) -> go.Figure:
    """The first `MOST_TERMS` rows of a table from `Terms.table`, which must have one."""
    shown = table.head(MOST_TERMS)
    sureness, shared = -np.log10(shown["fdr"].to_numpy()), shown["shared"].to_numpy()
    rows = list(range(len(shown)))
    terms = list(map(_wrapped, shown["term"]))
    row_height = 22 + 13 * max(term.count("<br>") for term in terms)
    figure = new_figure(
        "\N{MINUS SIGN}log<sub>10</sub> FDR",
        "",
        height=max(200, 80 + row_height * len(shown)),
        xaxis_range=[0, 1.35 * sureness.max()],
        yaxis={"tickvals": rows, "ticktext": terms},
        yaxis_range=[len(shown) - 0.4, -0.6],
        margin_t=6,
        showlegend=False,
    )
    return figure.add_scatter(
        x=sureness,
        y=rows,
        mode="markers+text",
        text=list(map(str, shared)),
        cliponaxis=False,
        textposition="middle right",
        marker={
            "size": np.maximum(22 * np.sqrt(shared / shared.max()), 5),
            "opacity": 1,
            "color": shown["fold"].to_numpy(),
            "cmin": 1,
            "cmax": shown["fold"].max(),
            "colorscale": SEQUENTIAL[1:],
            "colorbar": {"title": {"text": "Fold enrichment", "side": "right"}, "thickness": 10},
        },
        hovertext=[plain(shortened(genes, 80)) for genes in shown["genes"]],
        hovertemplate="%{hovertext}<extra></extra>",
    )


def _wrapped(term: str) -> str:
    """MSigDB joins its words with underscores."""
    lines = wrap(term.replace("_", " "), 36, max_lines=6, placeholder="\N{HORIZONTAL ELLIPSIS}")
    return "<br>".join(map(plain, lines))
