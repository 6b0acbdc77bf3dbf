"""What the checks of one ranking have found, as columns and as sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from grnapp.arrays import Floats
from grnapp.data.design import Design
from grnapp.network.annotated import EdgeColumn
from grnapp.network.cutoff import Cutoff
from grnapp.network.network import Network
from grnapp.ranking.edge_lookup import last_ranks
from grnapp.ranking.learned import LearnedRanking
from grnapp.ranking.ranking import Ranking
from grnapp.trust.chance import USUAL_LEVEL, ChanceLevel
from grnapp.trust.conditions import Comparison
from grnapp.trust.decoys import columns_kept, why_no_decoys
from grnapp.trust.stability import ENOUGH_AGREEMENT, STABLE, Repeats
from grnapp.trust.tuning import Tuning
from grnapp.wording import count_of, some_of

NOT_DIRECTNESS = (
    "Beating chance means that two genes are related in your data. It does not tell direct "
    "regulation from an indirect link, a shared cause or a batch effect."
)
_NOTHING_BEATS_CHANCE = (
    f"Nothing beats chance: at no cut-off is the share of chance edges as low as {USUAL_LEVEL:.0%}."
)
CHANCE_IGNORES_DESIGN = (
    "The share of chance edges was measured as if all samples were independent, which they are "
    "not. It may be far too low."
)
_CHANCE_IS_NO_LIMIT = (
    "That is far more than can be direct regulation: in this data, even weak and "
    "indirect links beat chance. Cut much higher up; known edges can show where."
)
STABLE_IS_NOT_TRUE = (
    "Stable means repeatable, not right. In benchmarks, stable edges were true at best somewhat "
    "more often than others of the same rank."
)
_MOST_REGULATORS_A_TARGET = 10


@dataclass(frozen=True, eq=False)
class Findings:
    """None stands for a check that has not been made."""

    chance: ChanceLevel | None = None
    stability: Repeats | None = None
    draws: Repeats | None = None
    tuning: Tuning | None = None
    conditions: Comparison | None = None
    learning: LearnedRanking | None = None

    def columns(self, ranking: Ranking, cutoff: Cutoff) -> dict[str, EdgeColumn]:
        """For `Result.columns`. Stability is the share of repeats that pass `cutoff`."""
        columns: dict[str, EdgeColumn] = {}
        if self.chance:
            columns["chance"] = partial(self.chance.of, ranking)
        if self.stability:
            columns["stability"] = partial(self.stability.of, ranking, cutoff)
        tuned = self.learning or (self.tuning and self.tuning.ranking)
        if tuned and tuned is not ranking:
            columns["rank_tuned"] = tuned.ranks_of
        if self.conditions:
            columns["condition"] = self.conditions.status_of
        return columns

    def chance_ignores(self, design: Design) -> bool:
        """As it does in a run that was checked by 0.2.0."""
        return bool(self.chance and not self.chance.allows_for and columns_kept(design))

    def chance_doubt(self, ranking: Ranking, design: Design) -> str | None:
        if self.chance is None:
            return why_no_decoys(design)
        if not self.chance.count_at(ranking):
            return f"{_NOTHING_BEATS_CHANCE} {allowance(self.chance)}".strip()
        return CHANCE_IGNORES_DESIGN if self.chance_ignores(design) else None

    def sentences(self, network: Network) -> Iterator[str]:
        """A short paragraph for each check that has been made."""
        if self.chance:
            parts = chance_sentence(self.chance, network), allowance(self.chance), NOT_DIRECTNESS
            yield " ".join(filter(None, parts))
        unfiltered = network.unfiltered
        if self.stability and len(unfiltered):
            yield f"{stability_sentence(self.stability, unfiltered)} {STABLE_IS_NOT_TRUE}"
        if self.draws and len(unfiltered):
            yield draws_sentence(self.draws, unfiltered)
        if self.learning and self.learning is network.result.ranking:
            yield self.learning.grades.figures  # Its finding is the verdict.
        elif self.learning:
            yield f"Tried on the known edges: {self.learning.grades}"
        elif self.tuning:
            yield str(self.tuning)
        if found := self.conditions:
            which = network.result.data.worded("Regulators")
            changed = some_of(found.changed_regulators, 10) or "none"
            yield (
                f"Compared {' with '.join(found.groups)} ({found.column}), on {found.samples:,} "
                "samples each. "
                f"{found} {which} that changed more than chance: {changed}."
            )


def percent(share: float) -> str:
    return "under 1%" if share < 0.01 else f"about {share:.0%}"


def is_implausibly_many(count: int, ranking: Ranking) -> bool:
    return count > _MOST_REGULATORS_A_TARGET * len(ranking.targets)


def chance_rank(network: Network) -> int:
    """How far down the ranking a network reaches: to its weakest edge, and all that tie with it."""
    return int(last_ranks(network.result.ranking, network.edges[-1:]).max(initial=0))


def chance_share(chance: ChanceLevel, network: Network) -> float:
    return float(chance.share_at(chance_rank(network)))


def kept_columns(chance: ChanceLevel) -> str:
    return " or ".join(f'"{name}"' for name in chance.allows_for)


def allowance(chance: ChanceLevel) -> str:
    """What the design adds to the meaning of chance; empty for independent samples."""
    columns = kept_columns(chance)
    return columns and f"Genes that merely vary alike by {columns} count as chance."


def chance_sentence(chance: ChanceLevel, network: Network) -> str:
    count = chance.count_at(network.result.ranking)
    overall = f"The best {count:,} edges hold at most {USUAL_LEVEL:.0%} chance edges."
    if is_implausibly_many(count, network.result.ranking):
        overall += f" {_CHANCE_IS_NO_LIMIT}"
    if not len(network):
        return overall if count else _NOTHING_BEATS_CHANCE
    edges = f"these {len(network):,}" if network.is_top else "all those down to the weakest kept"
    here = f"Of {edges}, chance alone would give {percent(chance_share(chance, network))}."
    return f"{overall if count else _NOTHING_BEATS_CHANCE} {here}"


def kept_again(repeats: Repeats, network: Network) -> Floats:
    """For each followed edge of the network, the share of repeats that keep it."""
    shares = repeats.of(network.result.ranking, network.cutoff, network.edges)
    return shares[~np.isnan(shares)]


def samples_of(repeats: Repeats) -> str:
    if not repeats.by_unit:
        return f"{repeats.samples:,} random samples"
    return f"about {repeats.samples:,} samples, drawn as whole independent units"


def stability_sentence(repeats: Repeats, network: Network) -> str:
    shares = kept_again(repeats, network)
    return (
        f"Of {count_of(len(shares), 'edge')}, {int((shares >= STABLE).sum()):,} stay above the "
        f"cut-off in at least {STABLE:.0%} of {len(repeats)} repeats, each on "
        f"{samples_of(repeats)}."
    )


def agreement(draws: Repeats, network: Network) -> float:
    return float(kept_again(draws, network).mean())


def draws_sentence(draws: Repeats, network: Network) -> str:
    share = agreement(draws, network)
    verdict = "was large enough" if share >= ENOUGH_AGREEMENT else "should be larger"
    return (
        f"The ensemble {verdict}: with other random draws, {np.floor(100 * share):.0f}% of these "
        f"edges come back. {ENOUGH_AGREEMENT:.0%} is enough."
    )
