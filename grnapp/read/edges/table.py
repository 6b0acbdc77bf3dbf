"""A file or data frame of edges, as pairs of genes and the columns beside them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from grnapp.arrays import Ints
from grnapp.errors import InputError
from grnapp.read.cells.files import FileSource, read_single_file
from grnapp.read.cells.labels import SUMMARY_ROW, heading_key, is_blank
from grnapp.read.cells.rows import cell_text, tidy
from grnapp.read.cells.text_table import read_text_table
from grnapp.read.edges.column import Column
from grnapp.read.edges.layout import (
    MatrixLayout,
    RegulatorsIn,
    has_two_headers,
    list_layout,
    matrix_layout,
)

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
    is_matrix: bool = False
    notes: tuple[str, ...] = ()


def read_edge_table(source: EdgeSource, *, regulators_in: RegulatorsIn | None = None) -> EdgeTable:
    """Read a list of edges, with or without a header, or a matrix with names on both sides."""
    if isinstance(source, pd.DataFrame):
        name, cells = "The table", _frame_cells(source)
    else:
        file = read_single_file(source)
        name, cells = file.name, read_text_table(file)
    if cells.shape[1] < 2 or cells.empty:
        raise InputError(f"{name} needs at least two columns: the regulator, then its target.")
    grid, lines = cells.to_numpy(object), cells.index.to_numpy()
    if has_two_headers(grid):
        grid, lines = grid[1:], lines[1:]
    if layout := matrix_layout(grid):
        layout = layout._replace(regulators_in=regulators_in or layout.regulators_in)
        return _from_matrix(name, grid, lines, layout)
    return _from_list(name, grid, lines)


def _frame_cells(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame as it would be saved, without labels that only count rows or columns."""
    headed = list(frame.columns) != list(range(frame.shape[1]))
    numbered = frame.index.dtype.kind in "iu" and frame.index.name is None
    if not numbered or (headed and frame.columns.dtype.kind in "iu"):
        frame = frame.reset_index(
            names=[name or "" for name in frame.index.names], allow_duplicates=True
        )
    rows = frame.to_numpy(object, na_value=None)
    rows = np.vstack([frame.columns, rows]) if headed else rows
    return pd.DataFrame(rows, index=range(1, len(rows) + 1)).map(lambda x: tidy(cell_text(x)))


def _from_matrix(name: str, grid: np.ndarray, lines: Ints, layout: MatrixLayout) -> EdgeTable:
    def is_gene(label: str) -> bool:
        return not is_blank(label) and not SUMMARY_ROW.fullmatch(label)

    row_names = grid[0] if layout.names is None else grid[1:, layout.names]
    kept_rows = np.flatnonzero([is_gene(label) for label in row_names])
    kept_columns = [i for i in layout.values if is_gene(grid[0, i])]
    height, width, regulators_in = len(kept_rows), len(kept_columns), layout.regulators_in
    codes, genes = pd.factorize(np.r_[row_names[kept_rows], grid[0, kept_columns]])
    rows, columns = np.repeat(codes[:height], width), np.tile(codes[height:], height)
    cells = grid[1 + kept_rows][:, kept_columns].ravel()
    values = Column(name, "", "the matrix", cells, np.repeat(lines[1 + kept_rows], width))
    return EdgeTable(
        name,
        _as_written(genes),
        regulators=rows if regulators_in == "rows" else columns,
        targets=columns if regulators_in == "rows" else rows,
        columns=(values,),
        is_matrix=True,
        notes=(f"{name}: read as a matrix with the regulators in its {regulators_in}.",),
    )


def _from_list(name: str, grid: np.ndarray, lines: Ints) -> EdgeTable:
    regulator, target, others, headed = list_layout(grid)
    header: Sequence[str] = [""] * grid.shape[1]
    body = np.ones(len(grid), dtype=bool)
    if headed:
        header = grid[0].tolist()
        # Files that were joined end to end repeat their header.
        body = (grid[:, regulator] != header[regulator]) | (grid[:, target] != header[target])
    grid, lines = grid[body], lines[body]
    if not len(grid):
        raise InputError(f"{name} has a header but no edges.")

    codes, genes = pd.factorize(grid[:, [regulator, target]].ravel())
    ends = codes.reshape(-1, 2)
    whole = ~np.array([is_blank(gene) for gene in genes])[ends].any(axis=1)
    columns = (
        Column(
            name,
            heading_key(header[i]),
            f"column {header[i]!r}" if header[i] else f"column {i + 1}",
            grid[whole, i],
            lines[whole],
        )
        for i in others
    )
    table = EdgeTable(name, _as_written(genes), ends[whole, 0], ends[whole, 1], tuple(columns))
    if not whole.any():
        raise InputError(f"{name} has no row with both a regulator and a target.")
    if whole.all():
        return table
    note = f"{name}: rows without both genes left out: {(~whole).sum():,}"
    return replace(table, notes=(f"{note}, the first at line {lines[~whole][0]}.",))


def _as_written(genes: Iterable[str]) -> tuple[str, ...]:
    """Without the apostrophe that keeps a spreadsheet from taking a name for a formula."""
    return tuple(re.sub(r"^'(?='*[=+@-])", "", gene) for gene in genes)
