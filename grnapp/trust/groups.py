"""The two groups of samples that a column of the sample sheet marks."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from grnapp.arrays import Ints
from grnapp.data.design import is_unknown
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.inference.rerunning import Inference
from grnapp.wording import shortened, some_of

FEWEST_IN_A_GROUP = 6
_CLEAR_SHIFT = 0.01
"""The p-value below which a gene's level is taken to differ between the groups."""


def groups_in(data: PreparedData) -> dict[str, dict[str, int]]:
    """The columns that can be compared, each with the sizes of its groups that are large enough."""
    columns = {}
    for heading, cells in () if data.sample_sheet is None else data.sample_sheet.items():
        large = {name: size for name, size in _groups(cells).items() if size >= FEWEST_IN_A_GROUP}
        if len(large) >= 2:
            columns[str(heading)] = large
    return columns


def choose_groups(
    data: PreparedData, column: str, groups: tuple[str, str] | None = None
) -> tuple[str, str]:
    """The two groups to compare, which need no naming where the column has just two."""
    if data.sample_sheet is None:
        raise InputError("Comparing conditions needs a sample sheet, and this data has none.")
    if column not in data.sample_sheet:
        raise InputError(
            f"The sample sheet has no column '{shortened(column)}'. "
            f"Choose from: {some_of(data.sample_sheet.columns, 20)}."
        )
    sizes = _groups(data.sample_sheet[column], named=groups or ())
    listed = some_of((f"{name} ({size})" for name, size in sizes.items()), 20)
    names = list(sizes if groups is None else groups)
    if len(names) != 2 or len(set(names) & set(sizes)) != 2:
        raise InputError(f"Name two different groups of '{column}'. It has: {listed or 'none'}.")
    if min(sizes[name] for name in names) < FEWEST_IN_A_GROUP:
        raise InputError(
            f"Each group needs at least {FEWEST_IN_A_GROUP} samples. '{column}' has: {listed}."
        )
    return names[0], names[1]


def pooled(inference: Inference, column: str, groups: tuple[str, str]) -> PreparedData:
    """Equally many samples of each group, the first group first, with their levels evened out.

    In a random mix of the groups, genes that merely differ in level would seem to be linked. Only
    clear shifts are removed: removing every gene's would make random splits too much alike.
    """
    from scipy.special import stdtrit

    data, order = inference.data, inference.shuffled_samples("groups")
    assert data.sample_sheet is not None
    labels = data.sample_sheet[column].to_numpy(str)[order]
    members: list[Ints] = [order[labels == group] for group in groups]
    size = min(map(len, members))
    both = data.of_samples(np.concatenate([each[:size] for each in members]))

    first, second = both.values[:size], both.values[size:]
    shift = second.mean(axis=0) - first.mean(axis=0)
    error = np.sqrt((first.var(axis=0, ddof=1) + second.var(axis=0, ddof=1)) / size)
    is_clear = np.abs(shift) > stdtrit(2 * size - 2, 1 - _CLEAR_SHIFT / 2) * error
    return replace(both, values=np.vstack([first, second - shift * is_clear]))


def _groups(cells: Iterable[object], named: Collection[str] = ()) -> dict[str, int]:
    """How many samples each has, by name. A missing value is no group, unless it is `named`."""
    sizes = sorted(Counter(str(cell) for cell in cells if cell).items())
    return {name: size for name, size in sizes if name in named or not is_unknown(name)}
