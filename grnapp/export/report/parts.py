"""What a section of the report is made of. Each has a macro of the same name in report.html.

All text is plain, and the template escapes it.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from grnapp.export.cells import kind_of
from grnapp.methods.base import Citation

if TYPE_CHECKING:
    import plotly.graph_objects as go

_LONGEST_UNBROKEN = 14


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Caution:
    text: str


@dataclass(frozen=True)
class Items:
    items: Sequence[str]


@dataclass(frozen=True)
class Facts:
    facts: Mapping[str, object]
    is_small: bool = False


class Column(NamedTuple):
    heading: str
    kind: str
    cells: list[str]


@dataclass(frozen=True)
class Table:
    table: pd.DataFrame
    caption: str
    note: str = ""
    """Says what the columns mean."""
    groups: Sequence[str] = ()
    """Each row's, as a heading above the rows that share it."""
    faint: Sequence[bool] = ()

    def columns(self) -> list[Column]:
        return [_column(heading, values) for heading, values in self.table.items()]


@dataclass(frozen=True)
class Chart:
    figure: go.Figure
    caption: str

    def as_json(self) -> Any:
        return json.loads(self.figure.to_json())


@dataclass(frozen=True)
class Picture:
    drawing: Mapping[str, Any]
    caption: str


@dataclass(frozen=True)
class Command:
    words: Sequence[str]
    """Quoted already. Lines break only between them."""


@dataclass(frozen=True)
class References:
    citations: Sequence[Citation]


Part: TypeAlias = Text | Caution | Items | Facts | Table | Chart | Picture | Command | References


def _column(heading: str, values: pd.Series) -> Column:
    cells = ["" if pd.isna(value) else _cell(value) for value in values.tolist()]
    is_short = all(len(cell) <= _LONGEST_UNBROKEN for cell in cells)
    kind = "number" if kind_of(values) in ("long", "double") else "short" * is_short
    return Column(heading[:1].upper() + heading[1:].replace("_", " "), kind, cells)


def _cell(value: object) -> str:
    match value:
        case bool() | np.bool_():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:#.3g}".removesuffix(".")
    return str(value)
