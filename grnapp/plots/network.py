"""The picture of a network: pyvis's nodes and edges, and the viewer that shows them.

A page runs `viewer_script()` once, styles itself with `viewer_style()`, and then calls
`grnappViewer(element).show(drawing)`. Names reach the viewer only inside the drawing, as data.
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from grnapp.network.layout.arranging import Layout, node_radii
from grnapp.network.network import DRAWING_LIMIT, Network
from grnapp.network.signs import SIGNS
from grnapp.plots.style import GREY, KNOWN, VERMILION, colour

_ENDS = {"activation": "arrow", "repression": "bar", "unclear": "circle"}
_SCRIPTS = ("labels.js", "picture.js", "viewer.js")


def network_drawing(
    network: Network, layout: Layout | None = None, *, mark_known: bool = True
) -> dict[str, Any]:
    """The best `DRAWING_LIMIT` edges and their genes, as JSON values."""
    # pyvis's own Network searches all its nodes for each addition, which would slow the slider.
    from pyvis.edge import Edge
    from pyvis.node import Node

    result, layout = network.result, layout or network.layout()
    edges, graph = network.edges[:DRAWING_LIMIT], network.graph[:DRAWING_LIMIT]
    whole, genes = (network if network.whole is None else network.whole).graph, graph.nodes
    out, into = whole.degrees("out")[genes], whole.degrees("in")[genes]
    radii = node_radii(graph.degrees("undirected")[genes]).round(1)

    nodes, links = [], []
    for gene, targets, regulators, radius in zip(
        genes.tolist(), out.tolist(), into.tolist(), radii.tolist(), strict=True
    ):
        (x, y), hue = layout.points[gene].round(1).tolist(), layout.hues[gene]
        node = Node(
            gene,
            label="",  # The viewer writes names itself, at one size and without collisions.
            name=result.genes[gene],
            shape="diamond" if targets else "dot",
            color=colour(hue) if hue >= 0 else GREY,
            size=radius + 3 * bool(targets),
            x=x,
            y=y,
            targets=targets,
            regulators=regulators,
            module=int(network.modules[gene]),
        )
        nodes.append(node.options)

    signs = result.signs(edges)
    known = result.is_known(edges) & mark_known
    stability = result.columns.get("stability")
    percents = np.nan_to_num(100 * stability(edges), nan=-1) if stability else [-1] * len(edges)
    columns = np.column_stack([graph.sources, graph.targets, signs, known, np.round(percents)])
    columns = columns.astype(int)
    for (source, target, code, is_known, stable), rank in zip(
        columns.tolist(), result.ranking.ranks_of(edges).tolist(), strict=True
    ):
        sign = SIGNS[code + 1]
        link = Edge(
            source,
            target,
            id=f"{source}-{target}",
            arrows={"to": {"enabled": True, "type": _ENDS[sign], "scaleFactor": 0.55}},
            color=KNOWN if is_known else VERMILION if sign == "repression" else GREY,
            width=(3 if is_known else 1.6) * (1 if stable < 0 else 0.25 + stable / 90),
            dashes=sign == "unclear",
            sign=sign,
            known=bool(is_known),
            rank=rank,
            **({"stable": stable} if stable >= 0 else {}),
        )
        links.append(link.options)
    return {
        "nodes": nodes,
        "edges": links,
        "colours": {"plain": GREY, "repression": VERMILION, "known": KNOWN},
        "marksKnown": mark_known and result.known is not None,
        "leftOut": left_out(network),
    }


def left_out(network: Network) -> str:
    """What the picture lacks, or nothing if it is complete."""
    if len(network) <= DRAWING_LIMIT:
        return ""
    genes = len(network.graph.nodes) - len(network.graph[:DRAWING_LIMIT].nodes)
    return (
        f"Drawn: the best {DRAWING_LIMIT:,} of {len(network):,} edges. "
        f"Left out: {len(network) - DRAWING_LIMIT:,} edges and {genes:,} genes. "
        "Tables and exports hold them all."
    )


@cache
def viewer_script() -> str:
    """pyvis's copy of vis-network, then our viewer. It makes no request."""
    library = files("pyvis").joinpath("lib/vis-9.1.2/vis-network.min.js").read_text("utf-8")
    own = "\n".join(_asset(name) for name in _SCRIPTS)
    return f"{library.partition('//# sourceMappingURL')[0]}\n;(() => {{\n{own}\n}})();\n"


@cache
def viewer_style() -> str:
    return _asset("viewer.css")


def _asset(name: str) -> str:
    return files("grnapp.plots").joinpath("viewer", name).read_text("utf-8")
