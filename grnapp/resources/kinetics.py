"""A random regulatory network, and how its genes respond to their regulators.

The model follows GeneNetWeaver (Schaffter, Marbach and Floreano 2011) in outline: a modular network
with hubs and signed Hill kinetics. It has no feedback loops, so its steady state is exact.
"""

from __future__ import annotations

import numpy as np

from grnapp.arrays import Floats, Ints

_GENES_PER_MODULE = 25
_REGULATORS_PER_MODULE = 5
_SHARE_WITHIN_MODULE = 0.75
_MEAN_EXTRA_INPUTS = 1.5
_BASAL_LEVEL = 0.02


def draw_network(genes: int, regulators: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Edges as (sources, targets), sorted by target. A source always precedes its target."""
    modules = max(1, min(genes // _GENES_PER_MODULE, regulators // _REGULATORS_PER_MODULE))
    # A heavy tail makes hubs; the cap keeps one of them from owning the whole network.
    appeal = np.minimum(1 + rng.pareto(1.0, regulators), 40.0)
    # The first gene of each module has no regulator.
    targets = np.repeat(
        np.arange(modules, genes), 1 + rng.poisson(_MEAN_EXTRA_INPUTS, genes - modules)
    )

    def draw_sources(pool: Ints, targets: Ints) -> Ints:
        cumulative = np.cumsum(appeal[pool])
        available = cumulative[np.searchsorted(pool, targets) - 1]
        drawn: Ints = pool[np.searchsorted(cumulative, rng.random(len(targets)) * available)]
        return drawn

    sources = draw_sources(np.arange(regulators), targets)
    module_of_edge = np.where(
        rng.random(len(targets)) < _SHARE_WITHIN_MODULE, targets % modules, -1
    )
    for module in range(modules):
        inside = np.flatnonzero(module_of_edge == module)
        sources[inside] = draw_sources(np.arange(module, regulators, modules), targets[inside])
    targets, sources = np.divmod(np.unique(targets * genes + sources), genes)
    return sources, targets


class Kinetics:
    """A gene tends to the level of its activation, whose odds are scaled by exp(perturbation).

    An edge's input is x^n / (x^n + k^n) for an activator at level x, and one minus that for a
    repressor. A gene's activation is the weighted mean of its inputs, or, where its regulators
    must cooperate, their weighted geometric mean. All arrays are genes x samples.
    """

    def __init__(
        self, genes: int, sources: Ints, targets: Ints, signs: Ints, rng: np.random.Generator
    ) -> None:
        self._sources, self._targets = sources, targets
        self._exponent = rng.uniform(1.5, 4.0, (len(sources), 1)) * signs[:, None]
        self._threshold = rng.lognormal(0.0, 0.5, (len(sources), 1)) * 0.5
        self._weight = rng.uniform(0.3, 1.0, (len(sources), 1))
        self._cooperative = rng.random((genes, 1)) < 0.4

    def steady_states(self, perturbations: Floats, noise: Floats) -> Floats:
        """Each level is multiplied by its `noise` before it acts on other genes."""
        depth = np.zeros(len(perturbations), dtype=np.intp)
        for source, target in zip(self._sources.tolist(), self._targets.tolist(), strict=True):
            depth[target] = max(depth[target], depth[source] + 1)
        levels = _level(0.5, perturbations) * noise
        for layer in range(1, depth.max() + 1):
            genes, activation = self._activation(levels, depth[self._targets] == layer)
            levels[genes] = _level(activation, perturbations[genes]) * noise[genes]
        return levels

    def tendencies(self, levels: Floats, perturbations: Floats) -> Floats:
        """Where each gene would settle if its regulators stayed at these levels."""
        activations = np.full(levels.shape, 0.5)
        genes, activations[genes] = self._activation(levels, slice(None))
        return _level(activations, perturbations)

    def _activation(self, levels: Floats, edges: Ints | slice) -> tuple[Ints, Floats]:
        genes, starts = np.unique(self._targets[edges], return_index=True)
        ratios, weight = self._threshold[edges] / levels[self._sources[edges]], self._weight[edges]
        inputs = 1 / (1 + ratios ** self._exponent[edges])
        total = np.add.reduceat(weight, starts)
        additive = np.add.reduceat(weight * inputs, starts) / total
        joint = np.exp(np.add.reduceat(weight * np.log(inputs), starts) / total)
        return genes, np.where(self._cooperative[genes], joint, additive)


def _level(activation: Floats | float, perturbations: Floats) -> Floats:
    active = activation * np.exp(perturbations)
    share: Floats = active / (active + 1 - activation)
    return _BASAL_LEVEL + (1 - _BASAL_LEVEL) * share
