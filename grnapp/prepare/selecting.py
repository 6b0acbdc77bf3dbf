"""Which samples the user's choices leave."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from grnapp.arrays import Bools
from grnapp.errors import InputError, blaming
from grnapp.prepare.choices import Preparation
from grnapp.prepare.draft import Draft
from grnapp.prepare.groups import Columns, by_column
from grnapp.wording import count_of, some_of

_KEEPS = {"samples": True, "keep": True, "leave_out": False, "leave_out_samples": False}


def choose_samples(draft: Draft, choices: Preparation, columns: Columns) -> None:
    """Each choice is judged against all samples, so that any can be undone alone."""
    kept = np.ones(len(draft.samples), dtype=bool)
    for name, keeps in _KEEPS.items():
        with blaming(name):
            for members, which in _meant(draft, name, getattr(choices, name) or (), columns):
                count = count_of(int((kept & members).sum()), "sample")
                draft.note("selection", f"{'Kept only' if keeps else 'Left out'} {count} {which}.")
                kept &= members if keeps else ~members
                draft.require_samples(kept, "Leave out fewer.")
    draft.keep_samples(kept)


def _meant(
    draft: Draft, choice: str, chosen: Sequence[str], columns: Columns
) -> Iterator[tuple[Bools, str]]:
    """The samples that a choice names, and the words for them: for groups, a column at a time."""
    if choice in ("keep", "leave_out"):
        for column, values in by_column(chosen, columns).items():
            either = " or ".join(value or "blank" for value in values)
            yield _among(columns[column], values), f"where {column} is {either}"
    elif unknown := sorted(set(chosen).difference(draft.samples)):
        raise InputError(
            f"{draft.name} has no sample named {some_of(unknown)}. "
            f"Choose among {some_of(draft.samples)}."
        )
    elif chosen:
        yield _among(draft.samples, chosen), f"by name ({some_of(chosen)})"


def _among(values: Sequence[str], chosen: Sequence[str]) -> Bools:
    wanted = set(chosen)
    return np.array([value in wanted for value in values])
