"""The default's direct form, for data whose strongest variation is the signal.

An edge's strength is the size of the sum of the two genes' correlation and `_PROGRAM_WEIGHT` times
their likeness within the components above noise. `direct_scores` weighs that by how well the
regulator explains the gene beside its rivals, so most of the best edges go to a few regulators.
"""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.components import components, noise_edge
from grnapp.kernels.hubs import hubs_among
from grnapp.kernels.scaled_table import products_of
from grnapp.methods.problem import Problem
from grnapp.parallel import map_chunks

_MOST_PROGRAMS, _PASSES = 50, 10
_PROGRAM_WEIGHT = 2
_MOST_SAMPLES_TRUSTED = 60
"""With more, the likeliest regulator would take a gene whole, though it may have several."""
_CLOSEST, _LEAST_LOG_ROOT = 0.9999, -20
_GENES_AT_ONCE = 512


def direct_scores(problem: Problem) -> Floats:
    """Regulators x genes: strength * sqrt(sqrt(share) * reach).

    A gene is shared among the regulators in proportion to the likelihood of each as its cause. A
    regulator's reach is the sum of its shares. A hub weighs as much as all the regulators that
    follow it, since among few samples one of them fits nearly any gene better by luck.
    """
    values, rows, samples = problem.values, problem.regulators, problem.samples
    programs, hubs = _programs_and_hubs(problem)
    of_regulators = _PROGRAM_WEIGHT * programs[rows]
    scores = products_of(values, rows)
    followers = (np.square(scores[np.ix_(hubs, rows)] / samples) - 1 / samples).sum(axis=1)
    head_starts = np.log(np.maximum(followers, 1))[:, None] / 4

    def score(genes: slice) -> Floats:
        correlations = scores[:, genes] / np.float32(samples)
        among = np.flatnonzero((rows >= genes.start) & (rows < genes.stop))
        own = among, rows[among] - genes.start
        correlations[own] = 0
        # Logarithms of the likelihoods' fourth roots, so that nothing underflows.
        roots = np.log1p(-np.minimum(np.square(correlations), _CLOSEST))
        roots *= -min(samples, _MOST_SAMPLES_TRUSTED) / 8
        roots[hubs] += head_starts
        roots -= roots.max(axis=0)
        np.exp(np.maximum(roots, _LEAST_LOG_ROOT, out=roots), out=roots)
        roots[own] = 0
        shares = np.square(np.square(roots))
        totals = np.maximum(shares.sum(axis=0), 1)
        correlations += of_regulators @ programs[genes].T
        np.multiply(np.abs(correlations), roots / totals**0.25, out=scores[:, genes])
        reach: Floats = shares @ (1 / totals)
        return reach

    scores *= np.sqrt(sum(map_chunks(score, len(problem.genes), _GENES_AT_ONCE)))[:, None]
    return scores


def _programs_and_hubs(problem: Problem) -> tuple[Floats, Ints]:
    """Genes x the components that stand above noise, with the weaker ones lifted half-way.

    Inner products of these rows are free of most noise, which in single cells is most variance.
    """
    samples, genes = problem.values.shape
    loadings, variances = components(problem.values.T, _MOST_PROGRAMS, passes=_PASSES)
    count = min(_MOST_PROGRAMS, int(np.sum(variances > samples * noise_edge(genes, samples))))
    loadings /= np.float32(np.sqrt(samples))
    programs = loadings[:, :count] * (variances[:1] / variances[:count]) ** 0.25
    return programs, hubs_among(problem.regulators, loadings, count)
