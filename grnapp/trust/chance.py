"""The share of edges above a cut-off that chance alone would give.

Scores from a separate run on shuffled data cannot be compared with the real ones: most methods
score an edge against its rivals. So the method is run on the genes together with a decoy of each,
all decoys having their samples moved in the same way. The decoys keep their own hubs and
modules, and an edge between a gene and a decoy is one between genes that share nothing but the
design. There are as many such pairs in each direction as there are real pairs.
"""

from dataclasses import dataclass, replace

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.data.matrix import Matrix, side_by_side
from grnapp.data.prepared import PreparedData
from grnapp.engine.memory import Sizes, Use, memory_at_rest, working_values
from grnapp.engine.progress import Monitor
from grnapp.errors import InputError
from grnapp.inference.rerunning import Inference, require_repeats, steps
from grnapp.ranking.edge_lookup import last_ranks
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.trust.decoys import Decoys, columns_kept, why_no_decoys

USUAL_LEVEL, LAXEST_LEVEL = 0.05, 0.2

_REAL, _DECOY = "real ", "shuffled "
_GRID_STEP = 1.005
_PSEUDO_COUNT = 1
"""Chance edges that are assumed beyond those seen, so that 5% takes 20 edges or more."""


@dataclass(frozen=True, eq=False)
class ChanceLevel:
    counts: Ints
    """Cut-offs, as rising numbers of top edges."""
    shares: Floats
    """The estimated share of chance edges at each. It never falls."""
    shuffles: int
    allows_for: tuple[str, ...] = ()
    """The design's columns whose structure the decoys kept."""

    def share_at(self, counts: int | Ints) -> Floats:
        """The share of chance edges among the best `counts`."""
        shares: Floats = np.r_[self.shares, 1.0][np.searchsorted(self.counts, counts)]
        return shares

    def of(self, ranking: Ranking, edges: Edges) -> Floats:
        """For each edge, the share at the strictest cut-off that keeps it: its q-value."""
        shares: Floats = self.share_at(last_ranks(ranking, edges)).round(6)
        return shares

    def count_at(self, ranking: Ranking, level: float = USUAL_LEVEL) -> int:
        """The most top edges with at most this share of chance edges. Ties are never parted."""
        require_level(level)
        count = int(self.counts[self.shares <= level].max(initial=0))
        scores = ranking.sorted_scores
        if count >= len(scores):
            return len(scores)
        return len(scores) - int(scores.searchsorted(scores[-count - 1], side="right"))


def require_level(level: float) -> None:
    if not 0 < level < 1:
        raise InputError(f"A share of chance edges is between 0 and 1, such as 0.05, not {level}.")


def require_decoys(data: PreparedData) -> None:
    if obstacle := why_no_decoys(data.design):
        raise InputError(obstacle)


def usual_shuffles(data: PreparedData) -> int:
    """With few units or few genes, much depends on the luck of one shuffle."""
    pairs = len(data.regulators) * len(data.targets)
    units = len(data.samples) if data.design.are_cells else data.design.unit_count
    if units <= 30:
        return 10 if units <= 12 and len(data.samples) <= 60 else 5
    return 3 if pairs <= 100_000 or len(data.regulators) <= 30 else 1


def cost_in_runs(data: PreparedData) -> int:
    """Each shuffle has twice the regulators and twice the targets."""
    return 4 * usual_shuffles(data)


def use_of_chance(data: PreparedData, sizes: Sizes, workers: int) -> Use:
    doubled = sizes.doubled()
    # The doubled ranking is put in order a quarter at a time.
    counting = (doubled.members + (doubled.members > 1) + 0.25) * doubled.pairs
    values = 2 * doubled.held + max(working_values(doubled, workers), counting)
    return Use(int(memory_at_rest(sizes) + 4 * values), runs=cost_in_runs(data))


def chance_level(
    inference: Inference, *, shuffles: int | None = None, monitor: Monitor | None = None
) -> ChanceLevel:
    data = inference.data
    require_decoys(data)
    shuffles = usual_shuffles(data) if shuffles is None else shuffles
    require_repeats(shuffles, "shuffles")
    pairs = len(data.regulators) * len(data.targets)
    grid = _GRID_STEP ** np.arange(np.log(pairs) / np.log(_GRID_STEP))
    counts = np.unique(np.r_[grid.astype(np.int64), pairs])

    found, decoys = np.zeros((2, len(counts))), Decoys(inference)
    columns = columns_kept(data.design)
    for shuffle, step in enumerate(steps(monitor, shuffles)):
        doubled = _with_decoys(data, decoys.values(shuffle))
        found += _decoy_edges(
            inference.rerun(doubled, step, "decoys", shuffle),
            counts,
            without_twins=bool(columns) or data.design.are_cells,
        )
    # Edges to decoys show what a lucky hub gathers, and edges from decoys what an unexplained
    # target does. Taking the larger count covers both.
    shares = found.max(axis=0) / shuffles / counts
    # Without decoys an edge has half as many rivals, which can double the odds of a chance edge.
    shares = 2 * shares / (1 + shares) + _PSEUDO_COUNT / counts
    return ChanceLevel(counts, never_falling(shares), shuffles, columns)


def never_falling(shares: Floats) -> Floats:
    """Each share, or that of a longer list if it is lower (Storey's q-value), and 1 at most."""
    lowest: Floats = np.minimum.accumulate(np.minimum(shares, 1)[::-1])[::-1]
    return lowest


def _with_decoys(data: PreparedData, decoys: Matrix) -> PreparedData:
    def doubled(genes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(prefix + gene for prefix in (_REAL, _DECOY) for gene in genes)

    # A sample sheet's knock-outs still find their genes by the old names.
    old_names = {**data.aliases, **{gene: gene for gene in data.genes}}
    return replace(
        data,
        values=side_by_side(data.values, decoys),
        genes=doubled(data.genes),
        regulators=doubled(data.regulators),
        targets=doubled(data.targets),
        aliases={name: _REAL + gene for name, gene in old_names.items()},
    )


def _decoy_edges(doubled: Ranking, counts: Ints, *, without_twins: bool) -> Floats:
    """The edges to decoys, and those from decoys, that match the best `counts` real edges."""
    # Genes are in the order of their names, so the real ones come first.
    rows, columns = len(doubled.regulators) // 2, len(doubled.targets) // 2
    # A gene and its own decoy share their response to the design more than any two genes do.
    names = doubled.regulators[:rows], doubled.targets[:columns]
    twins = np.intersect1d(*names, return_indices=True)[1:]

    def in_order(block: Floats) -> Floats:
        block = block.copy()
        if without_twins:
            block[twins] = 0
        block.ravel().sort()
        return block.ravel()

    real = in_order(doubled.scores[:rows, :columns])
    cuts = real[-counts]

    def reaching(scores: Floats) -> Ints:
        return len(scores) - np.searchsorted(scores, cuts)

    reached = reaching(real)
    del real
    blocks = doubled.scores[:rows, columns:], doubled.scores[rows:, :columns]
    # A cut-off among equal scores keeps the same part of the decoys as of the real edges.
    return np.stack([reaching(in_order(block)) for block in blocks]) * counts / reached
