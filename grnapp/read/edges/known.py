"""Known edges from a list or a matrix."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from grnapp.arrays import Floats
from grnapp.data.gene_matching import GenePool
from grnapp.data.known_edges import KnownEdges, RegulatorsIn, merge_repeats
from grnapp.errors import InputError
from grnapp.read.cells.numbers import is_missing

if TYPE_CHECKING:
    from grnapp.read.edges.column import Column
    from grnapp.read.edges.table import EdgeSource, EdgeTable

_LABEL_HEADINGS = (
    re.compile(r"(is|has)?(label|edge|link|class|truth|true|known|gold(standard)?|present|exists)"),
    re.compile("value|weight|score|sign|mor"),
)
# A zero in such a column does not deny the edge.
_OTHER_HEADING = re.compile(r"stimul|inhib|activ|repress|direct|val$|pvalue|padj|fdr|dist|pmid|id$")
_SIGN = re.compile(r"[-+?/\u2212]+")


def read_known_edges(
    source: EdgeSource, pool: GenePool | None = None, *, regulators_in: RegulatorsIn | None = None
) -> KnownEdges:
    """Read a list of regulators and targets, or a matrix. A 0 marks a pair that is not an edge.

    Any other label, sign or weight marks an edge. `regulators_in` says which way round a matrix is.
    The `pool` shows which columns to use, where a table names its genes in several ways.
    """
    from grnapp.read.edges.effects import signs_in, weights_in
    from grnapp.read.edges.table import read_edge_table

    table = read_edge_table(source, pool, regulators_in)
    labels, notes = _labels(table)
    is_edge, loops = np.abs(labels) > 0, table.regulators == table.targets
    if not (is_edge & ~loops).any():
        raise InputError(f"{table.name} has no edge between two different genes.")
    rows = np.flatnonzero(is_edge)
    listed = ~loops[rows]
    distinct, signs, weights = merge_repeats(
        (table.regulators * len(table.genes) + table.targets)[rows][listed],
        signs_in(table.columns, rows)[listed],
        weights_in(table.columns, rows)[listed],
    )
    if signs.any():
        up, down = (signs > 0).sum(), (signs < 0).sum()
        notes.append(f"{table.name}: signs were read: {up:,} activating, {down:,} repressing.")

    tested = (labels == 0) & ~loops
    regulators, targets = np.divmod(distinct, len(table.genes))
    tested_regulators = np.unique(table.regulators[tested])
    return KnownEdges(
        table.genes,
        regulators,
        targets,
        tested_regulators=tested_regulators,
        tested_genes=np.union1d(tested_regulators, table.targets[tested]),
        duplicates=int(listed.sum()) - len(distinct),
        self_loops=int((is_edge & loops).sum()),
        source=table.name,
        notes=(*table.notes, *notes),
        regulators_in=table.regulators_in,
        signs=signs,
        weights=weights,
    )


def _labels(table: EdgeTable) -> tuple[Floats, list[str]]:
    """For each pair: zero where it is not an edge, NaN where the table does not say."""
    from grnapp.read.edges.column import DENIAL

    everything = np.ones(len(table.regulators))
    column = _label_column(table)
    if column is None:
        return everything, []
    cells = {cell.lower() for cell in set(column.cells)}
    if not table.is_matrix and not any(map(DENIAL.fullmatch, cells)):
        return everything, []
    # Signs, and any word but a denial, describe an edge.
    words = [c for c in cells if _SIGN.fullmatch(c) or (c.isalpha() and not is_missing(c))]
    labels = column.numbers({word: float(not DENIAL.fullmatch(word)) for word in words})
    if table.is_matrix:
        return np.nan_to_num(labels), []
    notes = [f"{table.name}: pairs marked 0 in {column.title} are not edges."]
    if blank := int(np.isnan(labels).sum()):
        notes.append(f"{table.name}: pairs without a label left out: {blank:,}.")
    return labels, notes


def _label_column(table: EdgeTable) -> Column | None:
    named = (c for kind in _LABEL_HEADINGS for c in table.columns if kind.fullmatch(c.key))
    # An unfamiliar column is trusted only in the usual place, straight after the two genes.
    usual = (c for c in table.columns[:1] if not _OTHER_HEADING.search(c.key))
    return next(named, None) or next(usual, None)
