"""Compares the networks of two groups of samples.

Any two sets of samples give different networks. So each difference is judged against those between
random splits of the same samples, made as the design allows.

Levels and noise are taken out first (`evening.py`). The networks differ as a whole if all changes
in log rank, the largest ones or one regulator's stand out among the splits (`differences.py`). Only
then is an edge or a regulator named, and regulators' p-values allow for testing them all.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.data.design import crossed
from grnapp.data.prepared import PreparedData
from grnapp.engine.progress import Monitor
from grnapp.errors import InputError
from grnapp.inference.rerunning import Inference, require_repeats, steps
from grnapp.inference.settling import settled
from grnapp.methods.recipe import Recipe, build_recipe
from grnapp.ranking.edge_lookup import EdgeIndex
from grnapp.ranking.ranking import Edges
from grnapp.trust.chance import USUAL_LEVEL
from grnapp.trust.differences import Difference, distances, edge_chance, regulator_changes
from grnapp.trust.evening import evened, halved, levels_of
from grnapp.trust.groups import USUAL_SPLITS, choose_groups, splits_of

if TYPE_CHECKING:
    import pandas as pd

SHARED, UNDECIDED = "shared", "undecided"
_MANY_PAIRS, _ROUNDS_AMONG_MANY = 100_000, 100
"""Boosting takes most of a large comparison's time, and more rounds found no more there."""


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
    """Likewise, how far apart the networks lie, by the measure in which that stands out most."""
    unit: str = "sample"
    """What changed sides in the random splits."""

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
            f"{self.overlaps[1:].max():.0%}. {claim(self.unit)}"
        ).strip()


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
    members, dealing = splits_of(inference.data, column, groups)
    inference = replace(inference, recipe=recipe_to_compare(inference.data, inference.recipe))
    random = inference.random("splits")
    chosen = dealing.chosen(random)
    data = inference.data.of_samples(members[chosen])
    levels = levels_of(data.design, dealing.groups[chosen])
    data = evened(data, dealing.groups[chosen], levels, random)
    dealt = list(islice(dealing.sides(chosen, random), splits + 1))
    parts, differences = steps(monitor, 2 * len(dealt)), []
    for split, sides in enumerate(dealt):
        # A random side is centred in two parts, one from each group. So then is a real one.
        centres = levels if split else crossed(len(sides), levels, dealt[1])
        first, second = (
            inference.rerun(part, next(parts), "splits", split, side)
            for side, part in enumerate(halved(data, sides, centres))
        )
        differences.append(Difference(first, second, top))
        names = first.regulators, first.targets
        del first, second

    real, change = differences[0], regulator_changes(differences)
    apart = distances(differences)
    # Nothing is named unless the networks differ as a whole, so the three tests count as one.
    least = np.mean(apart >= apart[0])
    return Comparison(
        column,
        groups,
        len(data.samples) // 2,
        top,
        *names,
        real.edges,
        real.ranks,
        edge_chance=np.maximum(edge_chance(differences), least),
        regulator_change=change[0],
        regulator_p=np.maximum((change.max(axis=1)[:, None] >= change[0]).mean(axis=0), least),
        overlaps=np.array([each.overlap for each in differences]),
        distances=apart,
        unit=dealing.unit,
    )


def recipe_to_compare(data: PreparedData, recipe: Recipe) -> Recipe:
    """With `consensus` in place of the default's direct form.

    That form hands genes that lose their regulator to the others, which would all seem changed.
    Plain correlation would be quick, but misses a changed hub among many regulators.
    """
    if [member.whitening for member in settled(data, recipe).members] != ["off"]:
        return recipe
    is_large = len(data.regulators) * len(data.targets) > _MANY_PAIRS
    rounds = {"rounds": _ROUNDS_AMONG_MANY} if is_large else {}
    return build_recipe("consensus", {"lag": "off", **rounds})


def claim(unit: str) -> str:
    """What a comparison speaks of, given what changes sides in its random splits."""
    if unit == "cell":
        return (
            "With no donors to compare, this speaks of these cells only: it cannot show that other "
            "individuals or cultures would differ in the same way."
        )
    return "" if unit == "sample" else f"The splits move whole {unit}s."


def usual_top(targets: int) -> int:
    """Two regulators a target, about what mapped networks have."""
    return 2 * targets
