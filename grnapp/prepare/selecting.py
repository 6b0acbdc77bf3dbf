"""Which samples the user's choices leave."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np

from grnapp.arrays import Bools
from grnapp.errors import InputError, blaming
from grnapp.prepare.choices import Preparation
from grnapp.prepare.draft import Draft
from grnapp.read.cells.numbers import is_missing, is_number
from grnapp.wording import count_of, some_of

Columns: TypeAlias = Mapping[str, Sequence[str]]

_MOST_GROUPS = 200
_MOST_NUMBERED_GROUPS = 50


def grouping_columns(columns: Columns) -> list[str]:
    """The columns that sort the samples into groups, rather than name or measure each."""
    return [name for name, values in columns.items() if _forms_groups(values)]


def _forms_groups(values: Sequence[str]) -> bool:
    distinct = set(values)
    if not 1 < len(distinct) <= min(_MOST_GROUPS, len(values) / 2):
        return False
    if not all(is_number(value) or is_missing(value) for value in distinct):
        return True
    # Clusters, days and doses are few and much repeated; a cell's count of genes is not.
    return len(distinct) <= min(_MOST_NUMBERED_GROUPS, max(12, len(values) ** 0.5))


def described(groups: Iterable[str], columns: Columns) -> str:
    """As in "cell_type is B or NK and donor is d1"."""
    return " and ".join(
        f"{column} is {' or '.join(value or 'blank' for value in values)}"
        for column, values in _by_column(groups, columns).items()
    )


def choose_samples(draft: Draft, choices: Preparation, columns: Columns) -> None:
    """Each choice is judged against all samples, so that none depends on another."""
    kept = np.ones(len(draft.samples), dtype=bool)

    def narrow(wanted: Bools, sentence: str, *, counts_kept: bool) -> None:
        count = (kept & (wanted if counts_kept else ~wanted)).sum()
        draft.note("samples", sentence.replace("#", count_of(int(count), "sample"), 1))
        kept[~wanted] = False
        if not wanted.all():
            draft.require_samples(kept, "Leave out fewer.")

    with blaming("samples"):
        if choices.samples and not (named := _named(draft, choices.samples)).all():
            narrow(named, f"Kept # of {len(kept):,}, as chosen.", counts_kept=True)
    with blaming("keep"):
        if choices.keep:
            members = [
                _members(columns, *each) for each in _by_column(choices.keep, columns).items()
            ]
            sentence = f"Kept the # where {described(choices.keep, columns)}."
            narrow(np.all(members, axis=0), sentence, counts_kept=True)
    with blaming("leave_out"):
        for column, values in _by_column(choices.leave_out or (), columns).items():
            sentence = f"Left out # where {described((f'{column}={v}' for v in values), columns)}."
            narrow(~_members(columns, column, values), sentence, counts_kept=False)
    with blaming("leave_out_samples"):
        if names := choices.leave_out_samples:
            sentence = f"Left out # by name ({some_of(names)})."
            narrow(~_named(draft, names), sentence, counts_kept=False)
    draft.keep_samples(kept)


def _named(draft: Draft, names: Sequence[str]) -> Bools:
    wanted = set(names)
    if unknown := sorted(wanted.difference(draft.samples)):
        raise InputError(
            f"{draft.name} has no sample named {some_of(unknown)}. "
            f"Choose among {some_of(draft.samples)}."
        )
    return np.array([sample in wanted for sample in draft.samples])


def _members(columns: Columns, column: str, values: Sequence[str]) -> Bools:
    if unknown := sorted(set(values).difference(columns[column])):
        raise InputError(
            f'No sample has "{unknown[0]}" in the column {column}. '
            f"Choose among {some_of(sorted(set(columns[column])), 20)}."
        )
    return np.array([value in values for value in columns[column]])


def _by_column(groups: Iterable[str], columns: Columns) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for group in groups:
        # A heading may itself hold an equals sign.
        splits = [(group[: m.start()], group[m.end() :]) for m in re.finditer(" *= *", group)]
        fitting = [split for split in splits if split[0] in columns]
        if not fitting:
            cause = f'"{group}" is not COLUMN=VALUE for a column that describes the samples.'
            if not columns:
                raise InputError(cause).remedied("Add such columns", "sample_sheet")
            raise InputError(f"{cause} Choose among {some_of(columns, 20)}.")
        column, value = fitting[-1]
        values.setdefault(column, []).append(value)
    return values
