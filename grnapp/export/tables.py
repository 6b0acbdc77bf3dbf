"""Delimited text: tables for people, and the lists that other programs take."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import frexp
from typing import IO, TYPE_CHECKING

import numpy as np

from grnapp.analysis.cutting import CutNetwork
from grnapp.export.cells import cells, write_cells, write_lines
from grnapp.export.fields import delimiter_for, for_spreadsheets, quoted

if TYPE_CHECKING:
    import pandas as pd

_INTERACTIONS = {
    "activation": "activates",
    "repression": "represses",
    "together": "rises_together",
    "oppositely": "rises_oppositely",
}


def nodes(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    write_table([network.node_table()], file, ending)


def known(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    write_table([network.known_table()], file, ending)


def functions(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    assert network.functions is not None
    write_table([network.functions.table()], file, ending)


def matrix(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    ranking, delimiter = network.result.ranking, delimiter_for(ending)
    headings = map(for_spreadsheets, ("regulator", *ranking.targets))
    file.write(f"{delimiter.join(headings)}\n".encode())
    for regulator, scores in zip(ranking.regulators, ranking.scores, strict=True):
        file.write(f"{for_spreadsheets(regulator)}{delimiter}".encode())
        write_cells(file, cells(scores), delimiter)
        file.write(b"\n")


def pyscenic(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    """It looks up both genes in the user's table, so they go by that table's ids."""
    regulators = network.result.data.ids_of(network.result.ranking.regulators)
    _write_weighted(network, file, ending, ("TF", "target", "importance"), regulators, signed=False)


def decoupler(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    """It looks up only the targets in the user's table."""
    regulators = np.array(network.result.ranking.regulators, object)
    _write_weighted(network, file, ending, ("source", "target", "weight"), regulators, signed=True)


def _write_weighted(
    network: CutNetwork,
    file: IO[bytes],
    ending: str,
    headings: Sequence[str],
    regulators: np.ndarray,
    *,
    signed: bool,
) -> None:
    """Without the edge table's other columns, which would take far longer for a whole ranking."""
    result, delimiter = network.result, delimiter_for(ending)
    sources = cells(regulators, quoted)
    targets = cells(result.data.ids_of(result.ranking.targets), quoted)
    file.write(f"{delimiter.join(headings)}\n".encode())
    for edges in network.pieces():
        weights = result.ranking.scores_of(edges)
        if signed:
            weights = np.where(result.signs(edges)[0] < 0, -weights, weights)
        ends = sources.take(edges.regulators), targets.take(edges.targets)
        write_lines(file, (*ends, cells(weights)), delimiter)


def dream(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    best = float(network.result.ranking.scores_of(network.edges[:1]).max(initial=0))
    # Confidences may not pass 1, and halving is the one scaling that never merges two scores.
    halvings = frexp(best)[1] if best > 1 else 0
    for table in network.edge_tables():
        confidence = np.ldexp(table["score"].to_numpy(), -halvings)
        write_lines(file, map(cells, (table["regulator"], table["target"], confidence)), "\t")


def sif(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    for table in network.edge_tables():
        columns = table["regulator"], interactions(table), table["target"]
        write_lines(file, map(cells, columns), "\t")


def gmt(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    for regulator, targets in network.regulons().items():
        # The description is one word, since decoupler would take a second for a gene.
        file.write("\t".join([regulator, "regulon", *targets]).encode() + b"\n")


def interactions(table: pd.DataFrame) -> np.ndarray:
    """What Cytoscape calls each edge's type."""
    verbs = np.full(len(table), "regulates", object)
    for sign, verb in _INTERACTIONS.items() if "sign" in table else ():
        verbs[(table["sign"] == sign).to_numpy()] = verb
    return verbs


def write_table(pieces: Iterable[pd.DataFrame], file: IO[bytes], ending: str) -> None:
    delimiter = delimiter_for(ending)
    for number, table in enumerate(pieces):
        if not number:
            file.write(f"{delimiter.join(map(for_spreadsheets, table.columns))}\n".encode())
        write_lines(
            file, (cells(column, for_spreadsheets) for _, column in table.items()), delimiter
        )
