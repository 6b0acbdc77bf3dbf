"""How the names in a sample sheet are paired with a table's samples, one to one."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product, takewhile
from typing import TypeAlias

TOOL_MARK = (
    r"[._-]?(aligned|readspergene)"
    r"|[._-](quant|abundances?|gene_abund|htseq(.counts?)?|featurecounts?)"
)
"""What tools add to a sample's name in the files that they write, in any case."""
_TOOL_ENDING = re.compile(
    rf"({TOOL_MARK}|(?<=aligned)\..*|[._](genes\.results|markdup|dedup|trimmed"
    r"|sorted|sort|bam|sam|cram|cel|fastq|fq|gz|txt|tsv|csv|tab|out|sf|counts?)"
    r"|_s\d+(_l00\d)?(_r[12])?_001|_s\d+_l00\d)+$"
)
_ACCESSION = re.compile(r"(?<![a-z])(gsm|[sed]r[rxs])\d{4,}")
_MARKS = re.compile(r"[\W_]+")
_MOST_AFFIX_WORDS = 8
_Form: TypeAlias = Callable[[str], str]


@dataclass
class Pairing:
    rows: dict[int, int] = field(default_factory=dict)
    """For each sample that is named, its place in the column."""
    exact: int = 0
    doubts: list[tuple[list[int], list[int]]] = field(default_factory=list)
    """Samples and places that fit each other, but not one to one."""

    @property
    def reach(self) -> int:
        """How many samples the column speaks of."""
        return len(self.rows) + sum(len(samples) for samples, _ in self.doubts)


def pair_samples(samples: Sequence[str], column: Sequence[str]) -> Pairing:
    """Closer fits come first, and what is paired is out of the later rounds."""
    pairing = Pairing()
    free_samples = dict(enumerate(samples))
    places_of = {name: place for place, name in free_samples.items()}
    free_rows = {place: name for place, name in enumerate(column) if name}
    for number, (sample_key, row_key) in enumerate(_rounds(samples, column)):
        groups: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, free, key in (0, free_samples, sample_key), (1, free_rows, row_key):
            for place, name in free.items():
                groups[key(name)][side].append(place)
        groups.pop("", None)
        for these, those in groups.values():
            if len(these) == len(those) == 1:
                if _signs_differ(samples[these[0]], column[those[0]]):
                    continue
                pairing.rows[these[0]] = those[0]
                pairing.exact += not number
            elif these and those:
                pairing.doubts.append((these, those))
            else:
                continue
            for free, places in (free_samples, these), (free_rows, those):
                for place in places:
                    del free[place]
        if not free_samples or not free_rows:
            break
    # R tells apart names that it made alike by adding .1, so the row could be that sample's.
    for twin, name in free_samples.items():
        stem, _, repeat = name.rpartition(".")
        first = places_of.get(stem, -1) if repeat == "1" else -1
        if first in pairing.rows and column[pairing.rows[first]] != stem:
            pairing.doubts.append(([first, twin], [pairing.rows.pop(first)]))
    return pairing


def _rounds(samples: Sequence[str], column: Sequence[str]) -> Iterator[tuple[_Form, _Form]]:
    """Ever looser forms of a sample's name, and of a cell."""
    loose = cache(_loose)
    for key in str, _without_repeat_number, str.casefold, _without_endings, loose, _accession:
        yield key, key

    def closed(name: str) -> str:
        return re.sub(r"(?<=[a-z])\.(?=\d)", "", loose(name))  # wt1 for wt_1

    yield closed, closed
    yield (lambda name: _unless_small(_ACCESSION.sub("", loose(name)).strip("."))), loose
    # Words are cut from one side only, or ctrl_1a would meet heat_1a.
    for trim in _trimmers(samples, loose):
        yield trim, loose
    for trim in _trimmers([name for name in column[1:] if name], loose):
        yield loose, trim


def _without_repeat_number(name: str) -> str:
    """Samples that share a name were numbered on reading."""
    return re.sub(r" \(\d+\)$", "", name)


def _without_endings(name: str) -> str:
    """s1 for out/s1.sorted.bam, and for s1/quant.sf. A slash alone, as in Apc+/-, is no path."""
    name = name.casefold()
    *folders, file = re.split(r"[/\\]", name)
    stem = _TOOL_ENDING.sub("", file)
    if folders and stem == file and len(folders) < 2:
        return name
    return folders[-1] if folders and stem in ("", "quant", "abundance", "accepted_hits") else stem


def _loose(name: str) -> str:
    """Without what R does to names: X1.a for 1-a."""
    return re.sub(r"^x(?=[\d.])", "", _MARKS.sub(".", _without_endings(name))).strip(".")


def _accession(name: str) -> str:
    found = _ACCESSION.search(name.casefold())
    return found[0] if found else ""


def _trimmers(names: Sequence[str], loose: _Form) -> Iterator[_Form]:
    """Ways to cut off words that all the names share, as in FPKM.ctrl_1 or ctrl_1_count."""
    words = [loose(name).split(".") for name in names]
    if len(words) < 2:
        return
    first, last = _shared_start(words), _shared_start([each[::-1] for each in words])

    def trimmer(start: int, end: int) -> _Form:
        def trim(name: str) -> str:
            parts = loose(name).split(".")
            return _unless_small(".".join(parts[start : len(parts) - end]))

        return trim

    ends = range(min(last, _MOST_AFFIX_WORDS) + 1)
    starts = range(max(0, first - _MOST_AFFIX_WORDS), first + 1)
    yield from (trimmer(*cut) for cut in sorted(product({0, *starts}, ends), key=sum) if any(cut))


def _unless_small(rest: str) -> str:
    """A small number that is left of a name would pair by order in disguise."""
    return "" if rest.isdigit() and len(rest) < 4 else rest


def _shared_start(names: list[list[str]]) -> int:
    places = zip(*names, strict=False)
    return sum(1 for _ in takewhile(lambda words: len(set(words)) == 1, places))


def _signs_differ(one: str, other: str) -> bool:
    """R writes a point for a plus, but CD8+ is never CD8- or plain CD8."""
    if ("+" in one) == ("+" in other):
        return "+" in one and re.findall("[-+]", one) != re.findall("[-+]", other)
    signed, plain = (one, other) if "+" in one else (other, one)
    marks = [_MARKS.findall(_without_endings(name)) for name in (signed, plain)]
    return not all(
        any(len(run) == len(signs) and not run.strip("._") for run in marks[1])
        for signs in marks[0]
        if "+" in signs
    )
