"""The report: one HTML file that works offline and prints well."""

from __future__ import annotations

from typing import IO

from grnapp.analysis.cutting import CutNetwork
from grnapp.export.offline import write_page_with_charts
from grnapp.export.report.sections import SECTIONS
from grnapp.ranking.provenance import inferences


def report(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    data = network.result.data
    sections = {title: list(parts(network)) for title, parts in SECTIONS.items()}
    byline = ""
    if inferred := next(inferences(network.result.ranking.provenance), None):
        when = f" on {inferred.created.astimezone():%Y-%m-%d}" if inferred.created else ""
        byline = f"Inferred with grnapp {inferred.versions.get('grnapp', '')}{when}"
    counts = {data.worded(name): network.counts[name] for name in ("edges", "genes", "regulators")}
    write_page_with_charts(
        file,
        "report.html",
        title=network.title,
        byline=byline,
        headline=counts | {"cells" if data.design.are_cells else "samples": len(data.samples)},
        sections={title: parts for title, parts in sections.items() if parts},
    )
