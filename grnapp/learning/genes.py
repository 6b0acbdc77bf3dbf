"""How alike the genes are in the data. Nothing here has seen a known edge."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components
from scipy.stats import rankdata

from grnapp.arrays import Floats, Ints
from grnapp.parallel import map_chunks

_COMPONENTS, _CELL_COMPONENTS, _MANY_SAMPLES = 300, 100, 1000
_WHITE, _SHARP, _PLAIN = 0.7, 0.9, 0.999
"""Shrinkage, as in `regulon`. The lower it is, the less counts what many genes share."""
_NEIGHBOURS, _GENES_AT_ONCE = 10, 512
_LARGEST_GROUP = 0.1


@dataclass(frozen=True, eq=False)
class Genes:
    """Each array has a row for each gene. Profiles have unit length."""

    white: Floats
    plain: Floats
    smooth: Floats
    """A profile between those two, together with those of the gene's neighbours."""
    levels: Floats
    """The ranks, from 0 to 1, of the gene's mean and spread."""
    neighbours: csr_array
    """Genes x genes. A row's weights add up to nearly 1 if it has close neighbours."""
    groups: Ints
    """Genes so alike, as in an operon, that one's regulators give away the others'."""

    @classmethod
    def of(cls, values: Floats, columns: Ints) -> Genes:
        """For these columns of samples x genes."""
        means, spreads = values.mean(axis=0), values.std(axis=0)
        loadings, variances = _components((values - means) / spreads)
        white, sharp, plain = (
            _unit(loadings[columns] * np.sqrt(variances / (variances + each / (1 - each))))
            for each in (_WHITE, _SHARP, _PLAIN)
        )
        nearest, likeness = _nearest(sharp)
        weights = np.maximum(likeness, 0) ** 4
        neighbours = as_rows(
            weights / (weights.sum(axis=1, keepdims=True) + 0.05), nearest, len(sharp)
        )
        levels = rankdata(np.c_[means, spreads][columns], axis=0) / len(columns)
        smooth, groups = _unit(sharp + neighbours @ sharp), _groups(_nearest(white, 1)[0][:, 0])
        return cls(white, plain, smooth, levels.astype(np.float32), neighbours, groups)


def strongest(likeness: Floats, count: int) -> tuple[Ints, Floats]:
    """The columns of each row's greatest values, and those values."""
    columns = np.argpartition(likeness, -min(count, likeness.shape[1]), axis=1)[:, -count:].copy()
    return columns, np.take_along_axis(likeness, columns, axis=1)


def as_rows(values: Floats, columns: Ints, width: int) -> csr_array:
    starts = np.arange(len(values) + 1) * values.shape[1]
    return csr_array((values.ravel(), columns.ravel(), starts), shape=(len(values), width))


def _components(standard: Floats) -> tuple[Floats, Floats]:
    """With every sample given the same say. Among many cells, the weak ones are only noise."""
    from sklearn.utils.extmath import randomized_svd

    standard = _unit(standard)
    standard -= standard.mean(axis=0)
    count = _CELL_COMPONENTS if len(standard) > _MANY_SAMPLES else _COMPONENTS
    loadings, lengths, _ = randomized_svd(
        _unit(standard.T), min(count, *standard.shape), n_iter=3, random_state=0
    )
    return loadings, lengths**2


def _unit(rows: Floats) -> Floats:
    rows /= np.sqrt(np.maximum(np.einsum("ij,ij->i", rows, rows), 1e-30))[:, None]
    return rows


def _nearest(profiles: Floats, count: int = _NEIGHBOURS) -> tuple[Ints, Floats]:
    def search(chunk: slice) -> tuple[Ints, Floats]:
        likeness = profiles[chunk] @ profiles.T
        np.fill_diagonal(likeness[:, chunk], -1)
        return strongest(likeness, count)

    columns, values = zip(*map_chunks(search, len(profiles), _GENES_AT_ONCE), strict=True)
    return np.concatenate(columns), np.concatenate(values)


def _groups(nearest: Ints) -> Ints:
    """Each gene joins its nearest. A group that would swallow the others is taken apart."""
    size, own = len(nearest), np.arange(len(nearest))
    links = coo_array((np.ones(size), (own, nearest)), shape=(size, size))
    groups = connected_components(links, directed=False)[1]
    is_too_large = np.bincount(groups)[groups] > _LARGEST_GROUP * size
    return np.unique(np.where(is_too_large, size + own, groups), return_inverse=True)[1]
