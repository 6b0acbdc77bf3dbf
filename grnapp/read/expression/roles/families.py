"""Several measures of the same samples side by side, such as counts and FPKM.

Headings only propose families, since `p1_tumour` beside `p1_normal` looks just the same.
The values decide.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from grnapp.data.dataset import Matrix
from grnapp.read.expression.roles import headings
from grnapp.read.expression.roles.profiles import Profiles, unit_columns

_SEPARATOR = re.compile(r"[\W_]+")
_MOST_TRIED, _MOST_FAMILIES, _MOST_COMPARED = 6, 24, 8
# Replicates of very different conditions can come close to the first. None reach the second.
_TWINS, _COPIES = 0.98, 0.9995


@dataclass(frozen=True)
class Family:
    pattern: str
    """The headings, with * for the sample."""
    columns: dict[str, int]
    """By sample."""

    @property
    def measure(self) -> str:
        return self.pattern.replace("*", "").strip(" _.-:()[]") or "unmarked"


def find_families(values: Matrix, header: Sequence[str]) -> tuple[list[Family], bool]:
    """The measures, the best first, and whether that one is surely the one to use."""
    for families in islice(_proposals(header), _MOST_TRIED):
        ranked, sure = _weighed(values, families)
        if ranked:
            return ranked, sure
    return [], True


def _proposals(header: Sequence[str]) -> Iterator[list[Family]]:
    patterns: dict[str, dict[str, int]] = defaultdict(dict)
    for column, heading in enumerate(header):
        patterns["*"][heading] = column
        for mark in _SEPARATOR.finditer(heading):
            if mark.start() and mark.end() < len(heading):
                patterns["*" + heading[mark.start() :]][heading[: mark.start()]] = column
                patterns[heading[: mark.end()] + "*"][heading[mark.end() :]] = column
    shared = {pattern: columns for pattern, columns in patterns.items() if len(columns) > 1}
    largest = sorted(shared.values(), key=len, reverse=True)[: 4 * _MOST_FAMILIES]
    for samples in dict.fromkeys(map(frozenset, largest)):
        families = [
            Family(pattern, {name: i for name, i in columns.items() if name in samples})
            for pattern, columns in shared.items()
            if len(columns) >= len(samples) and samples <= columns.keys()
        ]
        # Patterns such as *_1 and *_2 are replicates.
        if 1 < len({headings.stem(family.pattern) for family in families}) <= _MOST_FAMILIES:
            yield families


def _weighed(values: Matrix, families: list[Family]) -> tuple[list[Family], bool]:
    """No families if they are really different samples."""
    samples = list(families[0].columns)[:_MOST_COMPARED]
    each = Profiles(values, [family.columns[name] for family in families for name in samples], 300)
    parts = np.arange(len(families) * len(samples)).reshape(len(families), -1)
    kind = np.array([[each.same_kind[np.ix_(a, b)].mean() for b in parts] for a in parts])
    ranks = [headings.measure_rank(family.pattern) for family in families]
    facts = headings.gene_facts([family.pattern for family in families] + [""] * len(families))
    alike = [np.median(each.resemblance(np.isin(parts.ravel(), part))[part]) for part in parts]
    is_measure = [
        not facts[i] and alike[i] > max(alike) - 0.4 and each.distinct[part].max() > 1
        for i, part in enumerate(parts)
    ]
    is_counts = [each.fractional[p].max() == 0 and each.least[p].min() >= 0 for p in parts]
    if sum(is_counts) == 1 and families[is_counts.index(True)].measure in ("unmarked", "raw"):
        ranks[is_counts.index(True)] = 0
    order = sorted(
        range(len(families)),
        key=lambda i: (not is_measure[i], ranks[i] is None, ranks[i], not is_counts[i]),
    )
    best, *others = order
    if kind[best, best] < 0.6 and ranks[best] is None:
        return [], True
    twinship = {i: _twinship(each, parts[best], parts[i]) for i in others}
    twins = {i: twinship[i] > (_TWINS if kind[best, i] < 0.5 else _COPIES) for i in others}
    named = {i: ranks[i] != ranks[best] and None not in (ranks[i], ranks[best]) for i in others}
    # A group of failed libraries is of another kind too, and so is one of scaled samples.
    is_level = alike[best] > 0.5 and each.negative[parts[best]].mean() < 0.2
    is_unit = [each.within_one[part].all() for part in parts]
    apart = {
        i: kind[best, i] < 0.2
        and each.at_floor[parts[i]].min() < 0.3
        and (is_level or is_counts[i] != is_counts[best] or is_unit[i] != is_unit[best])
        for i in others
    }
    # Samples can be called "total" or "stat" too.
    said = {i: facts[i] and (kind[best, i] < 0.5 or twinship[i] > 0.8) for i in others}
    differs = {i: twins[i] or named[i] or said[i] or apart[i] for i in others}
    if not any(differs.values()) or (not all(differs.values()) and ranks[best] is None):
        return [], True
    if ranks[best] is not None:
        sure = all(differs[i] or not is_measure[i] or ranks[i] is None for i in others) and all(
            ranks[i] != ranks[best] or not is_measure[i] for i in others
        )
    else:
        sure = is_counts[best] and all(twins[i] and not is_counts[i] for i in others)
    return [families[i] for i in order], sure


def _twinship(each: Profiles, first: np.ndarray, second: np.ndarray) -> float:
    """The correlation of what is left of two measures when genes and samples are levelled."""
    pair = np.stack([each.values[:, first], each.values[:, second]])
    skewed = [
        each.least[part].min() >= 0 and each.high[part].mean() > 3 * each.middle[part].mean()
        for part in (first, second)
    ]
    with np.errstate(divide="ignore"):
        pair[skewed] = np.log(pair[skewed])
    pair = pair[:, np.isfinite(pair).all(axis=(0, 2))]
    if pair.shape[1] < 8:
        return 0.0
    pair = pair[:, pair[0].mean(axis=1) >= np.median(pair[0].mean(axis=1))]  # Less rounded.
    pair -= pair.mean(axis=1, keepdims=True)
    pair -= pair.mean(axis=2, keepdims=True)
    return float(unit_columns(pair.reshape(2, -1).T).prod(axis=1).sum())
