"""Regulators' activities: by group, by sample, and as one contrast's shortlist."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from grnapp.activities.activity import Activity
from grnapp.activities.answer import MOST_LEADERS, Answer, most_variable, passing
from grnapp.data.matrix import evenly_spaced
from grnapp.network.annotated import places
from grnapp.network.enrichment import USUAL_FDR
from grnapp.plots import style
from grnapp.plots.heat_map import heat_map
from grnapp.wording import shortened

if TYPE_CHECKING:
    import plotly.graph_objects as go

MOST_BARS = 15
_ROW, _MOST_CLICKABLE = 15, 40
_PASSES, _FAILS = (f"FDR {sign} {USUAL_FDR:.0%}" for sign in "\N{LESS-THAN OR EQUAL TO}>")
_UNSIGNED = "Signs unknown: an active repressor scores low"
_MARK = "\N{DAGGER}"
"""Not a star, which readers take for significance."""
_UNSEEN = "rgba(0,0,0,0)"
_NAMES = {"showgrid": False, "tickfont": {"size": 11}, "ticks": ""}

GROUPS_READING = (
    "orange is more active, and blue less, as a regulator's targets show. A dot "
    f"marks what passes a false discovery rate of {USUAL_FDR:.0%}. Rows are each column's best "
    "regulators, in the order in which they peak."
)
SAMPLES_READING = (
    "orange is more active than in the average sample, and blue less. Without signs, an active "
    "repressor is blue."
)
BARS_READING = "a longer bar is stronger evidence, from a regulator's targets and its own gene."


def group_heat_map(answer: Answer, title: str = "") -> go.Figure:
    """Regulators by shortlist. `title` says what the columns are."""
    leaders = answer.leaders
    labels = _labels([answer.labels[place] for place in leaders.places])
    names = _marked(leaders.regulators, answer)
    columns = {"tickvals": list(range(len(labels))), "ticktext": labels, "side": "top"}
    figure = style.new_figure(
        style.plain(title),
        "",
        height=max(_ROW * len(names), 120) + 110 + 4 * max(map(len, labels)),
        xaxis=_NAMES | columns | {"automargin": True, "autotickangles": [0, -90]},
        xaxis_range=[-0.5, len(labels) - 0.5],
        xaxis_title_standoff=8,  # Or it may cross labels that were turned upright.
        yaxis=_rows(names),
        legend={"y": -0.005, "yanchor": "top"},
        showlegend=True,
        margin={"t": 50, "b": 36},
    )
    # One outstanding regulator would leave all the others pale.
    limit = float(np.quantile(np.nanmax(np.abs(leaders.activity), axis=1), 0.8)) or 1
    figure.add_heatmap(
        z=leaders.activity,
        zmin=-limit,
        zmax=limit,
        colorscale=style.DIVERGING,
        colorbar={"title": {"text": "Activity", "side": "right"}, "thickness": 10},
        text=[[*map("{}<br>{}".format, labels, map(_rate, rates))] for rates in leaders.fdr],
        hovertemplate="%{y}: %{z:.2f}<br>%{text}<extra></extra>",
    )
    rows, marked = np.nonzero(leaders.fdr <= USUAL_FDR)
    dot = {"color": "#222", "size": 6, "line": {"color": "white", "width": 1}}
    figure.add_scatter(x=marked, y=rows, mode="markers", marker=dot, name=_PASSES, hoverinfo="skip")
    return _with_key(figure, leaders.regulators, answer)


def sample_leaders(activity: Activity, answer: Answer | None) -> list[str]:
    """The rows of `sample_heat_map`: the answer's best, or else those that vary most."""
    if answer is None:
        return most_variable(activity)[:MOST_LEADERS]
    if len(answer.tables) > 1:
        return answer.leaders.regulators
    return list(answer.tables[0][:MOST_BARS].sort_values("activity")["regulator"][::-1])


