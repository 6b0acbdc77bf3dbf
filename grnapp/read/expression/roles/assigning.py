"""From a table whose orientation is known to a dataset, by giving each column its role."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from grnapp.data.columns import GENES_IN_COLUMNS, GENES_IN_ROWS, Role
from grnapp.data.dataset import Dataset, GenesIn, Matrix
from grnapp.read.cells import labels
from grnapp.read.expression.assembling import assemble
from grnapp.read.expression.roles import headings
from grnapp.read.expression.roles.genes import judge_genes
from grnapp.read.expression.roles.measures import judge_measures
from grnapp.read.expression.roles.verdicts import Ballot, Verdict
from grnapp.read.expression.table import Table, number_texts
from grnapp.wording import some_of


def to_dataset(table: Table, genes_in: GenesIn, roles: Mapping[str, str]) -> Dataset:
    """`roles` are the user's, by heading or pattern."""
    if table.columns is None:
        return (_genes_in_rows if genes_in == "rows" else _genes_in_columns)(table, roles)
    # Spreading or joining made this table, and settled the roles.
    sides = [table.row_labels, {"": table.header or []} | table.column_labels]
    values, (genes, samples) = (
        (table.values.T, sides) if genes_in == "rows" else (table.values, sides[::-1])
    )
    shown = table.gene_names if genes_in == "rows" else None
    dataset = assemble(table.name, values, genes, samples, table.notes, genes_in, shown=shown)
    return replace(dataset, columns=table.columns)


def _genes_in_rows(table: Table, roles: Mapping[str, str]) -> Dataset:
    ballot = Ballot(table, GENES_IN_ROWS, roles, text="annotation", numbers="sample")
    names = dict(zip(table.number_keys, table.header or (), strict=False))
    if not table.has_only_samples:
        names |= judge_measures(table, ballot)
    ids = [key for key in ballot.having("annotation") if table.is_text(key) or _are_ids(table, key)]
    gene_labels = {key: table.texts(key) for key in [*ballot.having("gene name")[-1:], *ids]}
    shown = ballot.name_by("gene name", labels.name_column(gene_labels) if gene_labels else None)
    ballot.settle()

    samples = ballot.having("sample")
    notes = list(table.notes)
    if others := ballot.having("annotation", "left out"):
        notes.append(f"These columns are not samples: {some_of(others, 12)}.")
    places = table.number_places(samples)
    described = {"": [names.get(key, key) for key in samples] if table.header else []} | {
        key or "group": [row[place] if place is not None else "" for place in places]
        for key, row in table.column_labels.items()
    }
    values = table.numbers(samples)
    facts = [
        i
        for i, name in enumerate(gene_labels.get(shown or "", ()))
        if headings.is_only_a_sample_fact(name)
    ]
    if facts and isinstance(values, np.ndarray):
        described |= {gene_labels[shown or ""][i]: number_texts(values[i]) for i in facts}
        values, gene_labels = _without_rows(values, gene_labels, facts)
    if len(described) > 1:
        notes.append(f"These rows describe the samples: {some_of(list(described)[1:])}.")
    dataset = assemble(table.name, values.T, gene_labels, described, notes, "rows", shown=shown)
    return replace(dataset, columns=ballot.columns())


def _are_ids(table: Table, key: str) -> bool:
    return table.is_spelled(key) and "id" in headings.words(key)


def _without_rows(
    values: Matrix, names: Mapping[str, list[str]], unwanted: list[int]
) -> tuple[Matrix, dict[str, list[str]]]:
    kept = np.delete(np.arange(values.shape[0]), unwanted)
    return values[kept], {key: [column[i] for i in kept] for key, column in names.items()}


def _genes_in_columns(table: Table, roles: Mapping[str, str]) -> Dataset:
    ballot = Ballot(table, GENES_IN_COLUMNS, roles, text="sample sheet", numbers="gene")
    if table.header:
        ballot.add(judge_genes(table.values, table.header, table.strays))
        ballot.add(_not_genes(table.header))
    candidates = [key for key in ballot.having("sample sheet") if table.is_text(key)]
    shown = ballot.name_by("sample name", _sample_names(table, candidates))
    ballot.settle()

    genes, facts = ballot.having("gene"), ballot.having("sample sheet")
    notes = list(table.notes)
    told: tuple[tuple[Role, str], ...] = (
        ("sample sheet", "describe the samples"),
        ("left out", "are not genes"),
    )
    for role, what in told:
        if found := ballot.having(role):
            notes.append(f"These columns {what}: {some_of(found, 12)}.")
    places = table.number_places(genes)
    gene_labels = {
        key: [
            row[place] if place is not None else "" if key else gene
            for gene, place in zip(genes, places, strict=True)
        ]
        for key, row in (
            {"": table.header or []} | {k or "group": v for k, v in table.column_labels.items()}
        ).items()
        if row
    }
    described = {"": table.texts(shown) if shown else []} | {key: table.texts(key) for key in facts}
    dataset = assemble(
        table.name, table.numbers(genes), gene_labels, described, notes, "columns", totals=False
    )
    return replace(dataset, columns=ballot.columns())


def _not_genes(header: list[str]) -> dict[int, Verdict]:
    totals = (i for i, name in enumerate(header) if labels.SUMMARY_ROW.fullmatch(name))
    return dict.fromkeys(totals, Verdict("left out", "it holds totals")) | dict.fromkeys(
        labels.unnamed(header), Verdict("left out", "it has no gene name")
    )


def _sample_names(table: Table, keys: list[str]) -> str | None:
    """The first column that tells the samples apart; row numbers only if no other does."""
    height = table.values.shape[0]
    distinct = {key: len(set(table.texts(key))) for key in keys}
    # A column with many repeats is a group or a remark.
    first = [key for key in keys[:1] if 2 * distinct[key] > height or not table.corner]
    if first and (
        labels.is_heading(first[0], labels.SAMPLE_HEADING)
        or not labels.is_counter(table.texts(first[0]))
    ):
        return first[0]
    return next(iter([key for key in keys[1:] if distinct[key] == height] + first), None)
