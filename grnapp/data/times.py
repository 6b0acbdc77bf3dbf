"""Time points as sample sheets write them: 30, "30 min", "2h", "day3", "T0"."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from grnapp.arrays import Floats

_SPELLINGS = {
    "s": ("s|secs?|seconds?", 1),
    "min": ("m|mins?|minutes?|mpi|'", 60),
    "h": ("h|hrs?|hours?|hpi|hpf|hpt|zt", 3600),
    "d": ("d|days?|dpi|dpf|dag|dap|das", 86_400),
    "weeks": ("w|wks?|weeks?", 604_800),
    "months": ("mo|months?", 2_629_800),
    "years": ("y|yrs?|years?", 31_557_600),
}
_NUMBER = re.compile(r"(?:(?<![\w.])-)?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?")
_START = re.compile("(?i)baseline|start|pre|before|control|ctrl|untreated")


def unit_in(text: str) -> str:
    """The unit that a cell or a heading such as "Time (min)" names; empty if none."""
    words = re.findall("[a-z]+|'", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower())
    named = (unit for unit, (how, _) in _SPELLINGS.items() for w in words if re.fullmatch(how, w))
    return next(named, "")


def as_numbers(cells: Sequence[str]) -> Floats:
    """NaN unless a cell holds exactly one number."""
    found = {cell: _NUMBER.findall(cell) for cell in set(cells)}
    values = {c: float(n[0].replace(",", ".")) if len(n) == 1 else np.nan for c, n in found.items()}
    return np.array([values[cell] for cell in cells])


def as_times(cells: Sequence[str], heading: str) -> tuple[Floats, str]:
    """All in the commonest unit."""
    named = {cell: unit_in(cell) for cell in set(cells)}
    counts = Counter(filter(None, map(named.get, cells)))
    unit = max(sorted(counts), key=counts.__getitem__) if counts else unit_in(heading)
    times = as_numbers(cells)
    if len(counts) > 1:
        times *= [_SPELLINGS[named[cell] or unit][1] / _SPELLINGS[unit][1] for cell in cells]
    if not np.isnan(times).all():
        times[[bool(_START.fullmatch(cell)) for cell in cells]] = 0
    return times, unit
