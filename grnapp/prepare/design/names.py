"""The groups that names such as heat_1 and heat_30min_rep2 spell out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import prod

from grnapp.data.times import unit_in

_REPLICATE = re.compile(
    r"(?P<stem>.*?[^-_. ])"
    r"(?:[-_. ]*(?i:rep(?:licate)?)[-_. ]*|[-_. ]+(?i:r|s|br)?|(?<=\D))(?P<number>\d+)"
    r"|(?P<lettered>.*[^-_. ])[-_. ]+(?P<letter>[A-Fa-f])"
)
_TIME = re.compile(r"(?:^|[-_ ])[Tt]?(\d+(?:\.\d+)?_?[A-Za-z]+|(?i:day|week)\d+)(?=$|[-_. ])")
_IN_SERIES = re.compile(
    r"(?i)(?P<series>(?:(?P<condition>.+)[-_. ])?r(?:ep(?:licate)?)?[-_. ]?\d+)[-_. ]+(?P<time>.+)"
)
_FEWEST_TIMES = 4


def columns_from_names(samples: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Condition, time and replicate, as far as most names count in groups or tell the time."""
    if series := _as_series(samples):
        return series
    parts = [_parted(sample) for sample in samples]
    numbers = defaultdict(list)
    for stem, number in parts:
        numbers[stem].append(number)
    # Replicates count up, with a gap where one has failed. Ids and time points stride.
    counting = [
        len(each) for each in numbers.values() if 0 < max(each) - min(each) < 1.5 * len(each)
    ]
    if len(counting) < 2 or 3 * sum(counting) < 2 * len(samples):
        course = _with_times(tuple(samples))
        return course if len(set(course.get("time", ()))) >= _FEWEST_TIMES else {}
    stems = tuple(stem for stem, _ in parts)
    return _with_factors(_with_times(stems)) | {
        "replicate": tuple(str(number) for _, number in parts)
    }


def _as_series(samples: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """In heat_r1_t3, one replicate goes through the times. Up to three t's may be technical."""
    found = [match for match in map(_IN_SERIES.fullmatch, samples) if match]
    columns = {
        key: tuple(match[key] or "" for match in found) for key in ("condition", "series", "time")
    }
    times = set(columns["time"])
    are_times = all(re.fullmatch(r"(?i)tp?\d+", time) or _is_time(time) for time in times)
    if len(found) < len(samples) or len(times) < _FEWEST_TIMES or not are_times:
        return {}
    return _with_factors({key: cells for key, cells in columns.items() if len(set(cells)) > 1})


def _parted(sample: str) -> tuple[str, int]:
    match = _REPLICATE.fullmatch(sample)
    if match is None:
        return sample, 1
    if match["letter"]:
        return match["lettered"], ord(match["letter"].lower()) - ord("a") + 1
    return match["stem"], int(match["number"])


def _with_times(stems: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    found = [[each for each in _TIME.finditer(stem) if _is_time(each[1])] for stem in stems]
    if any(len(each) != 1 for each in found) or len({each[0][1] for each in found}) < 2:
        return {"condition": stems}
    times = tuple(each[0][1] for each in found)
    rest = tuple((m.string[: m.start()] + m.string[m.end() :]).strip("-_. ") for (m,) in found)
    return ({"condition": rest} if len(set(rest)) > 1 else {}) | {"time": times}


def _with_factors(columns: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """Names such as wt_heat hold two conditions, if every pairing of their parts is there."""
    parts = [re.split("[-_. ]+", stem) for stem in columns.get("condition", ())]
    if len(set(map(len, parts))) != 1:
        return columns
    factors = [cells for cells in zip(*parts, strict=True) if len(set(cells)) > 1]
    if len(factors) != 2 or len(set(columns["condition"])) != prod(len(set(f)) for f in factors):
        return columns
    return {"condition": factors[0], "condition 2": factors[1]} | {
        name: cells for name, cells in columns.items() if name != "condition"
    }


def _is_time(word: str) -> bool:
    return bool(unit_in(word)) and not word.endswith("M")  # As in 101M, a male.
