"""Decides, once for a run, whether the variation that many genes share is signal or nuisance.

In a compendium it is a nuisance, such as growth rate or a batch, and whitening evens it out. With
one treatment, one hub or a few cell types, it is the signal. So the data is whitened if many
principal components stand above noise (by the Marchenko-Pastur law), or if a large table has many
gene pairs beyond the strongest few. Even then it is not if regulators lead the variation: if they
are the closest gene of too many genes, or are hubs (`kernels/hubs.py`).
"""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.random import Generator

from grnapp.arrays import Bools, Floats, Ints
from grnapp.data.matrix import map_genes, part
from grnapp.data.prepared import PreparedData
from grnapp.engine.threads import serial_blas
from grnapp.kernels.components import components, lengths_of, noise_edge, to_unit_length
from grnapp.kernels.hubs import hubs_among
from grnapp.kernels.neighbours import nearest
from grnapp.kernels.scaled_table import as_array
from grnapp.methods.problem import Problem, stream_key
from grnapp.wording import count_of

_MOST_SAMPLES, _MOST_GENES, _GENES_FOLLOWED = 500, 2000, 1000
_FEW_DIRECTIONS = 10
_MARGIN = 1.1
"""The strongest direction of noise strays about its expected variance."""
_ENOUGH_TO_EVEN_OUT = 50
_LARGE, _MOST_SAMPLES_PAIRED, _LEAST_PAIRED = 500, 20_000, 1 / 3
_CONFIRMED = 2.33
"""The z-score that one chance pair in a hundred reaches."""
_LEAST_LEAD = 0.05

_verdicts: WeakKeyDictionary[PreparedData, tuple[bool, str]] = WeakKeyDictionary()
"""The Run page asks again at every click."""


def whitening_verdict(data: PreparedData) -> tuple[bool, str]:
    """Whether to whiten, and why. The choice of targets does not affect it."""
    if data not in _verdicts:
        with serial_blas():
            _verdicts[data] = _verdict(data)
    return _verdicts[data]


def _verdict(data: PreparedData) -> tuple[bool, str]:
    random = np.random.default_rng(stream_key("whitening"))
    samples = _shuffled(data.samples, random)
    problem = Problem.of(replace(data.of_samples(samples[:_MOST_SAMPLES]), targets=data.genes))
    values = as_array(problem.values)
    genes = random.permutation(np.flatnonzero(values.any(axis=0)))
    profiles = to_unit_length(values.T[genes])
    is_regulator = np.isin(genes, problem.regulators)

    loadings, variances = components(profiles[:_MOST_GENES], _MOST_SAMPLES)
    judged = len(loadings)
    # Copies and centring leave fewer free samples than there are samples.
    free = len(variances) if problem.samples <= judged else problem.samples - 1
    clear = int(np.count_nonzero(variances > noise_edge(judged, free)))
    axes = profiles[:judged].T @ loadings / variances
    rest = profiles[:judged] - loadings[:, :clear] @ axes[:, :clear].T

    found = clear + _fainter_directions(rest, judged - clear, free - clear)
    few = min(_FEW_DIRECTIONS, len(variances) // 3)
    directions = f"{count_of(found, 'direction')} of variation stood above noise"
    if found > few:
        why = f"{directions}, more than the {few} that could be taken for the signal itself"
    elif not (why := _pairs_beyond(data, random, samples, few)):
        return False, f"{directions}, and up to {few} are taken for the signal itself"
    if lead := _lead_of_regulators(profiles, is_regulator):
        return False, lead
    if len(hubs_among(np.flatnonzero(is_regulator), profiles @ axes, clear)):
        return False, "a regulator followed the strongest variation far better than other genes did"
    return True, why


def _shuffled(names: tuple[str, ...], random: Generator) -> Ints:
    """Positions, in an order that does not depend on that of the file."""
    return random.permutation(np.argsort(np.array(names, object), kind="stable"))


def _fainter_directions(rest: Floats, genes: int, samples: int) -> int:
    """How many components stand above noise once the clear ones are taken out.

    `genes` and `samples` are the degrees of freedom that are left. The rest is scaled again, since
    genes and cells with more noise than others would pass for directions.
    """
    rest = rest / lengths_of(rest)
    if samples >= _ENOUGH_TO_EVEN_OUT:
        rest /= lengths_of(rest.T).T
    variances = components(rest, _MOST_SAMPLES)[1][: min(genes, samples)].astype(float)
    taken = np.arange(len(variances))
    noise = np.cumsum(variances[::-1])[::-1] / (genes - taken)
    is_noise = variances <= _MARGIN * noise * noise_edge(genes - taken, samples - taken)
    return int(np.argmax(np.r_[is_noise, True]))


def _pairs_beyond(data: PreparedData, random: Generator, samples: Ints, directions: int) -> str:
    """Empty unless the table is large, and many genes go in pairs beyond its strongest directions.

    A small regulon is too faint to count as a direction, yet thousands of cells show its pairs.
    Each is picked in one half of the samples and tested in the other, since chance correlations of
    sparse counts have long tails.
    """
    if min(data.values.shape) <= _LARGE:
        return ""
    filled = np.concatenate(map_genes(lambda block: (block != 0).sum(axis=0), data.values))
    genes = _shuffled(data.genes, random)
    best_measured = genes[np.argsort(-filled[genes], kind="stable")[:_GENES_FOLLOWED]]
    rest = part(data.values, samples[:_MOST_SAMPLES_PAIRED], best_measured).T
    rest = to_unit_length(rest - rest.mean(axis=1, keepdims=True))
    loadings, variances = components(rest, directions)
    loadings, variances = loadings[:, :directions], variances[:directions]
    # Cut down to the size of the others: taking them out whole would itself pair genes.
    usual = max(len(rest) - variances.sum(), 0) / (len(rest) - directions)
    rest -= loadings * ((1 - np.sqrt(usual / variances)) / variances) @ (loadings.T @ rest)
    first, second = map(to_unit_length, np.array_split(rest, 2, axis=1))
    partners = nearest(first, 1, either_sign=True)[0][:, 0]
    picked, tested = (np.einsum("ij,ij->i", half, half[partners]) for half in (first, second))
    share = np.mean(np.sign(picked) * tested * np.sqrt(second.shape[1]) > _CONFIRMED)
    if share <= _LEAST_PAIRED:
        return ""
    return (
        f"beyond the {count_of(directions, 'strongest direction')} of variation, {share:.0%} of "
        "the best-measured genes still went with another gene in both halves of the samples"
    )


def _lead_of_regulators(profiles: Floats, is_regulator: Bools) -> str:
    """Empty unless regulators are the closest gene of clearly more genes than their share."""
    likeness = np.abs(profiles[:_GENES_FOLLOWED] @ profiles.T)
    np.fill_diagonal(likeness, 0)
    leading, expected = is_regulator[likeness.argmax(axis=1)].mean(), is_regulator.mean()
    if leading - expected <= _LEAST_LEAD + 2 * np.sqrt(expected * (1 - expected) / len(likeness)):
        return ""
    return (
        f"the closest gene was a regulator for {leading:.0%} of genes, where {expected:.0%} were "
        "expected, so the regulators' own expression leads the variation"
    )
