"""The size of the network against the cut-off."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from grnapp.network.cutoff import BY_SCORE
from grnapp.network.growth import Growth
from grnapp.network.network import Network
from grnapp.plots.style import BLUE, GREY, VERMILION, method_line, new_figure

if TYPE_CHECKING:
    import plotly.graph_objects as go

HOW_TO_READ = (
    "the network grows from left to right, and the upright line is your cut-off. Separate parts "
    "are groups of genes with no edge between them; where they fall, the groups merge into one web."
)
_AXES = {
    "edges": "Cut-off: number of edges",
    "supported": "Cut-off: number of best supported edges",
    "score": "Cut-off: lowest score",
    "probability": "Cut-off: lowest probability",
    "density": "Cut-off: density (% of possible edges)",
    "per-target": "Cut-off: regulators for each target",
    "per-regulator": "Cut-off: targets for each regulator",
}


def plain_noun(name: str) -> str:
    """For one of a network's counts."""
    return "separate parts" if name == "components" else name


def growth_figure(growth: Growth, network: Network) -> go.Figure:
    worded = network.result.data.worded
    unit = 100 if growth.kind == "density" else 1
    axis = {"autorange": "reversed"} if growth.kind in BY_SCORE else {"type": "log", "dtick": 1}
    figure = new_figure(
        worded(_AXES[growth.kind]),
        "Count",
        height=340,
        xaxis=axis,
        yaxis={"type": "log", "dtick": 1},
    )
    for index, (name, counts) in enumerate(growth.counts.items()):
        line = method_line(index) | {"width": 2}
        figure.add_scatter(
            x=growth.values * unit,
            y=counts,
            name=worded(plain_noun(name).capitalize()),
            line=line,
            mode="lines",
        )
    here, top = (
        network.cutoff.value * unit,
        max(growth.counts["genes"][-1], growth.counts["edges"][-1]),
    )
    figure.add_scatter(
        x=[here, here], y=[1, top], name="Your cut-off", mode="lines", line={"color": GREY}
    )
    return figure


def sparkline(growth: Growth, network: Network, name: str) -> str:
    """One count's curve as a small SVG, with a dot at the network's cut-off."""
    counts = growth.counts[name]
    x = np.linspace(4, 56, len(counts))
    y = 26 - 22 * counts / max(counts.max(), 1)
    if name == "edges":
        y = 26 - 22 * np.log1p(counts) / np.log1p(max(counts.max(), 1))
    here = np.interp(len(network.unfiltered), growth.counts["edges"], x)
    points = " ".join(f"{a:.1f},{b:.1f}" for a, b in zip(x, y, strict=True))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 30">'
        f'<polygon points="4,27 {points} {x[-1]},27" fill="{BLUE}" opacity="0.15"/>'
        f'<polyline points="{points}" fill="none" stroke="{BLUE}" stroke-width="1.5"/>'
        f'<circle cx="{here:.1f}" cy="{np.interp(here, x, y):.1f}" r="3" fill="{VERMILION}"/></svg>'
    )
