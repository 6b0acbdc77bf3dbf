"""The steps of preparation that change values.

They work on a block of genes at a time. Sparse data stays sparse where its zeros stay zeros.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from grnapp.arrays import Bools, Floats, Ints
from grnapp.data.matrix import dense, moments, require_dense, rewritten
from grnapp.errors import InputError
from grnapp.parallel import map_chunks
from grnapp.prepare import depth
from grnapp.prepare.choices import Preparation
from grnapp.prepare.cleaning import count_where, ranges_of
from grnapp.prepare.draft import Draft
from grnapp.prepare.normalising import depths_of
from grnapp.prepare.scale import Scale
from grnapp.wording import count_of, some_of

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csc_array

Result = TypeVar("Result")

_BLOCK_VALUES = 2**19


@dataclass(frozen=True)
class Transform:
    factors: Floats | None = None
    """Each sample's depth."""
    match_low_counts: bool = False
    log: bool = False
    batches: tuple[Ints, ...] = ()
    """The samples of each batch."""

    def __call__(self, block: Floats, genes: Sequence[str]) -> Floats:
        gaps = np.isnan(block)
        has_gaps = gaps.any()
        if self.factors is not None:
            if has_gaps:
                levels = np.nanmean(block / self.factors[:, None], axis=0)
                block = np.where(gaps, levels * self.factors[:, None], block)
            if self.match_low_counts:
                block = depth.at_median_depth(block, self.factors, genes)
            else:
                block = block / self.factors[:, None]
        block = self._logged(block)
        if has_gaps or self.batches:
            block = self._centred_and_filled(block, gaps)
        return block

    def of_stored(self, block: csc_array, _: slice) -> csc_array:
        """The same for a sparse block, which `why_dense` has let pass."""
        depths = 1 if self.factors is None else self.factors[block.indices]
        block.data = self._logged(block.data / depths)
        block.eliminate_zeros()
        return block

    def why_dense(self, *, has_gaps: bool) -> str:
        """The step, if any, that takes whole genes."""
        steps = {
            "Centring by batch": bool(self.batches),
            "Matching low counts": self.match_low_counts and self.factors is not None,
            "Filling missing values": has_gaps,
        }
        return next((step for step, is_taken in steps.items() if is_taken), "")

    def _logged(self, values: Floats) -> Floats:
        values = values.astype(np.float32)
        return np.log2(np.maximum(values, 0) + 1) if self.log else values

    def _centred_and_filled(self, block: Floats, gaps: Bools) -> Floats:
        values = np.where(gaps, 0, block).astype(np.float64)
        means = values.sum(axis=0) / (~gaps).sum(axis=0)
        for samples in self.batches:
            seen = np.maximum((~gaps[samples]).sum(axis=0), 1)
            values[samples] += means - values[samples].sum(axis=0) / seen
        return np.where(gaps, means, values).astype(np.float32)


def plan(draft: Draft, scale: Scale, choices: Preparation) -> Transform:
    """Decide on depth and log while all genes are still there to judge by."""
    if scale == "logged":
        draft.note(
            "scale",
            "The values need no log or normalisation, and were left as they are.",
            "Values were used without further normalisation or transformation.",
        )
        return Transform()
    are_counts = scale == "counts"
    draft.note("scale", f"The values are {'counts' if are_counts else 'on a linear scale'}.")
    normalise, match = choices.normalise_depth, choices.match_low_counts
    factors = None if normalise is False else depths_of(draft, are_counts, is_asked=bool(normalise))
    # Cells rank slightly better if they are only divided, and their decoys allow for depth.
    match = are_counts and (not draft.are_cells if match is None else match)
    if factors is not None:
        how = ": high counts by scaling, low counts by matching quantiles" * match
        draft.note(
            "values",
            "Brought all samples to the median depth "
            f"(they differed up to {factors.max() / factors.min():.1f}-fold){how}.",
            f"Samples were normalised to the median sequencing depth{how}.",
        )
    if choices.log_transform:
        negatives = count_where(draft.values, lambda values: values < 0, 0).any()
        taken = f"log2(value + 1){', with negative values as 0' * bool(negatives)}"
        draft.note("values", f"Took {taken}.", f"Values were transformed to {taken}.")
    return Transform(factors, match, choices.log_transform)


