"""Compares the networks of two groups of samples.

Any two sets of samples give different networks. So each difference is judged against those between
random splits of the same samples, of the same sizes.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.engine.progress import Monitor
from grnapp.errors import InputError
from grnapp.inference.rerunning import Inference, require_repeats, steps
from grnapp.methods.problem import stream_key
from grnapp.ranking.edge_lookup import EdgeIndex, last_ranks
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.trust.chance import USUAL_LEVEL, never_falling
from grnapp.trust.groups import choose_groups, pooled

if TYPE_CHECKING:
    import pandas as pd

USUAL_SPLITS = 19
"""The fewest with which anything can reach a p-value of 5%."""
SHARED, UNDECIDED = "shared", "undecided"


@dataclass(frozen=True, eq=False)
class Comparison:
    column: str
    groups: tuple[str, str]
    samples: int
    """In each group."""
    top: int
    """A group's network is this many of its best edges."""
    regulators: tuple[str, ...]
    targets: tuple[str, ...]
    edges: Edges
    """Those in either network."""
    ranks: Ints
    """Groups x edges."""
    edge_chance: Floats
    """For an edge of one network alone: the share of changes this large that random splits give."""
    regulator_change: Floats
    """How much more of each regulator's edges changed than in random splits, in their spreads."""
    regulator_p: Floats
    """The share of splits in which any regulator changed this much."""
    overlaps: Floats
    """The share of edges common to both networks: between the groups, then in each random split."""
    distances: Floats
    """Likewise, how far the other edges move, as the sum of their log ratios of ranks."""

    @property
    def p_value(self) -> float:
        """The share of splits, the real one included, whose networks lie this far apart."""
        return float(np.mean(self.distances >= self.distances[0]))

    @property
    def changed_regulators(self) -> list[str]:
        order = np.argsort(-self.regulator_change, kind="stable")
        return [self.regulators[row] for row in order if self.regulator_p[row] <= USUAL_LEVEL]

    @property
    def statuses(self) -> np.ndarray:
        """For each edge: "shared", "only" and its group, or "undecided" if it may be chance."""
        inside, beyond_chance = self.ranks <= self.top, self.edge_chance <= USUAL_LEVEL
        names = np.array([SHARED, *(f"only {group}" for group in self.groups), UNDECIDED], object)
        return names.take(np.select([inside.all(axis=0), *(inside & beyond_chance)], range(3), 3))

    def status_of(self, edges: Edges) -> np.ndarray:
        """The same for any edges: "neither" for those in neither network."""
        statuses: np.ndarray = np.r_[self.statuses, ["neither"]][EdgeIndex(self.edges).find(edges)]
        return statuses

    def edge_table(self) -> pd.DataFrame:
        """The clearest differences first, and the shared edges last."""
        import pandas as pd

        table = pd.DataFrame(
            {
                "regulator": np.array(self.regulators, object)[self.edges.regulators],
                "target": np.array(self.targets, object)[self.edges.targets],
                "status": self.statuses,
                **{f"rank_{name}": self.ranks[side] for side, name in enumerate(self.groups)},
                "chance": self.edge_chance,
            }
        )
        return table.iloc[np.lexsort((self.ranks.min(axis=0), self.edge_chance))].reset_index(
            drop=True
        )

    def regulator_table(self) -> pd.DataFrame:
        """The regulators with an edge in either network, the most changed first."""
        import pandas as pd

        def count(chosen: np.ndarray) -> Ints:
            return np.bincount(self.edges.regulators[chosen], minlength=len(self.regulators))

        inside = self.ranks <= self.top
        table = pd.DataFrame(
            {
                "regulator": self.regulators,
                **{f"targets_{name}": count(inside[side]) for side, name in enumerate(self.groups)},
                "shared": count(inside[0] & inside[1]),
                "change": self.regulator_change,
                "p_value": self.regulator_p,
            }
        )
        table = table[count(inside[0] | inside[1]) > 0]
        return table.sort_values("change", ascending=False, kind="stable", ignore_index=True)

    def __str__(self) -> str:
        verdict = "more" if self.p_value <= USUAL_LEVEL else "no more"
        return (
            f"As a whole, the two networks differ {verdict} than those of random splits of the "
            f"same samples (p = {self.p_value:.2g}). They share {self.overlaps[0]:.0%} of their "
            f"best {self.top:,} edges; random splits share {self.overlaps[1:].min():.0%} to "
            f"{self.overlaps[1:].max():.0%}."
        )


