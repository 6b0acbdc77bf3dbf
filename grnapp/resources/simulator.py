"""Simulated expression data with a known network: steady states, or courses in time."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd

from grnapp.arrays import Floats
from grnapp.errors import InputError
from grnapp.resources.kinetics import Kinetics, draw_network

_Names: TypeAlias = np.typing.NDArray[np.str_]

_SHARE_ACTIVATING = 0.6
_PERTURBATION = 0.7
_INTRINSIC_NOISE = 0.05
_MEASUREMENT_NOISE = 0.12
_TIMES = (0, 0.5, 1, 1.5, 2, 3, 4, 5, 5.5, 6, 6.5, 7, 8, 9, 10)
_SHARE_PUSHED = 1 / 3
_PUSH = 1.5
_FLUCTUATION = 0.1
_PROTEIN_LIFETIME = 0.5
_LONGEST_STEP = 0.05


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
    sample_sheet: pd.DataFrame | None = None
    """For a time course or replicates: which samples belong together."""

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
    replicates: int = 1,
    seed: int = 0,
) -> Simulation:
    """Draw a network and one steady state of it for each sample.

    `regulators` is how many genes may regulate (default: all). In the last `treated` samples, the
    same tenth of those is also pushed up or down. Each run of `replicates` samples shares its
    perturbations and differs by noise. The order of the genes says nothing about them.
    """
    if samples < 1 or replicates < 1:
        raise InputError("A simulation needs at least 1 sample and 1 replicate.")
    if not 0 <= treated <= samples:
        raise InputError(f"The number of treated samples must be between 0 and {samples}.")
    rng = np.random.default_rng(seed)
    network = _Network(genes, regulators, rng)
    condition = np.arange(samples) // replicates
    perturbations = rng.normal(0.0, _PERTURBATION, (genes, condition[-1] + 1))[:, condition]
    responders = rng.choice(network.regulators, max(1, network.regulators // 10), replace=False)
    response = rng.choice([-1.5, 1.5], (len(responders), 1)) * _PERTURBATION
    perturbations[responders, samples - treated :] += response
    kinetics = network.draw_kinetics(rng)
    noise = rng.lognormal(0.0, _INTRINSIC_NOISE, (genes, samples))
    sheet = {"condition": _numbered("condition_", condition[-1] + 1)[condition]}
    levels = kinetics.steady_states(perturbations, noise)
    return network.measured(levels, rng, sheet if replicates > 1 else {}, treated)


def simulate_time_courses(
    genes: int = 100,
    conditions: int = 10,
    *,
    times: Sequence[float] = _TIMES,
    regulators: int | None = None,
    replicates: int = 1,
    paired: bool = True,
    seed: int = 0,
) -> Simulation:
    """Draw a network, and follow it through `times`, in units of a typical mRNA's lifetime.

    Each condition pushes a third of the genes from time 0, and lets them relax from half-way.
    Genes fluctuate, and act through proteins, which trail their mRNA. A replicate is one culture
    followed through time if `paired`; otherwise every sample is a culture of its own.
    """
    if conditions < 1 or replicates < 1:
        raise InputError("A simulation needs at least 1 condition and 1 replicate.")
    if len(times) < 2 or times[0] < 0 or np.diff(times).min() <= 0:
        raise InputError("Give two or more rising times, from 0 on.")
    rng = np.random.default_rng(seed)
    network = _Network(genes, regulators, rng)
    kinetics = network.draw_kinetics(rng)
    condition, replicate, point = np.indices((conditions, replicates, len(times))).reshape(3, -1)
    series = condition * replicates + replicate
    culture = series if paired else np.arange(len(series))
    pushes = rng.normal(0.0, _PUSH, (genes, conditions))
    pushes *= rng.random(pushes.shape) < _SHARE_PUSHED
    pushes = pushes[:, condition[np.unique(culture, return_index=True)[1]]]
    levels = _followed(kinetics, pushes, times, rng)[point, :, culture].T
    sheet = {
        "condition": _numbered("condition_", conditions)[condition],
        **({"series": _numbered("series_", series[-1] + 1)[series]} if paired else {}),
        "time": np.array([f"{time:g}" for time in times])[point],
    }
    return network.measured(levels, rng, sheet)


def _followed(
    kinetics: Kinetics, pushes: Floats, times: Sequence[float], rng: np.random.Generator
) -> Floats:
    """Times x genes x cultures. They rest for a while before time 0, so that they differ there."""
    lifetimes = rng.lognormal(0.0, 0.5, (len(pushes), 1))
    levels = proteins = kinetics.steady_states(0 * pushes, np.ones(pushes.shape))
    now, states = -2.0, []
    for time in times:
        moments, step = np.linspace(
            now, time, int((time - now) / _LONGEST_STEP) + 1, endpoint=False, retstep=True
        )
        for moment in moments:
            tendencies = kinetics.tendencies(proteins, pushes * (0 <= moment < times[-1] / 2))
            proteins = levels + (proteins - levels) * np.exp(-step / _PROTEIN_LIFETIME)
            levels = tendencies + (levels - tendencies) * np.exp(-step / lifetimes)
            levels *= rng.lognormal(0.0, _FLUCTUATION * np.sqrt(step), levels.shape)
        now = time
        states.append(levels)
    return np.stack(states)


class _Network:
    def __init__(self, genes: int, regulators: int | None, rng: np.random.Generator) -> None:
        self.regulators = genes if regulators is None else regulators
        if genes < 2:
            raise InputError("A simulation needs at least 2 genes.")
        if not 1 <= self.regulators <= genes:
            raise InputError(f"The number of regulators must be between 1 and {genes}.")
        self._sources, self._targets = draw_network(genes, self.regulators, rng)
        self._signs = np.where(rng.random(len(self._sources)) < _SHARE_ACTIVATING, 1, -1)
        self._names = _numbered("G", genes)[rng.permutation(genes)]

    def draw_kinetics(self, rng: np.random.Generator) -> Kinetics:
        return Kinetics(len(self._names), self._sources, self._targets, self._signs, rng)

    def measured(
        self,
        levels: Floats,
        rng: np.random.Generator,
        sheet: Mapping[str, _Names],
        treated: int = 0,
    ) -> Simulation:
        levels = levels * rng.lognormal(0.0, _MEASUREMENT_NOISE, levels.shape)
        names, order = self._names, np.argsort(self._names)
        samples = _numbered("sample_", levels.shape[1])
        edges = pd.DataFrame(
            {"regulator": names[self._sources], "target": names[self._targets], "sign": self._signs}
        )
        return Simulation(
            expression=pd.DataFrame(levels[order].T, index=samples, columns=names[order]),
            edges=edges.sort_values(["regulator", "target"], ignore_index=True),
            regulators=tuple(sorted(names[: self.regulators].tolist())),
            treated=tuple(samples[len(samples) - treated :].tolist()),
            sample_sheet=pd.DataFrame(sheet, index=samples) if sheet else None,
        )


def _numbered(prefix: str, count: int) -> _Names:
    return np.array([f"{prefix}{number:0{len(str(count))}d}" for number in range(1, count + 1)])
