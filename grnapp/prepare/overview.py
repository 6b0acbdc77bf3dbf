"""Numbers that show at a glance whether the samples are comparable."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.data.embedding import Embedding, coordinates_in
from grnapp.data.matrix import Matrix, dense, evenly_spaced, moments, part
from grnapp.data.prepared import PreparedData
from grnapp.read.cells.numbers import NumberStyle

QUANTILES = (0.0, 0.25, 0.5, 0.75, 1.0)
_BLOCK_VALUES = 2**22
MOST_DRAWN = 5000
"""No figure shows more samples, and the components are fitted to no more."""
_PCA_GENES = 2000


@dataclass(frozen=True, eq=False)
class PrincipalComponents:
    scores: Floats
    """Samples x the first two."""
    explained: Floats
    """Each component's share of the variance of the genes used."""
    gene_count: int
    """How many genes were used: the most variable ones."""

    @property
    def embedding(self) -> Embedding:
        x, y = (f"PC{n + 1} ({self.explained[n]:.0%} of variance)" for n in range(2))
        return Embedding(self.scores[:, :2], (x, y))


def embedding_of(data: PreparedData) -> Embedding:
    """The file's or the sample sheet's own UMAP or t-SNE, or else two principal components."""
    return stated_embedding(data.annotations) or principal_components(data.values).embedding


def stated_embedding(columns: Mapping[str, Sequence[str]]) -> Embedding | None:
    if not (axes := coordinates_in(columns)):
        return None
    (x_title, x), (y_title, y) = axes.items()
    parse = NumberStyle().parse  # Coordinates have no thousands, so a comma marks decimals.
    points = np.array(
        [[parse(cell.replace(",", ".")) for cell in axis] for axis in (x, y)], float
    ).T
    return Embedding(np.where(np.isfinite(points), points, np.nan), (x_title, y_title))


def sample_quantiles(values: Matrix) -> Floats:
    """`drawn_samples` x `QUANTILES`, as read or as prepared. Missing values are passed over."""
    drawn, step = drawn_samples(values.shape[0]), max(1, _BLOCK_VALUES // values.shape[1])
    if not isinstance(values, np.ndarray):
        values, drawn = values[drawn].tocsr(), np.arange(len(drawn))
    blocks = (dense(values[drawn[start : start + step]]) for start in range(0, len(drawn), step))
    return np.vstack([*map(_block_quantiles, blocks)])


def drawn_samples(count: int) -> Ints:
    return evenly_spaced(count, MOST_DRAWN)


def _block_quantiles(block: Floats) -> Floats:
    # One sort is several times quicker than np.nanquantile, and it puts NaN last.
    ordered = np.sort(np.ascontiguousarray(block), axis=1)
    places = np.outer(np.maximum((~np.isnan(ordered)).sum(axis=1) - 1, 0), QUANTILES)
    below = np.take_along_axis(ordered, np.floor(places).astype(int), axis=1)
    above = np.take_along_axis(ordered, np.ceil(places).astype(int), axis=1)
    return np.asarray(below + (above - below) * (places % 1))


def principal_components(values: Matrix) -> PrincipalComponents:
    """PCA of prepared values (samples x genes) on the 2,000 most variable genes, not rescaled."""
    from scipy.linalg import eigh

    chosen = np.sort(np.argsort(-moments(values)[1], kind="stable")[:_PCA_GENES])
    centred = part(values, drawn_samples(values.shape[0]), chosen)
    centred -= (means := centred.mean(axis=0, dtype=np.float64))
    is_tall = len(centred) > len(chosen)
    gram = centred.T @ centred if is_tall else centred @ centred.T
    squares, vectors = eigh(gram, subset_by_index=(max(0, len(gram) - 2), len(gram) - 1))
    squares, vectors = np.maximum(squares[::-1], 0), vectors[:, ::-1]
    if is_tall:
        axes = np.zeros((values.shape[1], len(squares)), np.float32)
        axes[chosen] = vectors
        scores = values @ axes - (means @ vectors).astype(np.float32)
    else:
        scores = vectors * np.sqrt(squares)
    # The sign of a component is arbitrary; fixing it keeps the plot from flipping.
    scores *= np.sign(scores[np.abs(scores).argmax(axis=0), np.arange(len(squares))])
    return PrincipalComponents(scores, squares / gram.trace(dtype=np.float64), len(chosen))
