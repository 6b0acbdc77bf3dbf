"""A file or data frame of edges, as pairs of genes and the columns beside them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd

from grnapp.arrays import Ints
from grnapp.data.gene_matching import GenePool
from grnapp.data.known_edges import RegulatorsIn
from grnapp.errors import InputError
from grnapp.read.cells.files import FileSource
from grnapp.read.cells.labels import SUMMARY_ROW, heading_key, is_blank
from grnapp.read.cells.numbers import is_number
from grnapp.read.cells.text_table import TextTable, read_text_tables
from grnapp.read.edges import lookalikes
from grnapp.read.edges.column import Column
from grnapp.read.edges.ends import find_ends
from grnapp.read.edges.layout import MatrixLayout, has_two_headers, matrix_layout
from grnapp.read.edges.side import MatrixSideError, find_side

EdgeSource: TypeAlias = FileSource | pd.DataFrame


@dataclass(frozen=True, eq=False)
class EdgeTable:
    """One entry for each listed pair, in the file's order."""

    name: str
    genes: tuple[str, ...]
    regulators: Ints
    targets: Ints
    """`regulators` and `targets` are positions in `genes`."""
    columns: tuple[Column, ...]
    """What else a list says about each pair; of a matrix, its cells."""
    regulators_in: RegulatorsIn | None = None
    """None for a list."""
    notes: tuple[str, ...] = ()

    @property
    def is_matrix(self) -> bool:
        return self.regulators_in is not None


def read_edge_table(
    source: EdgeSource, pool: GenePool | None = None, regulators_in: RegulatorsIn | None = None
) -> EdgeTable:
    """Read a list of edges, with or without a header, or a matrix with names on both sides.

    Of a workbook, the first sheet is read that holds edges between genes of the `pool`.
    """
    if regulators_in not in (None, "rows", "columns"):
        raise InputError(f'Regulators are in "rows" or "columns", not in "{regulators_in}".')
    sheets = read_text_tables(source)
    if len(sheets) == 1:
        return _from_sheet(sheets[0], pool, regulators_in)
    for sheet in sheets:
        try:
            table = _from_sheet(sheet, pool, regulators_in)
        except MatrixSideError:
            raise
        except InputError:
            continue
        if pool is None or _joins_genes(table, pool):
            return table
    return _from_sheet(sheets[0], pool, regulators_in)


def _joins_genes(table: EdgeTable, pool: GenePool) -> bool:
    found = pool.find(table.genes)
    is_found = np.array([gene in found for gene in table.genes])
    return bool((is_found[table.regulators] & is_found[table.targets]).any())


def _from_sheet(sheet: TextTable, pool: GenePool | None, side: RegulatorsIn | None) -> EdgeTable:
    if len(sheet.columns) < 2 or not sheet.lines:
        raise InputError(f"{sheet.name} needs at least two columns: a regulator, then its target.")
    grid, lines = np.array(sheet.columns, dtype=object).T, np.array(sheet.lines)
    if has_two_headers(grid):
        grid, lines = grid[1:], lines[1:]
    if layout := matrix_layout(grid):
        return _from_matrix(sheet.name, grid, lines, layout, pool, side)
    return _from_list(sheet.name, grid, lines, pool)


def _from_matrix(
    name: str,
    grid: np.ndarray,
    lines: Ints,
    layout: MatrixLayout,
    pool: GenePool | None,
    chosen: RegulatorsIn | None,
) -> EdgeTable:
    def is_gene(label: str) -> bool:
        return not is_blank(label) and not SUMMARY_ROW.fullmatch(label)

    row_names = grid[0] if layout.names is None else grid[1:, layout.names]
    kept_rows = np.flatnonzero([is_gene(label) for label in row_names])
    kept_columns = [i for i in layout.values if is_gene(grid[0, i])]
    height, width = len(kept_rows), len(kept_columns)
    if not height or not width:
        raise InputError(f"{name} has a header but no edges.")
    sides = _as_written(row_names[kept_rows]), _as_written(grid[0, kept_columns])
    cells = grid[1 + kept_rows][:, kept_columns].ravel()
    values = Column(name, "", "the matrix", cells, np.repeat(lines[1 + kept_rows], width))
    lookalikes.refuse_samples(name, sides, values.sample, pool)
    if side := chosen or layout.regulators_in:
        why = "as chosen" if chosen else "as its corner says"
    else:
        weights = values.codes().reshape(height, width)
        if layout.names is None:
            lookalikes.refuse_unnamed_samples(name, weights)
        side, why = find_side(name, *sides, weights, pool)
    codes, genes = pd.factorize(np.array([*sides[0], *sides[1]], dtype=object))
    rows, columns = np.repeat(codes[:height], width), np.tile(codes[height:], height)
    return EdgeTable(
        name,
        tuple(genes),
        regulators=rows if side == "rows" else columns,
        targets=columns if side == "rows" else rows,
        columns=(values,),
        regulators_in=side,
        notes=(f"{name}: read as a matrix with the regulators in its {side}, {why}.",),
    )


def _from_list(name: str, grid: np.ndarray, lines: Ints, pool: GenePool | None) -> EdgeTable:
    layout = find_ends(name, grid, pool)
    regulator, target, others = layout.regulator, layout.target, layout.others(grid)
    header: Sequence[str] = [""] * grid.shape[1]
    body = np.ones(len(grid), dtype=bool)
    if layout.headed:
        header = grid[0].tolist()
        # Files that were joined end to end repeat their header.
        body = (grid[:, regulator] != header[regulator]) | (grid[:, target] != header[target])
    grid, lines = grid[body], lines[body]
    if not len(grid):
        raise InputError(f"{name} has a header but no edges.")

    def title(i: int) -> str:
        return f"column {header[i]!r}" if header[i] else f"column {i + 1}"

    codes, genes = pd.factorize(grid[:, [regulator, target]].ravel())
    ends = codes.reshape(-1, 2)
    whole = ~np.array([is_blank(gene) for gene in genes])[ends].any(axis=1)
    if not whole.any():
        raise InputError(f"{name} has no row with both a regulator and a target.")
    ends, kept = ends[whole], lines[whole]
    columns = [Column(name, heading_key(header[i]), title(i), grid[whole, i], kept) for i in others]
    if not layout.is_named:
        lookalikes.refuse_gene_rows(name, ends, columns)
        sides = [genes[np.unique(ends[:, end])].tolist() for end in (0, 1)]
        if columns and 2 * len(ends) > len(sides[0]) * len(sides[1]) and min(map(len, sides)) > 3:
            lookalikes.refuse_samples(name, sides, columns[0].sample, pool)
    for i in regulator, target:
        if all(is_number(cell) for cell in grid[:50, i]) and any("." in c for c in grid[:50, i]):
            raise InputError(f"{name} needs two columns of genes, but {title(i)} holds numbers.")
    notes = []
    if (regulator, target) != (0, 1):
        notes.append(
            f"{name}: regulators are from {title(regulator)}, targets from {title(target)}."
        )
    if not whole.all():
        left = f"{(~whole).sum():,}, the first at line {lines[~whole][0]}"
        notes.append(f"{name}: rows without both genes left out: {left}.")
    return EdgeTable(
        name, _as_written(genes), ends[:, 0], ends[:, 1], tuple(columns), notes=tuple(notes)
    )


def _as_written(genes: Iterable[str]) -> tuple[str, ...]:
    """Without the apostrophe that keeps a spreadsheet from taking a name for a formula."""
    return tuple(re.sub(r"^'(?='*[=+@-])", "", gene) for gene in genes)
