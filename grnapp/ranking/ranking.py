"""The result of inference: a score for every regulator and target."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from grnapp.arrays import Bools, Floats, Ints
from grnapp.parallel import positions_from
from grnapp.ranking.rounding import TalliedScores, is_rounded

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

    from grnapp.ranking.provenance import Inferred, Provenance


@dataclass(frozen=True, eq=False)
class Edges:
    """Some edges of a ranking, best first, as positions in its regulators and targets."""

    regulators: Ints
    targets: Ints

    def __len__(self) -> int:
        return len(self.regulators)

    def __getitem__(self, part: slice | np.ndarray) -> Edges:
        return Edges(self.regulators[part], self.targets[part])

    @property
    def keys(self) -> Ints:
        """One number for each edge, to find it among others of the same ranking."""
        return self.regulators.astype(np.int64, copy=False) << 32 | self.targets

    def among(self, others: Edges) -> Bools:
        return np.isin(self.keys, others.keys)


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Scores of all possible edges. Higher is better, and only their order has meaning.

    `scores` is a matrix of `regulators` x `targets`, and `members` holds a blend's own rankings.
    """

    scores: Floats
    """Regulators x targets, float32, never negative. Zero marks a pair with no evidence, which is
    never shown as an edge; a gene with itself is always zero."""
    regulators: tuple[str, ...]
    targets: tuple[str, ...]
    method: str = ""
    directed: bool = True
    """False when the method gives A -> B and B -> A the same score."""
    members: Mapping[str, Ranking] = field(default_factory=dict)
    """The rankings that this one combines, over the same regulators and targets."""
    provenance: Provenance | None = field(default=None, kw_only=True)

    def __repr__(self) -> str:
        return (
            f"<Ranking by {self.method}: {len(self.regulators)} regulators x "
            f"{len(self.targets)} targets>"
        )

    def inferred_as(self, inferred: Inferred) -> Ranking:
        """With this provenance, and each member with its share of it."""
        members = {
            name: replace(member, provenance=inferred.of_members([name]))
            for name, member in self.members.items()
        }
        return replace(self, members=members, provenance=inferred)

    @cached_property
    def self_pairs(self) -> Edges:
        """Where the regulator and the target are one gene."""
        column_of = {gene: column for column, gene in enumerate(self.targets)}
        rows = [row for row, gene in enumerate(self.regulators) if gene in column_of]
        columns = [column_of[self.regulators[row]] for row in rows]
        return Edges(np.array(rows, np.intp), np.array(columns, np.intp))

    @property
    def pair_count(self) -> int:
        """How many edges are possible."""
        return self.scores.size - len(self.self_pairs)

    @cached_property
    def sorted_scores(self) -> Floats | TalliedScores:
        """The positive scores, lowest first."""
        if is_rounded(self.scores):
            return TalliedScores(self.scores)
        scores = np.sort(self.scores, axis=None)  # Quicker than picking out the positive ones.
        positive = scores[scores.searchsorted(np.float32(0), side="right") :]
        return positive.copy() if 2 * len(positive) < len(scores) else positive

    @property
    def edge_count(self) -> int:
        """How many pairs have any evidence."""
        return len(self.sorted_scores)

    def top(self, count: int | None = None) -> Edges:
        """The best `count` edges, or all. Equal scores are listed by regulator, then target."""
        count = self.edge_count if count is None else min(count, self.edge_count)
        lowest = self.sorted_scores[-count] if count > 0 else np.inf
        flat = positions_from(self.scores, lowest)
        flat = flat[np.argsort(-self.scores.ravel()[flat], kind="stable")[:count]]
        return Edges(*np.divmod(flat, len(self.targets)))

    def scores_of(self, edges: Edges) -> Floats:
        return self.scores[edges.regulators, edges.targets]

    def ranks_of(self, edges: Edges) -> Ints:
        """One more than the number of better edges, so equal scores share a rank."""
        not_better = self.sorted_scores.searchsorted(self.scores_of(edges), side="right")
        return self.edge_count - not_better + 1

    def edge_columns(self, edges: Edges) -> dict[str, np.ndarray]:
        """Regulator, target, score, rank, and each member's rank, by heading.

        A member's rank is masked where that member has no evidence for the edge.
        """
        columns = {
            "regulator": np.array(self.regulators, object)[edges.regulators],
            "target": np.array(self.targets, object)[edges.targets],
            "score": self.scores_of(edges),
            "rank": self.ranks_of(edges),
        }
        for name, member in self.members.items():
            unselected = member.scores_of(edges) == 0
            columns[f"rank_{name}"] = np.ma.masked_array(member.ranks_of(edges), unselected)
        return columns

    def to_pandas(self, top: int | None = 100_000) -> pd.DataFrame:
        """The best edges as a table; `top=None` gives them all."""
        return as_frame(self.edge_columns(self.top(top)))

    def to_networkx(self, top: int | None = 100_000) -> nx.DiGraph:
        """The best edges as a directed graph with the attributes `score` and `rank`."""
        import networkx as nx

        return nx.from_pandas_edgelist(
            self.to_pandas(top), "regulator", "target", ["score", "rank"], nx.DiGraph
        )


def as_frame(columns: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """Masked integers stay integers, where pandas alone would make them floats."""
    import pandas as pd

    return pd.DataFrame(
        {
            heading: pd.arrays.IntegerArray(values.data, np.ma.getmaskarray(values))
            if isinstance(values, np.ma.MaskedArray)
            else values
            for heading, values in columns.items()
        }
    )
