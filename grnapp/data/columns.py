"""What each column of an expression table was taken for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from grnapp.errors import InputError
from grnapp.wording import shortened

Role: TypeAlias = Literal[
    "gene name", "sample", "annotation", "sample name", "gene", "sample sheet", "values", "left out"
]
Roles: TypeAlias = Mapping[str, str] | Iterable[str]
"""The user's choices for a table or a design: as a mapping, or each as COLUMN=ROLE."""

GENES_IN_ROWS: tuple[Role, ...] = ("gene name", "sample", "annotation", "left out")
GENES_IN_COLUMNS: tuple[Role, ...] = ("sample name", "gene", "sample sheet", "left out")
ONE_SAMPLE: tuple[Role, ...] = ("gene name", "values", "annotation", "left out")
LONG: tuple[Role, ...] = (
    *("gene name", "sample name", "values"),
    *("annotation", "sample sheet", "left out"),
)
ONLY_ONE: tuple[Role, ...] = ("gene name", "sample name", "values")


class Column(NamedTuple):
    heading: str
    """Unique in its table: a repeat is numbered, and a column without one is `column 3`."""
    role: Role
    reason: str
    """Empty for the samples or genes that nothing speaks against."""
    top: tuple[str | float, ...]
    """Its first few cells."""

    @property
    def cells(self) -> list[str]:
        return [
            cell if isinstance(cell, str) else f"{cell:.7g}".replace("nan", "") for cell in self.top
        ]


@dataclass(frozen=True)
class Columns:
    """A table's columns, in the order of the file."""

    each: tuple[Column, ...] = ()
    roles: tuple[Role, ...] = ()
    """Those that a column of such a table can have."""

    def by_role(self) -> Mapping[tuple[Role, str], list[str]]:
        """The headings that share each role and reason."""
        groups: dict[tuple[Role, str], list[str]] = {}
        for column in self.each:
            groups.setdefault((column.role, column.reason), []).append(column.heading)
        return groups


def by_heading(roles: Roles | None) -> dict[str, str]:
    if isinstance(roles, Mapping):
        return {str(heading): str(role) for heading, role in roles.items()}
    pairs = {}
    for item in [roles] if isinstance(roles, str) else roles or ():
        heading, equals, role = item.rpartition("=")
        if not equals:
            raise InputError(f'Write a role as COLUMN=ROLE, not as "{shortened(item)}".')
        pairs[heading.strip()] = role.strip()
    return pairs
