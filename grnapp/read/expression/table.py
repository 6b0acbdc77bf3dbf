"""A table of numbers with its labels, before it is known which way the genes run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from grnapp.data import limits
from grnapp.data.dataset import Dataset, GenesIn, Matrix
from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.wording import count_of, some_of


@dataclass
class Table:
    name: str
    values: Matrix
    """Rows x columns, as in the file."""
    header: list[str] | None
    """A name for each column of `values`."""
    row_labels: dict[str, list[str]] = field(default_factory=dict)
    """The columns of text by heading, the identifiers first."""
    column_labels: dict[str, list[str]] = field(default_factory=dict)
    """Rows of text other than the header."""
    genes_in: GenesIn | None = None
    """Set when the format says so."""
    notes: list[str] = field(default_factory=list)

    @property
    def corner(self) -> str:
        return next(iter(self.row_labels), "")

    @property
    def row_names(self) -> list[str]:
        return self.row_labels.get(self.corner, [])

    def to_dataset(self, genes_in: GenesIn) -> Dataset:
        notes, values, rows = list(self.notes), self.values, self.row_labels
        columns = {"": self.header or []} | {k or "group": v for k, v in self.column_labels.items()}
        if genes_in == "columns":
            if self.corner and 2 * len(set(self.row_names)) <= len(self.row_names):
                rows = {"": []} | rows  # A group or a remark, which does not tell samples apart.
            return assemble(self.name, values, columns, rows, notes, genes_in)
        header = columns[""]
        aside = [
            i for i, key in enumerate(header) if labels.is_heading(key, labels.GENE_ANNOTATION)
        ]
        if described := [*list(rows)[1:], *(header[i] for i in aside)]:
            notes.append(f"These columns are not samples: {some_of(described, 12)}.")
        if self.column_labels:
            notes.append(f"These rows describe the samples: {some_of(list(columns)[1:])}.")
        if aside:
            values, columns = _without_columns(values, columns, aside)
        return assemble(self.name, values.T, rows, columns, notes, genes_in)


def assemble(
    name: str,
    values: Matrix,
    gene_labels: Mapping[str, Sequence[str]],
    sample_labels: Mapping[str, Sequence[str]],
    notes: Sequence[str],
    genes_in: GenesIn,
) -> Dataset:
    """Make a dataset of samples x genes. In both sets of labels, the identifiers come first."""
    notes = list(notes)
    sample_count, gene_count = values.shape
    if not sample_count or not gene_count:
        raise InputError(f"{name} holds no expression values. Check that it was saved in full.")
    gene_labels = {key: column for key, column in gene_labels.items() if len(column)}
    if not gene_labels:
        gene_labels = {"": [f"G{number + 1}" for number in range(gene_count)]}
        notes.append("The genes have no names, so they are numbered from G1.")
    genes, aliases, shown = labels.name_genes(gene_labels)
    if aliases:
        where = f" from {shown}" if shown else ""
        notes.append(f"Gene names are shown{where}; lists may use the file's other ids as well.")

    traits = [i for i, gene in enumerate(genes) if labels.SAMPLE_ANNOTATION.fullmatch(gene)]
    if traits and isinstance(values, np.ndarray):
        described = {genes[i]: [_number_text(value) for value in values[:, i]] for i in traits}
        sample_labels = {**(sample_labels or {"": []}), **described}
        notes.append(f"These {genes_in} describe the samples: {some_of(described)}.")
        values, kept = _without_columns(values, {"": genes}, traits)
        genes = kept[""]
    for why, unwanted in (
        ("that hold totals, not genes", labels.SUMMARY_ROW.fullmatch),
        ("without a gene name", lambda gene: gene in ("", "#N/A")),
    ):
        if found := [i for i, gene in enumerate(genes) if unwanted(gene)]:
            which = some_of(genes[i] for i in found if genes[i])
            lines = count_of(len(found), genes_in[:-1])
            notes.append(f"Left out {lines} {why}{f': {which}' if which else ''}.")
            values, kept = _without_columns(values, {"": genes}, found)
            genes = kept[""]

    names, *_ = [*sample_labels.values(), ()]
    samples = [
        (names[number] if len(names) else "") or f"Sample {number + 1}"
        for number in range(sample_count)
    ]
    if len(set(samples)) < len(samples):
        notes.append("Some samples share a name. They were numbered and kept apart.")
    limits.check_shape(name, genes=len(genes), samples=sample_count)
    _check_finite(name, values, genes, samples)
    warnings = []
    if dates := labels.dates_among(genes):
        warnings.append(
            f"Excel seems to have turned {count_of(len(dates), 'gene name')} into dates "
            f"({some_of(dates)}), as it does with SEPT2 or MARCH1. Correct them in the file."
        )
    return Dataset(
        values=values,
        genes=tuple(genes),
        samples=tuple(labels.made_unique(samples)),
        notes=tuple(notes),
        warnings=tuple(warnings),
        aliases=aliases,
        annotations={key: tuple(column) for key, column in list(sample_labels.items())[1:]},
        source=name,
        genes_in=genes_in,
    )


def _number_text(value: np.float32) -> str:
    return "" if np.isnan(value) else np.format_float_positional(value, trim="-")


def _without_columns(
    values: Matrix, names: Mapping[str, list[str]], unwanted: list[int]
) -> tuple[Matrix, dict[str, list[str]]]:
    kept = np.delete(np.arange(values.shape[1]), unwanted)
    return values[:, kept], {key: [row[i] for i in kept] for key, row in names.items()}


def _check_finite(name: str, values: Matrix, genes: list[str], samples: list[str]) -> None:
    if isinstance(values, np.ndarray):
        if not np.isinf(values).any():
            return
        sample, gene = np.argwhere(np.isinf(values))[0]
    else:
        if not np.isinf(values.data).any():
            return
        entries = values.tocoo()
        first = np.isinf(entries.data).argmax()
        sample, gene = entries.row[first], entries.col[first]
    raise InputError(
        f"{name}: the value of {genes[gene]} in {samples[sample]} is infinite, as the log of zero "
        "is. Use the values from before the log, or replace infinite values by NA."
    )
