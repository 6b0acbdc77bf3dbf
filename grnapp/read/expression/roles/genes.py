"""Which columns of numbers are genes, in a table with samples in rows.

Genes need not resemble each other, so the witnesses are the kind of numbers, the heading's words,
and whether the heading is spelled as the genes' names are.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile

import numpy as np

from grnapp.data.dataset import Matrix
from grnapp.read.cells import labels
from grnapp.read.expression.roles import headings
from grnapp.read.expression.roles.profiles import Mask, Profiles
from grnapp.read.expression.roles.verdicts import Verdict

_AT_EACH_END, _SPREAD, _MOST_ROWS = 60, 120, 200
_FEWEST_SAMPLES, _FEWEST_GENES = 4, 8
_SPELLINGS = tuple(map(re.compile, (r"[_ %/]", r"[a-z]{3}", r"^[a-z]")))
_ODD_GENE = re.compile(r"RNA|orf\d|^mt-|[A-Z][A-Za-z-]*\d+[A-Za-z]?$|^[\W\d]*.?.?$")
_HEADED = "its heading names a fact about samples"
_SPELLED = "its heading is unlike the genes' names"


def judge_genes(
    values: Matrix, names: Sequence[str], worded: Collection[int]
) -> dict[int, Verdict]:
    """The verdicts on the columns that are not plainly genes."""
    verdicts = {
        i: Verdict("sample sheet", _HEADED)
        for i, name in enumerate(names)
        if headings.is_only_a_sample_fact(name)
    }
    if len(names) < _FEWEST_GENES or values.shape[0] < _FEWEST_SAMPLES:
        return verdicts
    every = range(len(names))
    judged = sorted(
        {*every[:_AT_EACH_END], *every[-_AT_EACH_END:], *every[:: 1 + len(every) // _SPREAD]}
    )
    shown = [names[i] for i in judged]
    is_hinted = np.array([headings.hints_at_sample_fact(name) for name in shown])
    is_hinted &= is_hinted.mean() < 0.5
    is_odd = _oddly_spelled(shown, is_hinted)
    kinds = _other_kinds(Profiles(values, judged, _MOST_ROWS), ~(is_hinted | is_odd))
    for place, column in enumerate(judged):
        if column in worded and (is_hinted[place] or is_odd[place]):
            kinds[place] = "it has words among its numbers"
    # Facts about the samples stand together, before the genes or after them.
    is_suspect = [
        bool(is_hinted[place] or is_odd[place] or kinds[place]) or column in verdicts
        for place, column in enumerate(judged)
    ]
    before = len(list(takewhile(bool, is_suspect)))
    after = len(judged) - len(list(takewhile(bool, reversed(is_suspect))))
    for place, column in enumerate(judged):
        is_outer = place < before or place >= after
        reasons = [_HEADED * int(is_hinted[place]) or _SPELLED * int(is_odd[place]), kinds[place]]
        witnesses = int(is_hinted[place]) + int(is_odd[place]) + bool(kinds[place])
        if (
            is_hinted[place]
            and is_outer
            and (before if place < before else len(judged) - after) > 1
        ):
            witnesses += 1
        if column not in verdicts and (witnesses > 1 or (witnesses and is_outer)):
            reason = ", and ".join(filter(None, reasons))
            verdicts[column] = Verdict("sample sheet", reason, sure=witnesses > 1)
    return verdicts


def _oddly_spelled(names: list[str], is_hinted: Mask) -> Mask:
    """Which names break a habit that nearly all others keep."""
    is_odd: Mask = np.zeros(len(names), dtype=bool)
    if len(names) < 20 and labels.gene_likeness(names) < 0.4:
        return is_odd
    for spelling in _SPELLINGS:
        has = np.array([spelling.search(name) is not None for name in names])
        if has[~is_hinted].mean() < 0.25 and (has & ~is_hinted).sum() <= 8:
            is_odd |= has
    stems = [re.sub(r"\d+", "#", name) for name in names]
    usual, count = Counter(stems).most_common(1)[0]
    if count > max(0.6 * len(names), len(names) - 16):
        is_odd |= np.array([stem != usual and stems.count(stem) < 4 for stem in stems])
    for place in np.flatnonzero(is_odd):
        name = names[place]
        is_gene = _ODD_GENE.search(name) or labels.gene_likeness([name]) == 1
        is_odd[place] = is_hinted[place] or not is_gene
    return is_odd


def _other_kinds(each: Profiles, genes: Mask) -> list[str]:
    """For each column, how its numbers differ from those of nearly all `genes`, or ""."""
    kinds = [""] * len(genes)
    if genes.sum() < _FEWEST_GENES // 2:
        return kinds
    tenths = each.values * 10
    is_rounded = ~(np.abs(tenths - np.round(tenths)) > 1e-3).any(axis=0)
    # A gene that is seldom seen has few values, which can be round by chance.
    is_varied = (each.distinct > 1) & ((each.least != 0) | (each.at_floor < 0.7))
    is_fine = ~is_rounded & is_varied
    # Only on a log scale do the genes' levels have a ceiling.
    is_large = (each.low > 25) & (np.quantile(each.most[genes], 0.9) < 20) & is_fine[genes].any()
    for kind, has, lacks in (
        ("it has fewer decimals than the genes", is_rounded & is_varied, is_fine),
        ("its values are far larger than the genes'", is_large, each.most < 25),
        ("it has negative values, which the genes have not", each.negative > 0.2, each.least >= 0),
        (
            "it has fractions, where the genes have counts",
            each.fractional > 0,
            each.fractional == 0,
        ),
    ):
        if (genes & ~lacks & is_varied).sum() <= 3 and (genes & lacks).mean() > 0.5:
            for column in np.flatnonzero(has):
                kinds[column] = kind
    return kinds
