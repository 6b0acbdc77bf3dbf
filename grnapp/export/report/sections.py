"""The report's sections. Another is a function here and a line in `SECTIONS`."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from grnapp.analysis.cutting import CutNetwork
from grnapp.export.report import findings, record
from grnapp.export.report.activity import activity_section, activity_summary
from grnapp.export.report.methods import methods_of
from grnapp.export.report.parts import Caution, Chart, Part, Picture, References, Text
from grnapp.network.growth import growth
from grnapp.plots.cutoff import growth_figure
from grnapp.plots.degrees import degree_figure
from grnapp.plots.gene_colours import colour_meaning
from grnapp.plots.network import left_out, network_drawing
from grnapp.plots.trust import chance_figure
from grnapp.ranking.provenance import has_learned


def _summary(network: CutNetwork) -> Iterator[Part]:
    yield from activity_summary(network)
    verdict = f"Verdict on the network: {network.verdict}"
    yield (Text if network.verdict.level == "supported" else Caution)(verdict)
    yield from map(Caution, network.cautions)


def _network(network: CutNetwork) -> Iterator[Part]:
    is_informed = has_learned(network.result.ranking.provenance)
    basis = "expression and known edges" if is_informed else "expression alone"
    yield Text(
        f"{network.description} Edges are hypotheses from {basis}: they show neither binding nor "
        "cause."
    )
    if len(network):
        caption = (
            f"The network. Colours mark {colour_meaning(network)}; larger genes have more edges. "
            f"{left_out(network)}"
        )
        yield Picture(network_drawing(network, network.final_layout), caption)
        yield Chart(
            growth_figure(growth(network.result, network.cutoff.kind), network),
            "The size of the network at other cut-offs. Where the separate parts become fewer, "
            "groups of genes are merging into one web.",
        )
        degrees = degree_figure({"Network": network.graph}, None, "out", log=True)
        yield Chart(
            degrees.update_layout(height=300, showlegend=False),
            "How many genes have each number of targets. A long tail means a few hubs.",
        )


def _checks(network: CutNetwork) -> Iterator[Part]:
    yield from map(Text, network.checks)
    if chance := network.findings.chance:
        yield Chart(
            chance_figure(chance, network),
            "The share of edges that chance alone would give at each cut-off, estimated from "
            "shuffled copies of the genes that were inferred together with the real ones.",
        )


def _methods(network: CutNetwork) -> Iterator[Part]:
    methods = methods_of(network)
    yield from map(Text, methods.paragraph.splitlines())
    yield References(methods.references)


SECTIONS: dict[str, Callable[[CutNetwork], Iterator[Part]]] = {
    "In short": _summary,
    "Active regulators": activity_section,
    "Network and cut-off": _network,
    "Hubs and best edges": findings.top_section,
    "Functions": findings.functions_section,
    "How far to trust it": _checks,
    "Known edges": findings.known_section,
    "Data": record.data_section,
    "Methods": _methods,
    "Settings": record.settings_section,
    "Sources": record.sources_section,
    "Repeating the run": record.repeating_section,
}
"""In order, by title. A section that yields nothing is left out."""
