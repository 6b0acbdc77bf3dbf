"""Another tool's results, joined with the user's edges, an organism's pack or a run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from grnapp.activities.regulons import Targets
from grnapp.activities.results import shortlist_of
from grnapp.activities.shortlist import Shortlist
from grnapp.activities.targets import given_targets
from grnapp.data.dataset import Dataset
from grnapp.data.gene_matching import sole_genes
from grnapp.data.gene_results import GeneResults
from grnapp.data.prepared import PreparedData
from grnapp.engine.threads import serial_blas
from grnapp.prepare.inputs import Inputs
from grnapp.prepare.loading import read_edges, read_lists, under_shown_names
from grnapp.prepare.organism.naming import Naming
from grnapp.prepare.organism.supplying import parts_wanted
from grnapp.prepare.readings import Readings


@dataclass(frozen=True, eq=False)
class GivenResults:
    shortlists: list[Shortlist]
    naming: Naming | None
    """Of the pack, if one was used."""
    warnings: list[str]
    """From reading the other files."""


@serial_blas()
def rank_regulators(
    results: Sequence[GeneResults],
    inputs: Inputs,
    run: tuple[PreparedData, Targets] | None = None,
) -> GivenResults:
    """The source of `inputs` is not read. Their `targets` are the genes that were measured."""
    table = table_of(results)
    genes = table.genes
    readings = Readings()
    named, naming = under_shown_names(table, inputs, readings)
    listed, background = read_lists(inputs, readings, named.pool)
    read_edges(inputs, readings, named.pool)
    shown, aliases = dict(zip(genes, named.genes, strict=True)), named.aliases
    if naming:
        if "regulators" in parts_wanted(inputs):
            listed = naming.pack.regulators
        listed, background = (
            each and [*map(naming.name_for, each)] for each in (listed, background)
        )
    if run:
        data, targets = run
        shown |= sole_genes(genes, data.genes, data.aliases)
        aliases, background = {**aliases, **data.aliases}, background or data.genes
        listed = listed or (data.regulators if data.has_regulator_list else None)
    else:
        targets = given_targets(inputs, readings)
    shortlists = (
        shortlist_of(_renamed(each, shown, aliases), targets, listed=listed, background=background)
        for each in results
    )
    ids = naming.ids if naming else {}
    warnings = [text for each in readings.remarks for text in each.warnings]
    return GivenResults([replace(each, ids=ids) for each in shortlists], naming, warnings)


def table_of(results: Sequence[GeneResults]) -> Dataset:
    """Their genes, as a table with no samples."""
    genes = tuple(dict.fromkeys(gene for each in results for gene in each.genes))
    aliases = {k: v for each in results for k, v in each.aliases.items()}
    return Dataset(np.empty((0, len(genes))), genes, (), aliases=aliases, source=results[0].name)


def _renamed(
    results: GeneResults, shown: Mapping[str, str], aliases: Mapping[str, str]
) -> GeneResults:
    return replace(results, genes=tuple(shown[gene] for gene in results.genes), aliases=aliases)
