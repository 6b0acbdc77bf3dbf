"""Rankings read from a file: our own edge tables, and those of other tools."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from grnapp.arrays import Bools, Floats, Ints
from grnapp.data.gene_matching import GenePool
from grnapp.data.known_edges import RegulatorsIn
from grnapp.errors import InputError
from grnapp.ranking.provenance import Imported
from grnapp.ranking.ranking import Ranking

if TYPE_CHECKING:
    from grnapp.read.edges.column import Column
    from grnapp.read.edges.table import EdgeSource, EdgeTable

MAX_PAIRS = 1_000_000_000
"""Regulators x targets: 4 GB of scores."""

_HIGH_IS_GOOD = re.compile(r"(edge|irp)?(score|weight|importance|confidence)s?")
_LOW_IS_GOOD = re.compile(r"rank|(adj)?[pq](val|value|adj)?|fdr")
_SEIDR_CELL = re.compile(r"[^;]+;(\d+(\.5)?|[\d.]+e\+\d+|-?nan)")


@dataclass(frozen=True, eq=False, repr=False)
class ImportedRanking(Ranking):
    """A ranking that knows only the genes and edges that its file lists."""

    lists_every_pair: bool = False
    dropped: Mapping[str, int] = field(default_factory=dict)
    """How many rows were left out, by cause."""
    notes: tuple[str, ...] = ()
    """How the file was read, in plain sentences."""

    @cached_property
    def genes_named_once(self) -> int:
        """How many genes take part in exactly one edge."""
        degree = dict(zip(self.targets, np.count_nonzero(self.scores, axis=0), strict=True))
        for gene, count in zip(self.regulators, np.count_nonzero(self.scores, axis=1), strict=True):
            degree[gene] = degree.get(gene, 0) + count
        return sum(bool(count == 1) for count in degree.values())


def read_ranking(
    source: EdgeSource, pool: GenePool | None = None, *, regulators_in: RegulatorsIn | None = None
) -> ImportedRanking:
    """Read an edge list (ours, DREAM's, GENIE3's, GRNBoost2's, Seidr's) or a matrix of scores.

    A list without scores is taken in order. `regulators_in` says which way round a matrix is.
    The `pool` shows which columns to use, where a table names its genes in several ways.
    """
    from grnapp.read.edges.table import read_edge_table

    table = read_edge_table(source, pool, regulators_in)
    merit, notes = _merit(table)
    regulators, targets = table.regulators, table.targets
    loops, unscored = regulators == targets, np.isnan(merit)
    kept = ~loops & ~unscored
    if not (merit[kept] > 0).any():
        raise InputError(f"{table.name} has no scored edge between two different genes.")

    both_ways = kept & _is_undirected(table)
    if both_ways.any():
        notes.append("undirected edges count in both directions.")
    regulators, targets = (
        np.r_[regulators[kept], targets[both_ways]],
        np.r_[targets[kept], regulators[both_ways]],
    )
    row_names, rows = _in_name_order(table.genes, regulators)
    column_names, columns = _in_name_order(table.genes, targets)
    if len(row_names) * len(column_names) > MAX_PAIRS:
        raise InputError(
            f"{table.name} has {len(row_names):,} regulators and {len(column_names):,} targets, "
            f"which is more than {MAX_PAIRS:,} pairs. Keep fewer of its edges."
        )
    scores = np.zeros((len(row_names), len(column_names)), dtype=np.float32)
    np.maximum.at(scores, (rows, columns), _as_float32(np.r_[merit[kept], merit[both_ways]]))

    listed = len(np.unique(rows * len(column_names) + columns))
    dropped = {
        "duplicates": len(rows) - listed,
        "self_loops": int((loops & (merit > 0)).sum()),
        "missing_scores": int((unscored & ~loops).sum()),
    }
    notes += [f"{cause.replace('_', ' ')} left out: {n:,}." for cause, n in dropped.items() if n]
    return ImportedRanking(
        scores,
        row_names,
        column_names,
        method=table.name,
        provenance=Imported(table.name),
        directed=not (row_names == column_names and np.array_equal(scores, scores.T)),
        lists_every_pair=listed == scores.size - len(set(row_names) & set(column_names)),
        dropped=dropped,
        notes=(*table.notes, *(f"{table.name}: {note}" for note in notes)),
    )


def _in_name_order(genes: tuple[str, ...], codes: Ints) -> tuple[tuple[str, ...], Ints]:
    used = sorted(np.unique(codes).tolist(), key=genes.__getitem__)
    position = np.zeros(len(genes), dtype=np.intp)
    position[used] = np.arange(len(used))
    return tuple(genes[code] for code in used), position[codes]


def _is_undirected(table: EdgeTable) -> Bools:
    """Seidr lists a pair once, and says in the next column whether it has a direction."""
    if table.is_matrix or not table.columns:
        return np.zeros(len(table.regulators), dtype=bool)
    return np.asarray(table.columns[0].cells == "Undirected", dtype=bool)


def _merit(table: EdgeTable) -> tuple[Floats, list[str]]:
    """For each row, a number that is higher for better edges, and zero for no evidence."""
    column = _score_column(table)
    if column is None:
        order = np.arange(len(table.regulators), 0, -1, dtype=float)
        return order, ["there are no scores, so edges are ranked in the order listed."]

    values = column.numbers()
    present = values[~np.isnan(values)]
    rises, falls = (present[1:] > present[:-1]).any(), (present[1:] < present[:-1]).any()
    unlabelled = not table.is_matrix and not _HIGH_IS_GOOD.fullmatch(column.key)
    counts_up = unlabelled and np.array_equal(present, np.arange(1, len(present) + 1))

    if _LOW_IS_GOOD.fullmatch(column.key) or counts_up:
        return _dense_ranks(-values), [f"the lowest value in {column.title} ranks first."]
    if unlabelled and rises and not falls and present[0] >= 0:
        raise InputError(
            f"{table.name}: the values in {column.title} rise down the file, so it is unclear "
            "whether the first edge or the last is the best. Head that column 'score' if high "
            "values are best, or 'p-value' if low ones are."
        )
    if not (present < 0).any():
        return values, []
    if falls and not rises:
        return _dense_ranks(values), ["some scores are negative; the file's order is kept."]
    return np.abs(values), ["some scores are negative; edges are ranked by absolute value."]


def _score_column(table: EdgeTable) -> Column | None:
    columns = table.columns
    if table.is_matrix:
        return columns[0]
    if columns and columns[0].cells[0] in ("Directed", "Undirected"):
        # Seidr writes "score;rank" for each method, the aggregate last.
        for column in reversed(columns):
            if all(map(_SEIDR_CELL.fullmatch, column.sample)):
                return column.before(";")
    scores = (c for c in columns if _HIGH_IS_GOOD.fullmatch(c.key))
    ranks = (c for c in columns if c.key == "rank")
    numeric = (c for c in columns if c.key != "sign" and c.is_numeric)
    return next(scores, None) or next(ranks, None) or next(numeric, None)


def _dense_ranks(values: Floats) -> Floats:
    return np.where(np.isnan(values), np.nan, np.unique(values, return_inverse=True)[1] + 1.0)


def _as_float32(merit: Floats) -> Floats:
    """Round to float32, then move apart, by the least possible, values that rounding merged."""
    distinct, inverse = np.unique(merit, return_inverse=True)
    # Positive floats are ordered like their bits, and neighbours differ by one.
    bits = np.clip(distinct, 1e-37, 1e36).astype(np.float32).view(np.int32)
    place = np.arange(len(bits), dtype=np.int32)
    apart = (np.maximum.accumulate(bits - place) + place).view(np.float32)
    return np.where(distinct > 0, apart, np.float32(0))[inverse]
