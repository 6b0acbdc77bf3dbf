"""What the user has given, and the prepared data that follows from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grnapp.arrays import Floats
from grnapp.data.dataset import Dataset, GenesIn
from grnapp.data.gene_matching import GeneMatch, match_genes
from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.parallel import using_cores
from grnapp.prepare import overview
from grnapp.prepare.annotating import with_gene_names, with_sample_sheet
from grnapp.prepare.choices import Preparation
from grnapp.prepare.preparation import prepare
from grnapp.read.cells.files import FileSource, Upload, read_file
from grnapp.read.edges.known import read_known_edges
from grnapp.read.expression.reading import read_dataset
from grnapp.read.gene_lists import read_gene_list, read_gene_names
from grnapp.read.sample_sheet import read_sample_sheet
from grnapp.resources import downloads
from grnapp.resources.examples import Example
from grnapp.wording import some_of

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class NamedList:
    source: str
    names: tuple[str, ...]

    @classmethod
    def read(cls, source: FileSource) -> NamedList:
        file = read_file(source)
        return cls(file.name, read_gene_list(file))


@dataclass(frozen=True, eq=False)
class Inputs:
    table: Dataset
    regulators: NamedList | None = None
    targets: NamedList | None = None
    gene_names: Upload | None = None
    sample_sheet: Upload | None = None
    known_edges: KnownEdges | None = None
    preparation: Preparation = field(default_factory=Preparation)
    other_way: Inputs | None = None
    """How things stood before a flip, since lists and sheets fit only one way round."""

    def having(self, name: str, value: Any) -> Inputs:
        changed = replace(self, **{name: value})
        if name != "sample_sheet":
            return changed
        # The batches came from the old sheet.
        return changed.having(
            "preparation", self.preparation.model_copy(update={"batch_column": None})
        )

    def flipped(self) -> Inputs:
        other = self.other_way or Inputs(self.table.flipped())
        return replace(other, other_way=replace(self, other_way=None))


@dataclass(frozen=True, eq=False)
class Loaded:
    """Inputs that are known to fit together."""

    inputs: Inputs
    dataset: Dataset
    """The table, under the gene names that are shown."""
    sample_sheet: pd.DataFrame | None
    """For all samples, also those that preparation leaves out."""
    prepared: PreparedData

    @classmethod
    def of(cls, inputs: Inputs) -> Loaded:
        dataset = inputs.table
        if inputs.gene_names is not None:
            dataset = with_gene_names(dataset, read_gene_names(inputs.gene_names))
        if inputs.sample_sheet is not None:
            sheet = read_sample_sheet(inputs.sample_sheet, dataset.samples)
            dataset = with_sample_sheet(dataset, sheet)
        if inputs.known_edges is not None:
            _check_overlap(inputs.known_edges, dataset)
        with using_cores():
            prepared = prepare(
                dataset,
                inputs.preparation,
                regulators=inputs.regulators.names if inputs.regulators else None,
                targets=inputs.targets.names if inputs.targets else None,
            )
        return cls(inputs, dataset, dataset.sample_sheet, prepared)

    def match(self, names: tuple[str, ...]) -> GeneMatch:
        return match_genes(names, self.dataset.genes, self.dataset.aliases)

    @cached_property
    def quantiles_as_read(self) -> Floats:
        return overview.sample_quantiles(self.dataset.values)

    @cached_property
    def quantiles(self) -> Floats:
        return overview.sample_quantiles(self.prepared.values)

    @cached_property
    def components(self) -> overview.PrincipalComponents:
        return overview.principal_components(self.prepared.values)


def _check_overlap(known: KnownEdges, dataset: Dataset) -> None:
    if not match_genes(known.genes, dataset.genes, dataset.aliases).matched:
        raise InputError(
            f"None of the genes in {known.source} ({some_of(known.genes, 3)}) is among those of "
            f"{dataset.source} ({some_of(dataset.genes, 3)}). Both must use one kind of identifier."
        )


@dataclass(frozen=True)
class TableChoice:
    """An expression table, with the answers to the questions that it has raised so far."""

    source: Sequence[FileSource]
    genes_in: GenesIn | None = None
    sheet: str | None = None

    @property
    def name(self) -> str:
        first = self.source[0]
        return first.name if isinstance(first, Upload) else Path(first).name

    def __call__(self) -> Inputs:
        return Inputs(read_dataset(self.source, genes_in=self.genes_in, sheet=self.sheet))


def example_inputs(example: Example) -> Inputs:
    inputs = TableChoice([example.expression])()
    return replace(
        inputs,
        regulators=NamedList.read(example.regulators) if example.regulators else None,
        sample_sheet=read_file(example.sample_sheet) if example.sample_sheet else None,
        known_edges=read_known_edges(example.known_edges) if example.known_edges else None,
    )


def dream4_inputs(number: int) -> Inputs:
    network = downloads.DREAM4_NETWORKS[number]
    inputs = TableChoice([downloads.fetch(network.expression)], "columns")()
    return replace(inputs, known_edges=read_known_edges(downloads.fetch(network.known_edges)))
