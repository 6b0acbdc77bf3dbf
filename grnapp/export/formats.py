"""Every format, and how a file's name picks one."""

from __future__ import annotations

import gzip
import re
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import PurePath
from typing import IO, TYPE_CHECKING, Literal, cast

from grnapp.engine.threads import serial_blas
from grnapp.errors import InputError
from grnapp.wording import shortened

if TYPE_CHECKING:
    from grnapp.analysis.cutting import CutNetwork
    from grnapp.analysis.rule import CutRule

_DELIMITED = (".csv", ".tsv", ".txt")
_BREAKS_LINES = r"[\x00\t\n\r]"
NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
# XlsxWriter cuts longer text, and takes text between these tags for markup of its own.
_NOT_A_CELL = r"(?s)\A.{32768}|\A<r>.*</r>\Z"


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    summary: str
    file_name: str
    """What its file is usually called."""
    endings: tuple[str, ...]
    writer: str
    """A module of this package and its function, which takes a network, a file and an ending."""
    most_edges: int | None = None
    unfit_names: str | None = None
    """Finds what the format cannot hold in a gene's name."""
    usual_rule: Literal["default", "recommended", "all"] = "default"
    """Where the ranking is cut if the user does not say."""

    def rule_for(self, asked: CutRule) -> CutRule:
        return replace(asked, kind=self.usual_rule) if asked.kind == "default" else asked

    def cautions_of(self, network: CutNetwork) -> list[str]:
        """To tell whoever writes the file. The data's own were told when it was loaded."""
        if self.name == "activity":
            return (
                list(found.answer.cautions) if (found := network.answered) and found.answer else []
            )
        cautions = [*network.doubts]
        if network.ties and self.name not in ("matrix", "known"):
            cautions.append(str(network.ties))
        if self.usual_rule == "all" and network.rule.kind != "all":
            cautions.append(f"{self.title} wants the whole ranking, and may find this too short.")
        return cautions

    def require_fit(self, edges: int, genes: Iterable[str]) -> None:
        if self.most_edges is not None and edges > self.most_edges:
            raise InputError(
                f"{self.title} holds at most {self.most_edges:,} edges, and this would be "
                f"{edges:,}. Keep fewer edges, or write a CSV file."
            )
        if self.unfit_names and (
            gene := next(filter(re.compile(self.unfit_names).search, genes), "")
        ):
            raise InputError(
                f"{self.title} cannot hold the gene name {shortened(gene)!r}. Rename that gene, "
                "or write a CSV file."
            )

    def suits(self, network: CutNetwork) -> bool:
        if self.name == "activity":
            return bool(network.activities.uses)
        return not self._lacks(network.result.knowledge, network.result.gene_sets)

    def require_inputs(self, known: object, gene_sets: object) -> None:
        if lacking := self._lacks(known, gene_sets):
            raise InputError(
                f"A table of {self.title.lower()} needs {lacking}, and none were given."
            )

    def _lacks(self, known: object, gene_sets: object) -> str:
        if self.name == "known" and known is None:
            return "known edges"
        return "gene sets" if self.name == "functions" and gene_sets is None else ""

    def require_fit_of(self, network: CutNetwork) -> None:
        self.require_inputs(network.result.knowledge, network.result.gene_sets)
        genes = network.result.genes[network.graph.nodes] if self.unfit_names else ()
        self.require_fit(len(network), genes)


