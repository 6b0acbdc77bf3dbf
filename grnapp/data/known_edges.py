"""Edges that are taken to be true: a gold standard, or a database's export."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from grnapp.arrays import Ints

RegulatorsIn: TypeAlias = Literal["rows", "columns"]


def _no_genes() -> Ints:
    return np.empty(0, dtype=np.intp)


@dataclass(frozen=True, eq=False)
class KnownEdges:
    """Distinct edges between different genes, as positions in `genes`."""

    genes: tuple[str, ...] = field(repr=False)
    regulators: Ints = field(repr=False)
    targets: Ints = field(repr=False)
    tested_regulators: Ints = field(default_factory=_no_genes, repr=False)
    """The regulators of the pairs that the source marks as not being edges."""
    tested_genes: Ints = field(default_factory=_no_genes, repr=False)
    """The genes at either end of those pairs."""
    duplicates: int = 0
    self_loops: int = 0
    source: str = ""
    notes: tuple[str, ...] = ()
    regulators_in: RegulatorsIn | None = None
    """The side of the matrix that they were read from; None for a list."""

    def __len__(self) -> int:
        return len(self.regulators)
