"""A design in words."""

import numpy as np

from grnapp.arrays import Ints
from grnapp.data.design import Design, is_unknown, level_count
from grnapp.wording import count_of

_TRUSTED_UNITS = 30


def design_phrase(design: Design) -> str:
    """Such as "12 conditions x 3 replicates, in 2 batches"."""
    size = count_of(design.size, "cell" if design.are_cells else "sample")
    conditions = level_count(design.conditions)
    if design.are_cells and len(named := design.columns_with("condition")) == 1:
        conditions -= any(map(is_unknown, set(design.columns[named[0]])))  # Unlabelled cells.
    treated = count_of(conditions, "condition") if conditions > 1 else ""
    course = _course(design)
    if design.are_cells:
        parts = [size, treated and f"in {treated}", course and f"at {course}"]
        parts.append("along pseudotime" * (design.pseudotimes is not None))
    elif design.series is not None and course:
        parts = [
            f"{level_count(design.series):,} series over {course}",
            treated and f"in {treated}",
        ]
    elif design.groups is not None and (treated or course):
        layout = " at ".join(filter(None, [treated, course]))
        parts = [layout + _times_each(design.groups, "replicate")]
    else:
        is_independent = design.unit_count == design.size
        parts = [f"{design.size:,} independent samples" if is_independent else size]
    if design.series is not None and not course:
        parts.append(f"in {level_count(design.series):,} series")
    if design.subjects is not None:
        parts.append(f"from {count_of(level_count(design.subjects), 'subject')}")
    if (batches := level_count(design.batches)) > 1:
        parts.append(f"in {batches:,} batches")
    if 0 < (copies := level_count(design.copies)) < design.size:
        parts.append(f"as {copies:,} sets of near copies")
    return ", ".join(filter(None, parts))


def design_summary(design: Design) -> str:
    """The phrase, and what it leaves to go by."""
    units = f", which count as {count_of(design.unit_count, 'independent unit')}"
    return design_phrase(design) + units * (design.unit_count < design.size)


def units_phrase(design: Design) -> str:
    units = count_of(design.unit_count, "independent unit")
    return f"the {design.size:,} samples make {units} ({design_phrase(design)})"


def has_few_units(design: Design) -> bool:
    return (design.size if design.are_cells else design.unit_count) < _TRUSTED_UNITS


def few_units_warning(design: Design) -> str | None:
    if not has_few_units(design):
        return None
    count = f"{design.size} samples are"
    if not design.are_cells and design.unit_count < design.size:
        count = f"The {units_phrase(design).removeprefix('the ')}, which is"
    return (
        f"{count} too few to trust a network: with fewer than about {_TRUSTED_UNITS}, many strong "
        "edges arise by chance."
    )


def _course(design: Design) -> str:
    if design.times is None or len(times := np.unique(design.times[~np.isnan(design.times)])) < 2:
        return ""
    span = f"{times[0]:g} to {times[-1]:g} {design.time_unit}".strip()
    return f"{len(times):,} time points from {span}"


def _times_each(groups: Ints, noun: str) -> str:
    sizes = np.bincount(groups)
    fewest, most = int(sizes.min()), int(sizes.max())
    if most == 1:
        return f", without {noun}s"
    return f" \N{MULTIPLICATION SIGN} {f'{fewest:,} to ' * (fewest < most)}{count_of(most, noun)}"