# Of formats that share an ending, the first is the one that the ending picks.
_FORMATS = (
    Format("csv", "CSV", "Edges, best first, for R or Python.",
           "edges.csv", (".csv",), "edges.table"),
    Format("tsv", "TSV", "The same, with tabs.",
           "edges.tsv", (".tsv", ".txt"), "edges.table"),
    Format("xlsx", "Excel", "Edges and genes. No name turns into a date.",
           "network.xlsx", (".xlsx",), "workbook.xlsx", (1 << 20) - 1, _NOT_A_CELL),
    Format("nodes", "Gene table", "Each gene's role, degrees and module.",
           "nodes.csv", _DELIMITED, "tables.nodes"),
    Format("known", "Known edges", "Each known edge, and whether this data supports it.",
           "known_edges.csv", _DELIMITED, "tables.known"),
    Format("functions", "Functions", "What each regulon and module is enriched for.",
           "functions.csv", _DELIMITED, "tables.functions", usual_rule="recommended"),
    Format("activity", "Activity", "Which regulators are active, in which groups or samples.",
           "activity.csv", _DELIMITED, "activity.activity"),
    Format("matrix", "Score matrix", "Every score, whatever the cut-off.",
           "scores.csv", _DELIMITED, "tables.matrix"),
    Format("graphml", "GraphML", "For Cytoscape, Gephi, igraph and NetworkX.",
           "network.graphml", (".graphml",), "graphs.graphml", unfit_names=NOT_XML),
    Format("gexf", "GEXF", "For Gephi, with the layout and colours.",
           "network.gexf", (".gexf",), "graphs.gexf", unfit_names=NOT_XML),
    Format("cytoscape", "Cytoscape", "Cytoscape's JSON, with the layout.",
           "network.cyjs", (".cyjs", ".json"), "graphs.cytoscape"),
    Format("sif", "SIF", "Only regulator, interaction and target.",
           "network.sif", (".sif",), "tables.sif", unfit_names=_BREAKS_LINES),
    Format("gmt", "GMT", "Regulons as gene sets, for GSEA.",
           "regulons.gmt", (".gmt",), "tables.gmt", unfit_names=_BREAKS_LINES,
           usual_rule="recommended"),
    Format("pyscenic", "pySCENIC", "The whole ranking, to prune by motifs.",
           "pyscenic_adjacencies.tsv", (".tsv", ".csv"), "tables.pyscenic", usual_rule="all"),
    Format("decoupler", "decoupler", "The whole ranking, to estimate activities.",
           "decoupler_network.csv", _DELIMITED, "tables.decoupler", usual_rule="all"),
    Format("dream", "DREAM", "The challenges' submission format.",
           "dream.txt", (".txt", ".tsv"), "tables.dream", unfit_names=_BREAKS_LINES),
    Format("network", "Interactive network", "The interactive picture, as one offline file.",
           "network.html", (".html",), "offline.network", usual_rule="recommended"),
    Format("report", "Report", "Figures, settings and a methods paragraph, ready to print.",
           "report.html", (".html",), "report.report", usual_rule="recommended"),
    Format("everything", "Everything", "Every format in one zip, with the lists to repeat the run.",
           "everything.zip", (".zip",), "bundle.everything", usual_rule="recommended"),
)  # fmt: skip
FORMATS: Mapping[str, Format] = {each.name: each for each in _FORMATS}


@dataclass(frozen=True)
class Output:
    """A format, as one file's name has it."""

    format: Format
    ending: str
    gzipped: bool = False

    def write(self, network: CutNetwork, file: IO[bytes]) -> None:
        """Raises `InputError`, before the first byte, if the format cannot hold the network."""
        self.format.require_fit_of(network)
        module, function = self.format.writer.split(".")
        writer = getattr(import_module(f"grnapp.export.{module}"), function)
        with serial_blas(), self.opened(file) as stream:
            writer(network, stream, self.ending)

    def opened(self, file: IO[bytes]) -> AbstractContextManager[IO[bytes]]:
        # With no name and no time in its header, the same content gives the same bytes.
        packing = gzip.GzipFile("", "wb", 3, file, 0) if self.gzipped else None
        return cast(IO[bytes], packing) if packing else nullcontext(file)


def output_for(path: str | PurePath, format: str | None = None) -> Output:
    """What the ending picks, or the named format if the ending suits it."""
    name = PurePath(path).name
    gzipped = name.lower().endswith(".gz")
    ending = "".join(name.lower().removesuffix(".gz").rpartition(".")[1:])
    if format is not None and format.lower() not in FORMATS:
        raise InputError(f"Unknown format '{format}'. Choose from: {', '.join(FORMATS)}.")
    choices = FORMATS.values() if format is None else [FORMATS[format.lower()]]
    chosen = next((each for each in choices if ending in each.endings), None)
    if chosen is None:
        endings = ", ".join(dict.fromkeys(end for each in choices for end in each.endings))
        fault = "names no format" if format is None else f"does not suit the format '{format}'"
        raise InputError(f"The ending of '{name}' {fault}. Use one of: {endings}.")
    if gzipped and ending in (".xlsx", ".zip"):
        raise InputError(f"A {ending} file is compressed already. Leave out the .gz.")
    return Output(chosen, ending, gzipped)
