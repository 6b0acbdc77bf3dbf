"""Reading and preparation in one call."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from grnapp.data.dataset import Dataset, GenesIn
from grnapp.data.gene_matching import loose_name
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.prepare.preparation import Preparation, prepare
from grnapp.read.cells.files import FileSource, Upload
from grnapp.read.expression.reading import Source, read_dataset
from grnapp.read.gene_lists import read_gene_list, read_gene_names
from grnapp.read.sample_sheet import read_sample_sheet
from grnapp.wording import count_of, some_of

if TYPE_CHECKING:
    import pandas as pd

GeneList: TypeAlias = FileSource | Iterable[str]


def load(
    source: Source,
    *,
    regulators: GeneList | None = None,
    targets: GeneList | None = None,
    genes_in: GenesIn | None = None,
    sheet: str | None = None,
    sample_sheet: FileSource | pd.DataFrame | None = None,
    gene_names: FileSource | Mapping[str, str] | None = None,
    preparation: Preparation | None = None,
) -> PreparedData:
    """`gene_names` gives a name to show for each id; the lists may then use either."""
    regulator_names, target_names = _names(regulators), _names(targets)
    dataset = read_dataset(source, genes_in=genes_in, sheet=sheet, regulators=regulator_names)
    if gene_names is not None:
        dataset = with_gene_names(dataset, gene_names)
    if sample_sheet is not None:
        sample_sheet = read_sample_sheet(sample_sheet, dataset.samples)
    return prepare(
        dataset,
        preparation,
        regulators=regulator_names,
        targets=target_names,
        sample_sheet=sample_sheet,
    )


def with_gene_names(dataset: Dataset, source: FileSource | Mapping[str, str]) -> Dataset:
    """Show names from a two-column table of ids and names; the ids become aliases."""
    given = source if isinstance(source, Mapping) else read_gene_names(source)
    by_key = {loose_name(key): name for key, name in given.items()}
    known = {**dataset.aliases, **{gene: gene for gene in dataset.genes}}
    names = {
        gene: name
        for label, gene in known.items()
        if (name := given.get(label) or by_key.get(loose_name(label)))
    }
    if not names:
        raise InputError(
            f"None of the ids in the table of gene names ({some_of(given, 3)}) is among the genes "
            f"of {dataset.source} ({some_of(dataset.genes, 3)}). Put the ids in its first column."
        )
    note = f"Took the names of {count_of(len(names), 'gene')} from the table of gene names."
    options = {**dataset.options, "gene_names": True}
    return replace(dataset.renamed(names), notes=(*dataset.notes, note), options=options)


def _names(genes: GeneList | None) -> tuple[str, ...] | None:
    if isinstance(genes, str | os.PathLike | Upload):
        return read_gene_list(genes)
    return None if genes is None else tuple(map(str, genes))
