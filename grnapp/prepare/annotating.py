"""Adding to a table what other files say about its genes and samples."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from grnapp.data.dataset import Dataset
from grnapp.data.gene_matching import loose_name
from grnapp.errors import InputError
from grnapp.read.noted import Noted
from grnapp.wording import count_of, some_of

if TYPE_CHECKING:
    import pandas as pd


def with_gene_names(dataset: Dataset, given: Mapping[str, str]) -> Dataset:
    """Show the name that is given for each id; the ids become aliases."""
    by_key = {loose_name(key): name for key, name in given.items()}
    known = {**dataset.aliases, **{gene: gene for gene in dataset.genes}}
    names = {
        gene: name
        for label, gene in known.items()
        if (name := given.get(label) or by_key.get(loose_name(label)))
    }
    # A table that shows the names already gains the ids, which a list may then use.
    present = set(dataset.genes)
    ids = {key: name for key, name in given.items() if name in present and key not in present}
    if len(ids) > len(names):
        note = f"Took {count_of(len(ids), 'other id')} from the table of gene names."
        return replace(dataset, aliases=ids | dict(dataset.aliases), notes=(*dataset.notes, note))
    if not names:
        raise InputError(
            f"None of the ids in the table of gene names ({some_of(given, 3)}) is among the genes "
            f"of {dataset.source} ({some_of(dataset.genes, 3)}). It may be for another species."
        )
    note = f"Took the names of {count_of(len(names), 'gene')} from the table of gene names."
    return replace(dataset.renamed(names), notes=(*dataset.notes, note))


def with_sample_sheet(dataset: Dataset, sheet: pd.DataFrame) -> Dataset:
    """The sheet's columns, a row for each sample, come before the file's own or replace them."""
    given = {column: tuple(sheet[column]) for column in sheet.columns}
    own = {column: values for column, values in dataset.annotations.items() if column not in given}
    return replace(dataset, annotations=given | own)


def with_remarks(dataset: Dataset, remarks: Sequence[Noted[Any]]) -> Dataset:
    """What reading the other files did goes on record with the table."""
    return replace(
        dataset,
        notes=(*dataset.notes, *(note for each in remarks for note in each.notes)),
        warnings=(*dataset.warnings, *(warning for each in remarks for warning in each.warnings)),
    )
