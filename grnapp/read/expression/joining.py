"""Samples that come apart: in files of their own (HTSeq, STAR, salmon) or in a long table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from grnapp.arrays import Floats
from grnapp.data import limits
from grnapp.data.dataset import dense
from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.expression.table import Table
from grnapp.wording import count_of, some_of

_COUNT_HEADINGS = ("numreads", "estcounts", "expectedcount", "unstranded")


def sample_names(file_names: Sequence[str]) -> list[str]:
    """File names without the endings that they all share."""
    endings = (file_names[0][dot:] for dot, mark in enumerate(file_names[0]) if mark == ".")
    ending = next((end for end in endings if all(name.endswith(end) for name in file_names)), "")
    return labels.made_unique([name.removesuffix(ending) for name in file_names])


def join_samples(tables: Mapping[str, Table], name: str) -> Table:
    """One column for each table. A gene that a table lacks is missing there."""
    first = next(iter(tables.values()))
    rows: dict[str, int] = {}
    places = [
        [rows.setdefault(gene, len(rows)) for gene in labels.made_unique(table.row_names)]
        for table in tables.values()
    ]
    limits.check_dense_size(name, len(rows) * len(tables))
    values = np.full((len(rows), len(tables)), np.nan, dtype=np.float32)
    row_labels = {key: [""] * len(rows) for key in first.row_labels}
    for sample, (table, place) in enumerate(zip(tables.values(), places, strict=True)):
        column = _sample_column(table)
        if 2 * len(place) < len(rows):
            raise InputError(
                f"{table.name} lists only {len(place):,} of the {len(rows):,} genes in these "
                "files. Choose files that were counted against the same annotation."
            )
        values[place, sample] = column
        for key, names in zip(row_labels, table.row_labels.values(), strict=False):
            for row, text in zip(place, names, strict=True):
                row_labels[key][row] = text
    notes = [f"Joined {count_of(len(tables), 'sample')} by gene name."]
    return Table(name, values, list(tables), row_labels, genes_in="rows", notes=notes)


def is_one_sample(table: Table) -> bool:
    """Whether a table's several columns are all measures of a single sample."""
    keys = map(labels.heading_key, table.header or ())
    return _is_from_star(table) or any(key in _COUNT_HEADINGS for key in keys)


def widened(table: Table) -> Table:
    """A long table, with a row for each gene in each sample, as genes x samples."""
    columns = table.row_labels
    gene, sample = (
        next((key for key in columns if labels.is_heading(key, kind)), None)
        for kind in (labels.GENE_HEADING, labels.SAMPLE_HEADING)
    )
    if table.values.shape[1] != 1 or gene is None or sample is None:
        return table
    genes: dict[str, int] = {}
    samples: dict[str, int] = {}
    rows = [genes.setdefault(name, len(genes)) for name in columns[gene]]
    places = [samples.setdefault(name, len(samples)) for name in columns[sample]]
    if len(set(zip(rows, places, strict=True))) < len(rows):
        raise InputError(
            f"{table.name} has several rows for the same {gene} and {sample}. "
            "Give each replicate a sample name of its own."
        )
    limits.check_dense_size(table.name, len(genes) * len(samples))
    values = np.full((len(genes), len(samples)), np.nan, dtype=np.float32)
    values[rows, places] = dense(table.values)[:, 0]
    notes = [*table.notes, f"Spread the long table by {gene} and {sample}."]
    return Table(table.name, values, list(samples), {gene: list(genes)}, {}, "rows", notes)


def _is_from_star(table: Table) -> bool:
    return table.row_names[:1] == ["N_unmapped"] and not table.header


def _sample_column(table: Table) -> Floats:
    values, header = dense(table.values), table.header or [""] * table.values.shape[1]
    if _is_from_star(table):
        return values[:, 0]  # STAR's counts on either strand suit every kind of library.
    columns = [i for i, key in enumerate(header) if labels.heading_key(key) in _COUNT_HEADINGS]
    columns = columns or [
        i for i, key in enumerate(header) if not labels.is_heading(key, labels.GENE_ANNOTATION)
    ]
    if len(columns) != 1 or not table.row_names:
        raise InputError(
            f"{table.name} is not a file of gene names and one sample's values "
            f"(its columns: {some_of(filter(None, header)) or len(header)}). Several files are "
            "joined only if each holds one sample; otherwise choose a single table."
        )
    return values[:, columns[0]]