def with_batches(
    transform: Transform, draft: Draft, sheet: pd.DataFrame | None, column: str
) -> Transform:
    if sheet is None or column not in sheet:
        known = "Add a sample sheet" if sheet is None else f"Choose among {some_of(sheet, 20)}"
        raise InputError(f'There is no sample-sheet column "{column}" to centre by. {known}.')
    batches = np.array(sheet[column].tolist())
    if unknown := [draft.samples[i] for i in np.flatnonzero(batches == "")]:
        raise InputError(
            f'The column "{column}" gives no batch for {some_of(unknown)}. '
            "Fill it in, or leave those samples out."
        )
    members = tuple(np.flatnonzero(batches == batch) for batch in np.unique(batches))
    if len(batches) - len(members) < 3:
        raise InputError(
            f'The column "{column}" puts nearly every sample in a batch of its own, so centring '
            "would leave nothing. Choose another column."
        )
    if alone := [draft.samples[samples[0]] for samples in members if len(samples) == 1]:
        draft.warnings.append(
            f"Samples that are alone in their batch say nothing once centred: {some_of(alone)}."
        )
    within = f"within the {len(members):,} batches of {column}"
    draft.note("values", f"Centred each gene {within}.", f"Each gene was centred {within}.")
    return replace(transform, batches=members)


def apply(
    transform: Transform, draft: Draft, *, most_variable: int | None, protected: Collection[str]
) -> None:
    gaps = count_where(draft.values, np.isnan, 0)
    step = transform.why_dense(has_gaps=bool(gaps.any()))
    stays_sparse = not (step or isinstance(draft.values, np.ndarray))
    if stays_sparse:
        draft.values = rewritten(draft.values, transform.of_stored)
    if most_variable is not None and most_variable < len(draft.genes):
        spreads = moments(draft.values)[1] if stays_sparse else _spreads(transform, draft)
        unwanted = np.array([draft.listed_name(gene) not in protected for gene in draft.genes])
        unwanted[np.argsort(-spreads, kind="stable")[:most_variable]] = False
        draft.drop_genes(unwanted, f"not among the {most_variable:,} most variable")
        gaps = gaps[~unwanted]
    if not stays_sparse:
        require_dense(draft.values.shape, step or "A table with so few zeros")
        _apply_dense(transform, draft, gaps)
    low, high = ranges_of(draft.values)
    # Centring a gene that differs only between batches leaves nothing but rounding.
    rounding = 1e-6 * np.abs(draft.values[0]) if transform.batches else 0
    draft.drop_genes(high - low <= rounding, "constant once prepared")


def _spreads(transform: Transform, draft: Draft) -> Floats:
    parts = _map_blocks(lambda _, block: block.std(axis=0, dtype=float), transform, draft)
    return np.concatenate(parts)


def _apply_dense(transform: Transform, draft: Draft, gaps: Ints) -> None:
    if gaps.any():
        genes = [draft.genes[i] for i in np.flatnonzero(gaps)]
        filled = (
            f"{count_of(int(gaps.sum()), 'missing value')} in {count_of(len(genes), 'gene')} "
            "with the gene's mean"
        )
        draft.note("values", f"Filled {filled} ({some_of(genes)}).", f"We replaced {filled}.")
    values = np.empty(draft.values.shape, dtype=np.float32, order="F")
    _map_blocks(lambda columns, block: np.copyto(values[:, columns], block), transform, draft)
    draft.values = values


def _map_blocks(
    use: Callable[[slice, Floats], Result], transform: Transform, draft: Draft
) -> list[Result]:
    def transformed(columns: slice) -> Result:
        block = np.asfortranarray(dense(draft.values[:, columns]))
        return use(columns, transform(block, draft.genes[columns]))

    return map_chunks(transformed, len(draft.genes), max(1, _BLOCK_VALUES // len(draft.samples)))
