"""Whether to take sequencing depth out of the values.

Counts are normalised unless their genes are too few (`depth.py`), or their levels are even or
follow the biology (`levels.py`). Other linear values must also be genome-wide, and differ clearly
both in their totals and in their depths.
"""

from __future__ import annotations

from grnapp.arrays import Floats
from grnapp.data.matrix import totals_of
from grnapp.errors import InputError
from grnapp.prepare import depth
from grnapp.prepare.cleaning import count_where, without_gaps
from grnapp.prepare.draft import Draft
from grnapp.prepare.levels import cause_of_levels

_UNEVEN_DEPTH = 1.5
_GENOME_WIDE = 1000
_NOT_NORMALISED = "No further normalisation for sequencing depth was applied."


class DepthQuestionError(InputError):
    """Depth cannot be told from the response. Prepare again with `normalise_depth`."""


def depths_of(draft: Draft, are_counts: bool, *, is_asked: bool) -> Floats | None:
    values = without_gaps(draft.values)
    if not (are_counts or is_asked) and len(draft.genes) < _GENOME_WIDE:
        return None
    if not count_where(values, lambda values: values > 0, 0).any():
        return None
    if not depth.depth_is_measurable(values):
        draft.warnings.append(
            "The counts were not normalised: among so few genes, sequencing depth cannot be told "
            "from regulation. If depth differs between samples, load the table of all genes."
        )
        return None
    factors = depth.size_factors(values)
    factors[factors <= 0] = 1  # A sample without reads has nothing to scale.
    spread = factors.max() / factors.min()
    # Estimated counts can be all fractions, like TPM. Unlike TPM, their totals follow depth.
    totals = totals_of(values, 1)
    if (
        not (are_counts or is_asked)
        and min(spread, totals.max() / max(totals.min(), 1)) < _UNEVEN_DEPTH
    ):
        return None
    is_sure = is_asked or draft.are_cells
    match "depth" if is_sure else cause_of_levels(values, factors, are_counts=are_counts):
        case "nothing":
            draft.note(
                "values",
                "The samples are equally deep, so they were not normalised.",
                _NOT_NORMALISED,
            )
        case "biology":
            draft.note(
                "values",
                f"Did not normalise: the samples' levels differ up to {spread:.1f}-fold, but with "
                "their biology, as among responsive genes that were normalised already.",
                _NOT_NORMALISED,
            )
        case "either":
            raise DepthQuestionError(
                f"{draft.name}: the samples' levels differ up to {spread:.1f}-fold, and rise with "
                "the main difference between them. That is sequencing depth if the table holds "
                "genes of all kinds, but the response itself if it holds only responsive ones. "
                "The table of all genes would settle it."
            ).remedied("Otherwise say whether to normalise, true or false,", "normalise_depth")
        case "depth":
            return factors
    return None
