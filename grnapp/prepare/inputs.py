"""Everything that the user chooses before a run.

A field of `Inputs` is at once an option of the commands, an argument of `grnapp.load`, and a part
of the app's draft, the saved run, its fingerprint and the command that repeats it. `grnapp --help`
reads this file, so it imports nothing heavy.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    import pandas as pd

    from grnapp.data.dataset import GenesIn
    from grnapp.data.known_edges import KnownEdges, RegulatorsIn
    from grnapp.prepare.choices import Preparation
    from grnapp.read.cells.files import FileSource
    from grnapp.read.edges.table import EdgeSource
    from grnapp.read.expression.reading import Source
    from grnapp.read.gene_sets import SetSource

GeneList: TypeAlias = "FileSource | Iterable[str]"


@dataclass(frozen=True)
class Declaration:
    label: str
    """What the app calls it."""
    help: str
    takes: Any = Path
    """Its type on the command line."""
    reads: str | None = None
    """The input that it tells how to read. Those for `source` are passed to `read_dataset`."""
    metavar: str | None = None


def _declared(label: str, help: str, takes: Any = Path, **more: str) -> Any:
    return field(default=None, metadata={"declared": Declaration(label, help, takes, **more)})


@dataclass(frozen=True)
class Inputs:
    """Choices, never their outcome. None is a choice that was not made."""

    source: Source
    _: KW_ONLY
    genes_in: GenesIn | None = _declared(
        "Swap genes and samples",
        "Where the genes are, if the file does not show it.",
        Literal["rows", "columns"],
        reads="source",
    )
    sheet: str | None = _declared(
        "Sheet", "The sheet of a workbook, or the object in an R file.", str, reads="source"
    )
    layer: str | None = _declared(
        "Layer",
        "The matrix of an h5ad, loom or R object. Default: the one with counts.",
        str,
        reads="source",
    )
    roles: Mapping[str, str] | Sequence[str] | None = _declared(
        "Column roles",
        "A column's role: gene-name, sample-name, sample, gene, values, annotation, sample-sheet "
        "or left-out. * stands for any text, and a later choice wins.",
        list[str],
        reads="source",
    )
    organism: str | os.PathLike[str] | None = _declared(
        "Organism",
        "Take names, regulators, the prior and gene sets from an installed pack, or a pack's "
        "folder. A file given beside it wins.",
        str,
    )
    without: Sequence[str] | None = _declared(
        "Parts of the pack",
        "A part of the pack to leave out: names, regulators, prior or gene_sets.",
        list[str],
        reads="organism",
        metavar="PART",
    )
    regulators: GeneList | None = _declared(
        "Regulators", "The genes that may regulate. Default: all."
    )
    targets: GeneList | None = _declared(
        "Target genes", "The genes to find regulators of. Default: all."
    )
    gene_names: FileSource | Mapping[str, str] | None = _declared(
        "Gene names", "A table of ids and the names to show."
    )
    sample_sheet: FileSource | pd.DataFrame | None = _declared(
        "Sample sheet", "A table that describes the samples."
    )
    pair_by_order: bool | None = _declared(
        "Pair by order",
        "Pair the sample sheet's rows with the samples by their order, not by name.",
        bool,
        reads="sample_sheet",
    )
    design: Mapping[str, str] | Sequence[str] | None = _declared(
        "Design",
        "A sample-sheet column's part in the design, as in mouse=subject: condition, dose, time, "
        "series, subject, batch, study, replicate, copy, pseudotime, perturbed, deleted, "
        "overexpressed or none.",
        list[str],
    )
    known: KnownEdges | EdgeSource | None = _declared(
        "Known edges",
        "Known edges, to score and cut by. Alone, they never shape the ranking.",
    )
    prior: KnownEdges | EdgeSource | None = _declared(
        "Edges to learn from", "Known edges to learn from. Every edge then has a probability."
    )
    learn: bool | None = _declared(
        "Learn from them", "Take the --known edges as the --prior too.", bool, reads="known"
    )
    regulators_in: RegulatorsIn | None = _declared(
        "Regulators of a matrix are in",
        "Where the regulators are in a matrix of known edges, if it does not show it.",
        Literal["rows", "columns"],
        reads="known",
    )
    gene_sets: SetSource | None = _declared(
        "Gene sets", "Functions or pathways, as a GMT file, to name regulons and modules by."
    )
    preparation: Preparation | None = None

    def __post_init__(self) -> None:
        for name, declared in DECLARED.items():
            # Pairs are kept as the command gives them, since their order matters.
            if declared.takes == list[str] and isinstance(pairs := getattr(self, name), Mapping):
                object.__setattr__(self, name, [f"{key}={role}" for key, role in pairs.items()])

    @property
    def sources(self) -> Sequence[object]:
        """The expression files, or the one table from Python."""
        is_several = isinstance(self.source, Sequence) and not isinstance(self.source, str)
        return self.source if is_several else [self.source]  # type: ignore[return-value]

    @property
    def paths(self) -> list[Path]:
        """The files that are read, which no output may replace."""
        others = (getattr(self, name) for name, each in DECLARED.items() if each.takes is Path)
        given = (*self.sources, *others, self.organism)
        return [Path(each).expanduser() for each in given if isinstance(each, str | os.PathLike)]

    @property
    def choices(self) -> dict[str, Any]:
        """All that was chosen besides the source, with the changed fields of `preparation`."""
        made = {name: value for name in DECLARED if (value := getattr(self, name)) is not None}
        return made | (self.preparation.changes if self.preparation else {})

    def how_to_read(self, name: str) -> dict[str, Any]:
        """The choices that were made on how to read one input."""
        return {
            k: v for k, v in self.choices.items() if k in DECLARED and DECLARED[k].reads == name
        }

    def choosing(self, **choices: Any) -> Inputs:
        """With other `choices`; None undoes one. A new file is not read like the one before."""
        from grnapp.prepare.choices import Preparation

        own: dict[str, Any] = {key: None for key, each in DECLARED.items() if each.reads in choices}
        if {"genes_in", "sheet"} & choices.keys():
            own["roles"] = None  # They were about other columns.
        own |= {key: choices.pop(key) for key in ("source", *DECLARED) if key in choices}
        preparation = (self.preparation or Preparation()).changed(choices)
        return replace(self, **own, preparation=preparation if preparation.changes else None)


DECLARED: Mapping[str, Declaration] = {
    each.name: each.metadata["declared"] for each in fields(Inputs) if each.metadata
}


def option_of(name: str) -> str:
    """How the command spells an argument, or a choice of preparation."""
    if name not in DECLARED:
        from grnapp.prepare.choices import Preparation

        if name in Preparation.model_fields:
            return f"--prepare {name}=VALUE"
    return f"--{name.replace('_', '-')}"


def label_of(name: str) -> str:
    """What the app calls an input, or a choice of preparation."""
    from grnapp.prepare.choices import Preparation

    return DECLARED[name].label if name in DECLARED else str(Preparation.model_fields[name].title)