def sample_heat_map(activity: Activity, regulators: list[str], by: str | None) -> go.Figure:
    data, scores = (
        activity.data,
        activity.scores[:, places(regulators, activity.regulons.regulators)],
    )
    return heat_map(
        scores, regulators, data.design, data.samples, by=by, title="Activity", cluster=False
    )


def shortlist_bars(answer: Answer, place: int) -> go.Figure:
    table, shortlist = answer.tables[place][:MOST_BARS], answer.shortlists[place]
    noun = "Enrichment of targets" if shortlist.order == "most enriched" else "Activity"
    figure = style.new_figure(
        style.plain(f"{noun}: {shortened(shortlist.group, 70)}"),
        "",
        height=100 + 20 * max(len(table), 5),
        yaxis=_rows(_marked(list(table["regulator"]), answer)),
        xaxis={"zeroline": True, "zerolinecolor": style.GREY},
        barmode="overlay",
        showlegend=True,
    )
    is_tested, passes = table["fdr"].notna(), passing(table)
    kinds = {
        f"Up, {_PASSES}": (passes & (table["activity"] > 0), style.DIVERGING[-1]),
        f"Down, {_PASSES}": (passes & (table["activity"] <= 0), style.DIVERGING[0]),
        _FAILS: (is_tested & ~passes, "#B9BEC6"),
        "Not tested": (~is_tested, style.GREY),
    }
    for name, (is_kind, hue) in kinds.items():
        if len(rows := table[is_kind]):
            figure.add_bar(
                x=rows["activity"],
                y=rows.index,
                orientation="h",
                width=0.75,
                name=name.removeprefix("Up, " * (shortlist.order == "most enriched")),
                marker_color=hue,
                hovertext=list(map(_rate, rows["fdr"])),
                hovertemplate="%{y}: %{x:.2f}<br>%{hovertext}<extra></extra>",
            )
    return _with_key(figure, list(table["regulator"]), answer)


def clickable(figure: go.Figure) -> go.Figure:
    """Plotly reports no click on a heat map, so unseen points lie over its cells."""
    cells = figure.data[0]
    rows, count = np.shape(cells.z)
    middles = np.arange(count) if cells.x is None else cells.x[:-1] + np.diff(cells.x) / 2
    y, x = (
        each.ravel() for each in np.meshgrid(range(rows), evenly_spaced(count, _MOST_CLICKABLE))
    )
    figure.add_scatter(
        x=middles[x],
        y=y,
        mode="markers",
        marker={"color": _UNSEEN, "size": 4},
        showlegend=False,
        customdata=np.asarray(cells.z)[y, x],
        text=None if cells.text is None else np.asarray(cells.text)[y, x],
        hovertemplate=cells.hovertemplate.replace("%{z", "%{customdata"),
    )
    cells.update(hoverinfo="skip", hovertemplate=None, text=None)
    return figure.update_layout(hoverdistance=-1)


def _labels(names: list[str]) -> list[str]:
    return [style.plain(shortened(name, 28)) for name in names]


def _marked(names: list[str], answer: Answer) -> list[str]:
    """Where only some are unsigned, those get a mark."""
    marked = set() if answer.unsigned >= set(names) else answer.unsigned
    pairs = zip(_labels(names), names, strict=True)
    return [label + _MARK * (name in marked) for label, name in pairs]


def _with_key(figure: go.Figure, names: list[str], answer: Answer) -> go.Figure:
    """The legend, which goes into a saved figure, keeps a repressor from being misread."""
    if unsigned := answer.unsigned.intersection(names):
        key = f"{_MARK} " * (len(unsigned) < len(names)) + _UNSIGNED
        figure.add_scatter(x=[None], y=[None], name=key, mode="markers", marker_color=_UNSEEN)
    return figure


def _rows(names: list[str]) -> dict[str, object]:
    ticks = {"tickvals": list(range(len(names))), "ticktext": names}
    return _NAMES | ticks | {"range": [len(names) - 0.5, -0.5]}


def _rate(fdr: float) -> str:
    return "Not tested" if np.isnan(fdr) else f"FDR {fdr:.2g}"
