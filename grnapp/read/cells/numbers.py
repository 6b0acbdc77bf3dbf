"""Cells as numbers: missing values, decimal commas and thousands separators."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from grnapp.arrays import Floats
from grnapp.errors import InputError

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "none", "nd", "n.d.", "missing"}
    | {"#n/a", "#na", "#nv", "-", "--", "---", "\u2013", "\u2014", ".", "?", "\\n"}
)
_GROUP_MARKS = " \u00a0\u202f\u2009'\u2019"
_NUMBER = re.compile(
    rf"[-+\u2212]?((\d{{1,3}}([.,{_GROUP_MARKS}]\d{{3}})+|\d+)([.,]\d*)?|[.,]\d+)([eE][-+\u2212]?\d+)?"
    r"|[-+]?[Ii]nf(inity)?"
    r"|\(\d+([.,]\d+)?\)|\d+[.,]\d+-"  # Negative, in a spreadsheet's accounting formats.
)
_PLAIN = str.maketrans("\u2212", "-", _GROUP_MARKS)
_PLAIN_DECIMAL = re.compile(r"-?(0\.\d+|\d+\.(\d\d?|\d{4,}))")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


@dataclass(frozen=True)
class NumberStyle:
    """Which of point and comma marks the decimals; the other may group thousands."""

    decimal: str = "."

    def parse(self, cell: str) -> float | None:
        """NaN for a missing value, None for anything that is not a number in this style."""
        cell = cell.strip()
        if cell.lower() in MISSING:
            return math.nan
        if not _NUMBER.fullmatch(cell):
            return None
        grouping = "," if self.decimal == "." else "."
        whole, mark, fraction = _plain(cell).partition(self.decimal)
        first, *groups = whole.split(grouping)
        if groups and (first.lstrip("+-") in ("", "0") or any(len(g) != 3 for g in groups)):
            return None
        try:
            return float(first + "".join(groups) + ("." if mark else "") + fraction)
        except ValueError:
            return None


def find_number_style(cells: Iterable[str], name: str) -> NumberStyle:
    """Judge from a sample of a table's values. 1,234 alone could be read either way."""
    cells = set(cells)
    if not any("," in cell for cell in cells) and any(map(_PLAIN_DECIMAL.fullmatch, cells)):
        return NumberStyle(".")
    numbers = sorted(_plain(cell.strip()) for cell in cells if is_number(cell))
    marked = [number for number in numbers if "," in number or "." in number]
    unclear = [number for number in marked if _EITHER_WAY.fullmatch(number)]
    votes = [_decimal_mark(number) for number in marked if not _EITHER_WAY.fullmatch(number)]
    if votes or not unclear:
        return NumberStyle("," if votes.count(",") > votes.count(".") else ".")
    mark = unclear[0][-4]
    whole = [abs(float(number)) for number in numbers if number.lstrip("+-").isdigit()]
    if not any(whole) or max(whole) >= 1000:
        return NumberStyle(mark)
    # Whole numbers stop at 999 just where the marked ones begin: the mark groups thousands.
    hundreds = sum(number >= 100 for number in whole)
    if mark == "," and hundreds:
        return NumberStyle(".")
    if mark == "." and not hundreds:
        return NumberStyle(".")
    raise InputError(
        f"{name}: {unclear[0]} could be a decimal number or {unclear[0].replace(mark, '')}. "
        "Save the table with decimal points and without thousands separators."
    )


def check_late_points(values: Floats, name: str) -> None:
    """For a table whose first rows have only whole numbers: 1.472 further down may be 1472."""
    if (values[:300] >= 100).mean() > 0.01 and np.fmax.reduce(values, axis=None) < 1000:
        find_number_style(
            (f"{value:.3f}".removesuffix(".000") for value in np.unique(values)), name
        )


def _plain(number: str) -> str:
    return "-" + number.strip("()-") if number[-1] in ")-" else number.translate(_PLAIN)


def _decimal_mark(number: str) -> str:
    last = max(",.", key=number.rfind)
    return last if number.count(last) == 1 else ",.".replace(last, "")
