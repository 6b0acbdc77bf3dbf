"""Whether a table has its genes in rows or in columns."""

from __future__ import annotations

from collections.abc import Sequence

from grnapp.data.dataset import GenesIn
from grnapp.data.gene_matching import match_genes
from grnapp.data.matrix import dense
from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.expression.table import Table
from grnapp.wording import some_of

_ENOUGH_EVIDENCE = 0.45
_PREVIEW = 6
# The same whatever the clue, so that adding a list does not outdate a table that was read before.
_JUDGED = "judging by the names and the table's shape"


class AmbiguousOrientationError(InputError):
    """Nothing tells whether rows or columns are genes. Read again with `genes_in`."""

    def __init__(self, message: str, preview: Sequence[Sequence[str]] = ()) -> None:
        super().__init__(message)
        self.preview = [list(row) for row in preview]
        """The table's top left corner as text: the header, then rows that start with a name."""


def find_orientation(table: Table, regulators: Sequence[str]) -> tuple[GenesIn, str]:
    """Where the genes are, and how that is known.

    The first of these that tells decides: the format; the side that has the regulators' names; the
    only side that has names; what the names, the first heading and the shape look like.
    """
    if table.genes_in:
        return table.genes_in, "as the format has them"
    header, rows = table.header or [], table.row_names
    numbered = labels.is_counter(rows)
    if regulators:
        names = [name for column in table.row_labels.values() for name in column]
        in_rows = len(match_genes(regulators, names).matched)
        in_columns = len(match_genes(regulators, header).matched)
        if in_rows > 4 * in_columns or in_columns > 4 * in_rows:
            return "rows" if in_rows > in_columns else "columns", _JUDGED
    evidence = _evidence_for_rows(table)
    names_genes = labels.is_heading(table.corner, labels.GENE_HEADING)
    if header and numbered and len(table.row_labels) < 2 and not names_genes:
        height, width = table.values.shape
        is_genome_tall = height >= 2000 and height > 20 * width
        if labels.gene_likeness(header) > (0.2 if is_genome_tall else -_ENOUGH_EVIDENCE):
            return "columns", _JUDGED
    elif rows and not header and evidence > -_ENOUGH_EVIDENCE:
        return "rows", _JUDGED
    elif (header or rows) and abs(evidence) >= _ENOUGH_EVIDENCE:
        return "rows" if evidence > 0 else "columns", _JUDGED
    height, width = table.values.shape
    raise AmbiguousOrientationError(
        f"{table.name}: cannot tell whether the genes are the {height:,} rows "
        f"({some_of(rows, 3) or 'unnamed'}) or the {width:,} columns "
        f"({some_of(header, 3) or 'unnamed'}).",
        _preview(table),
    ).remedied('Say "rows" or "columns"', "genes_in")


def _evidence_for_rows(table: Table) -> float:
    header = table.header or []
    likeness = [labels.gene_likeness(column) for column in table.row_labels.values()] or [0.0]
    evidence = (likeness[0] or max(likeness)) - labels.gene_likeness(header)
    if any(labels.is_heading(key, labels.GENE_HEADING) for key in table.row_labels):
        evidence += 1
    elif labels.is_heading(table.corner, labels.SAMPLE_HEADING):
        evidence -= 0.5  # Weaker, since it may head the row of sample names.
    if len(set(header)) < 0.7 * len(header):
        evidence += 0.5  # Replicates share a name.
    # Most tables have far more genes than samples.
    height, width = table.values.shape
    long, short = max(height, width), min(height, width)
    if (long >= 100 and long >= 8 * short) or (long >= 2000 and long >= 3 * short):
        evidence += 0.5 if height > width else -0.5
    elif long >= 2 * short:
        evidence += 0.2 if height > width else -0.2
    return evidence


def _preview(table: Table) -> list[list[str]]:
    corner = dense(table.values[:_PREVIEW, :_PREVIEW])
    header = table.header or [str(number + 1) for number in range(corner.shape[1])]
    names = table.row_names or [str(number + 1) for number in range(len(corner))]
    rows = [[names[i], *(f"{value:g}" for value in row)] for i, row in enumerate(corner)]
    return [[table.corner, *header[:_PREVIEW]], *rows]