def compare(
    inference: Inference,
    column: str,
    groups: tuple[str, str] | None = None,
    *,
    top: int | None = None,
    splits: int = USUAL_SPLITS,
    monitor: Monitor | None = None,
) -> Comparison:
    """`top` is the number of edges in each group's network."""
    groups = choose_groups(inference.data, column, groups)
    require_repeats(splits, "random splits", fewest=USUAL_SPLITS)
    top = usual_top(len(inference.data.targets)) if top is None else top
    if top < 1:
        raise InputError(f"Each network needs at least 1 edge, not {top}.")
    data = pooled(inference, column, groups)
    random = np.random.default_rng(stream_key(inference.seed, "splits"))
    parts, differences = steps(monitor, 2 * (splits + 1)), []
    for split in range(splits + 1):
        order = random.permutation(len(data.samples)) if split else np.arange(len(data.samples))
        first, second = (
            inference.rerun(data.of_samples(half), next(parts), "splits", split, side)
            for side, half in enumerate(np.split(order, 2))
        )
        differences.append(_Difference(first, second, top))

    real = differences[0]
    change = _standing_out(np.stack([each.by_regulator for each in differences]))
    return Comparison(
        column,
        groups,
        len(data.samples) // 2,
        top,
        first.regulators,
        first.targets,
        real.edges,
        real.ranks,
        edge_chance=_edge_chance(differences),
        regulator_change=change[0],
        regulator_p=(change.max(axis=1)[:, None] >= change[0]).mean(axis=0),
        overlaps=np.array([each.overlap for each in differences]),
        distances=np.array([each.by_edge.sum() for each in differences]),
    )


def usual_top(targets: int) -> int:
    """Two regulators a target, about what mapped networks have."""
    return 2 * targets


class _Difference:
    """How the best `top` edges of two rankings differ."""

    def __init__(self, first: Ranking, second: Ranking, top: int) -> None:
        width, best = len(first.targets), [each.top(top) for each in (first, second)]
        either = np.union1d(*(each.regulators * width + each.targets for each in best))
        edges = Edges(*np.divmod(either, width))
        ranks = np.stack([last_ranks(each, edges) for each in (first, second)])
        found = ranks.min(axis=0) <= min(top, first.scores.size - 1)
        self.edges, self.ranks = edges[found], ranks[:, found]
        self.shared = (self.ranks <= top).all(axis=0)
        self.overlap = 2 * int(self.shared.sum()) / max(int((self.ranks <= top).sum()), 1)
        self.by_edge: Floats = np.abs(np.log(self.ranks[0] / self.ranks[1])) * ~self.shared
        self.by_regulator = np.bincount(self.edges.regulators, self.by_edge, len(first.regulators))


def _edge_chance(differences: list[_Difference]) -> Floats:
    real = differences[0]
    order = np.argsort(-real.by_edge, kind="stable")

    def as_large(split: _Difference) -> Ints:
        return len(split.by_edge) - np.searchsorted(np.sort(split.by_edge), real.by_edge[order])

    counts = np.stack([as_large(each) for each in differences])
    shares = never_falling((1 + counts[1:].sum(axis=0)) / len(counts) / counts[0])
    # A hub's edges change together, so many of them are no stronger a sign than one. No edge
    # counts for more than the test, with the real split among the random ones, that any changed.
    chance = np.empty(len(order))
    chance[order] = np.maximum(shares, (counts.mean(axis=0) / counts[0]).min(initial=1))
    return np.where(real.shared, np.nan, chance)


def _standing_out(changes: Floats) -> Floats:
    """Splits x regulators: each change as a z-score among the same regulator's in other splits."""
    others = len(changes) - 1
    changes = np.sqrt(changes)  # Sums of few edges are skewed.
    means = (changes.sum(axis=0) - changes) / others
    squares = (np.square(changes).sum(axis=0) - np.square(changes)) / others
    spreads = np.sqrt(np.maximum(squares - means**2, 0))
    # The typical spread is added so that a regulator that is usually idle is not a sensation.
    scores: Floats = (changes - means) / np.hypot(spreads, max(float(spreads.mean()), 1e-9))
    return scores
