"""The top of every explorer page: its title, the network's size, and the one cut-off."""

from base64 import b64encode
from pathlib import Path

import streamlit as st

from grnapp.analysis.rankings import MAIN
from grnapp.errors import InputError
from grnapp.network.cutoff import BY_SCORE, PER_GENE, UNEVEN, Cutoff, Kind
from grnapp.network.growth import Growth, equivalent, growth
from grnapp.plots.cutoff import HOW_TO_READ, growth_figure, plain_noun, sparkline
from grnapp.ranking.support import MOST_TARGETS
from grnapp.ui.explorer.changes import show_narrowing
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.explorer.view import View, current_view
from grnapp.ui.pending import end_page
from grnapp.ui.text import inert
from grnapp.ui.trust.notice import show_notice
from grnapp.ui.widgets import bound, number_field

STYLE = Path(__file__).with_name("explorer.css")
_KINDS: dict[Kind, str] = {
    "edges": "Number of edges",
    "supported": "Best supported",
    "score": "Score",
    "probability": "Probability",
    "density": "Density",
    "per-target": "Best per target",
    "per-regulator": "Best per regulator",
}
_VALUES: dict[Kind, str] = {
    "edges": "Edges to keep",
    "supported": "Edges to keep",
    "score": "Lowest score to keep",
    "probability": "Lowest probability to keep",
    "density": "Share of possible edges (%)",
    "per-target": "Regulators for each target",
    "per-regulator": "Targets for each regulator",
}
_ON_SUPPORT = (
    "**Best supported** keeps the edges whose probability your data raises most, and at most "
    f"{MOST_TARGETS} for each regulator. **Probability** gives whole regulons, and favours the "
    "regulators that are well studied."
)


def open_page(title: str) -> View:
    """Lay out the header and return the view, or end the page if there is nothing to explore."""
    st.html(STYLE)
    with st.container(horizontal=True, vertical_alignment="center", key="explorer-title"):
        st.title(title, anchor=False, width="stretch")
        sizes = st.container(horizontal=True, vertical_alignment="center", width="content")
    with st.container(gap="xsmall"):
        view = current_view(title)
        result, kind = view.result, view.network.cutoff.kind
        if not result.ranking.edge_count:
            _no_edges(view)
        curves = view.kept(("growth", kind), result, lambda: growth(result, kind))
        _controls(view, curves)
        show_notice(view)
        show_narrowing(view)
        if ties := view.network.ties:
            st.caption(f":orange[:material/info:] {ties}")
    with sizes:
        _sizes(view, curves)
    return view


def choose_compared(view: View) -> dict[str, str]:
    """Offer the other rankings. Returns the readable ones' keys by title, the explored first."""
    titles = view.rankings.titles
    if others := [key for key in titles if key != view.key]:
        chosen = [key for key in view.comparison().values() if key != view.key]
        st.multiselect(
            "Compare with",
            others,
            format_func=titles.__getitem__,
            placeholder="Other methods, runs and imported rankings",
            wrap=False,
            **bound("compared", chosen, lambda keys: view.choose("compared", [view.key, *keys])),
        )
    readable = {}
    for title, key in view.comparison().items():
        try:
            _ = view.rankings[key]
            readable[title] = key
        except InputError as error:
            st.warning(inert(f"{title} is left out. {error}"))
    return readable


def _no_edges(view: View) -> None:
    st.info(
        f"{inert(view.title)} found no evidence for any edge, so there is no network to show. "
        "More samples, or another method, may find some."
    )
    if view.key != MAIN:
        st.button("Back to the run's result", on_click=view.explore, args=[MAIN])
    st.page_link("pages/run.py", label="Run another method", icon=":material/play_circle:")
    end_page()


def _controls(view: View, curves: Growth) -> None:
    cutoff, titles = view.network.unfiltered.cutoff, view.rankings.titles
    kind = cutoff.kind
    unit, whole = 100 if kind == "density" else 1, kind in ("edges", *UNEVEN)

    def label_of(value: float) -> str:
        return f"{value:,.0f}" if whole else f"{value * unit:.12g}"

    def recut(new_kind: Kind) -> None:
        # Best per gene only comes near a size, so the size is carried past it.
        last, size = st.session_state.get("recut", (None, 0))
        size = size if last == cutoff and kind in PER_GENE else len(view.network.unfiltered)
        st.session_state["recut"] = equivalent(view.result, size, new_kind), size
        view.cut(st.session_state["recut"][0])

    steps = sorted({*curves.values.tolist(), float(cutoff.value)}, reverse=kind in BY_SCORE)
    labels = {label_of(step): step for step in steps}
    with st.container(horizontal=True, vertical_alignment="top", key="explorer-cutoff"):
        st.selectbox(
            "Ranking",
            list(titles),
            format_func=titles.__getitem__,
            width=210,
            **bound("explored", view.key, view.explore),
        )
        st.selectbox(
            "Cut by",
            [each for each in _KINDS if each in (kind, view.result.own_kind(each))],
            format_func=lambda each: view.worded(_KINDS[each]),
            width=175,
            help=_ON_SUPPORT if view.result.is_learned else None,
            **bound("cut-by", kind, recut),
        )
        if len(labels) > 1:
            st.select_slider(
                view.worded(_VALUES[kind]),
                list(labels),
                **bound(
                    f"slide-{kind}",
                    label_of(cutoff.value),
                    lambda label: view.cut(Cutoff(kind, labels[label])),
                ),
            )
        number_field(
            "Exactly" if len(labels) > 1 else view.worded(_VALUES[kind]),
            int(cutoff.value) if whole else float(label_of(cutoff.value)),
            lambda typed: view.cut(Cutoff(kind, typed / unit)),
            key=f"type-{kind}",
            least=0,
            most={"density": 100, "probability": 1}.get(kind),
            step=1 if whole else 0.01,
            format="%.12g",
            width=110 if len(labels) > 1 else 200,
        )
        if knowledge := view.result.knowledge:
            st.toggle(
                "Only new edges",
                help=f"At this cut-off: {knowledge.summary(view.network.unfiltered.edges)}.",
                **bound("only-new", view.rule.only_new, view.show_only_new),
            )


def _sizes(view: View, curves: Growth) -> None:
    network, tiles = view.network, []
    for name, count in network.counts.items():
        picture = b64encode(sparkline(curves, network, name).encode()).decode()
        noun = view.worded(plain_noun(name).removesuffix("s" * (count == 1)))
        tiles.append(
            f"<div><p><b>{count:,}</b> {noun}</p>"
            f'<img alt="" src="data:image/svg+xml;base64,{picture}"></div>'
        )
    st.html(f'<div class="explorer-sizes">{"".join(tiles)}</div>', width="content")
    enlarged = st.popover("Curves", type="tertiary", key="curves", on_change="rerun")
    if enlarged.open:
        with enlarged, st.container(width=620):
            show_figure(growth_figure(curves, network), HOW_TO_READ, name="size-by-cutoff")
