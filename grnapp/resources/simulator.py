"""Simulated steady-state expression data with a known network.

The model follows GeneNetWeaver (Schaffter, Marbach and Floreano 2011) in outline: a modular network
with hubs, signed Hill kinetics, a small random perturbation of every gene in every sample, and
noise. Unlike GeneNetWeaver's, the network has no feedback loops, so its steady state is exact.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from grnapp.arrays import Floats, Ints
from grnapp.errors import InputError

_GENES_PER_MODULE = 25
_REGULATORS_PER_MODULE = 5
_SHARE_WITHIN_MODULE = 0.75
_SHARE_ACTIVATING = 0.6
_MEAN_EXTRA_INPUTS = 1.5
_PERTURBATION = 0.7
_INTRINSIC_NOISE = 0.05
_MEASUREMENT_NOISE = 0.12
_BASAL_LEVEL = 0.02


@dataclass(frozen=True, eq=False)
class Simulation:
    """Expression data and the network that produced it."""

    expression: pd.DataFrame
    """Samples x genes: positive levels on a linear scale, where 1 is full activation."""
    edges: pd.DataFrame
    """The true edges: regulator, target and sign (1 activates, -1 represses)."""
    regulators: tuple[str, ...]
    """The genes that were allowed to regulate. Not every one of them has a target."""
    treated: tuple[str, ...] = ()
    """The samples that share a treatment on top of their own perturbations."""

    def counts(
        self, *, depth: float = 1000.0, dispersion: float = 0.02, seed: int = 0
    ) -> pd.DataFrame:
        """Sequence the samples: negative binomial counts, samples x genes.

        `depth` is the mean count of a gene in a typical sample; genes differ in abundance and
        samples in depth. A count's variance is mean + dispersion * mean**2. A depth of about 1 and
        a dispersion of about 0.3 give the shallow, mostly zero counts of single cells.
        """
        if depth <= 0 or dispersion <= 0:
            raise InputError("The depth and the dispersion must both be above 0.")
        rng = np.random.default_rng(seed)
        samples, genes = self.expression.shape
        means = self.expression.to_numpy() * rng.lognormal(0.0, 1.2, genes)
        means *= depth / means.mean() * rng.lognormal(0.0, 0.35, (samples, 1))
        counts = rng.poisson(means * rng.gamma(1 / dispersion, dispersion, means.shape))
        return pd.DataFrame(counts, index=self.expression.index, columns=self.expression.columns)


def simulate(
    genes: int = 100,
    samples: int = 100,
    *,
    regulators: int | None = None,
    treated: int = 0,
    seed: int = 0,
) -> Simulation:
    """Draw a network and one steady state of it for each sample.

    `regulators` is how many genes may regulate (default: all). In the last `treated` samples, the
    same tenth of those is also pushed up or down. The order of the genes says nothing about them.
    """
    regulators = genes if regulators is None else regulators
    if genes < 2 or samples < 1:
        raise InputError("A simulation needs at least 2 genes and 1 sample.")
    if not 1 <= regulators <= genes:
        raise InputError(f"The number of regulators must be between 1 and {genes}.")
    if not 0 <= treated <= samples:
        raise InputError(f"The number of treated samples must be between 0 and {samples}.")

    rng = np.random.default_rng(seed)
    sources, targets = _draw_network(genes, regulators, rng)
    signs = np.where(rng.random(len(sources)) < _SHARE_ACTIVATING, 1, -1)
    names = _numbered("G", genes)
    name_of = names[rng.permutation(genes)]

    perturbations = rng.normal(0.0, _PERTURBATION, (genes, samples))
    responders = rng.choice(regulators, max(1, regulators // 10), replace=False)
    response = rng.choice([-1.5, 1.5], (len(responders), 1)) * _PERTURBATION
    perturbations[responders, samples - treated :] += response
    levels = _steady_states(sources, targets, signs, perturbations, rng)
    levels *= rng.lognormal(0.0, _MEASUREMENT_NOISE, levels.shape)

    sample_names = _numbered("sample_", samples)
    edges = pd.DataFrame({"regulator": name_of[sources], "target": name_of[targets], "sign": signs})
    return Simulation(
        expression=pd.DataFrame(levels[np.argsort(name_of)].T, index=sample_names, columns=names),
        edges=edges.sort_values(["regulator", "target"], ignore_index=True),
        regulators=tuple(sorted(name_of[:regulators].tolist())),
        treated=tuple(sample_names[samples - treated :].tolist()),
    )


def _numbered(prefix: str, count: int) -> np.typing.NDArray[np.str_]:
    return np.array([f"{prefix}{number:0{len(str(count))}d}" for number in range(1, count + 1)])


def _draw_network(genes: int, regulators: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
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


def _steady_states(
    sources: Ints, targets: Ints, signs: Ints, perturbations: Floats, rng: np.random.Generator
) -> Floats:
    """Genes x samples: level = activation, its odds scaled by exp(perturbation), times noise.

    An edge's input is x^n / (x^n + k^n) for an activator at level x, and one minus that for a
    repressor. A gene's activation is the weighted mean of its inputs, or, where its regulators
    must cooperate, their weighted geometric mean.
    """
    genes, samples = perturbations.shape
    steepness = rng.uniform(1.5, 4.0, (len(sources), 1))
    threshold = rng.lognormal(0.0, 0.5, (len(sources), 1)) * 0.5
    weight = rng.uniform(0.3, 1.0, (len(sources), 1))
    cooperative = rng.random((genes, 1)) < 0.4
    noise = rng.lognormal(0.0, _INTRINSIC_NOISE, (genes, samples))

    def level(which: Ints, activation: Floats | float) -> Floats:
        active = activation * np.exp(perturbations[which])
        share: Floats = active / (active + 1 - activation)
        return (_BASAL_LEVEL + (1 - _BASAL_LEVEL) * share) * noise[which]

    depth = np.zeros(genes, dtype=np.intp)
    for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
        depth[target] = max(depth[target], depth[source] + 1)

    levels = np.empty((genes, samples))
    roots = np.flatnonzero(depth == 0)
    levels[roots] = level(roots, 0.5)
    for layer in range(1, depth.max() + 1):
        edges = np.flatnonzero(depth[targets] == layer)
        regulated, starts = np.unique(targets[edges], return_index=True)
        exponent = steepness[edges] * signs[edges, None]
        inputs = 1 / (1 + (threshold[edges] / levels[sources[edges]]) ** exponent)
        total = np.add.reduceat(weight[edges], starts)
        additive = np.add.reduceat(weight[edges] * inputs, starts) / total
        joint = np.exp(np.add.reduceat(weight[edges] * np.log(inputs), starts) / total)
        levels[regulated] = level(regulated, np.where(cooperative[regulated], joint, additive))
    return levels
