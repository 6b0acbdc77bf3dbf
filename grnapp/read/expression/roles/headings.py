"""What a column's heading says. It is one witness; the values are the other."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from grnapp.read.cells.labels import heading_key

_GENE_FACT = re.compile(
    r"chr(om(osome)?)?|strand|start|end|stop|(eff(ective)?)?length|width|gweight|gorder|gc|id"
    r"|p(val(ue)?|adj)|q(val(ue)?)|fdr|(log2?|l)?(fc|foldchange)|conf|stat|sd|stdev|variance"
    r"|basemean|logcpm|aveexpr|mean|average|avg|median|total|sum"
)
# With a number, these are as often samples: SUM149, GC_2, total_1.
_ALSO_SAMPLES = {"sum", "total", "gc", "sd", "id", "stat", "start", "end", "stop"}
_SAMPLE_FACT = re.compile(
    "batch|replicate|group|class|label|cluster|age|sex|day|hours?|dose|treatment|time|timepoint"
    "|condition|patient|donor"
)
_SAMPLE_MEASURE = re.compile(
    "rin|weight|height|bmi|pseudotime|umap|tsne|pca?|score|percent|pct|ncount|nfeature|depth|reads"
)
# The better measure comes first. Beside LFQ intensities, counts are of spectra.
_MEASURES = (
    "lfq",
    r"(raw|read|expected|est|umi)?counts?|(num)?reads|unstranded|umis?",
    "tpm",
    "[fr]pkm|cpm",
    "signal|intensity|expression|abundance|value",
)
PROCESSED = len(_MEASURES)
"""The rank of normalised or logged values. Samples can be called "norm" or "log" too."""
_NUMBERED_GENE = re.compile(r"(rin|bmi|pca)\d", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*")
_SERIAL = re.compile(r"\d+|[ACGT]{8,}|(?<=[\W_a-z])[A-Z]$|(?<=[\W_\d])[a-z]$|^[A-Za-z]$")


def words(heading: str) -> list[str]:
    """The words of a heading, and each pair of them run together: `P.Value` holds `pvalue`."""
    single = [word.lower() for word in _WORD.findall(heading)]
    return single + [first + second for first, second in pairwise(single)]


def gene_facts(headings: Sequence[str]) -> list[bool]:
    """Which headings speak of a position, id or statistic, in a word that most others lack."""
    found = [
        set(filter(_GENE_FACT.fullmatch, words(heading)))
        - (_ALSO_SAMPLES if re.search(r"\d", heading) else set())
        for heading in headings
    ]
    counts = Counter(word for each in found for word in each)
    most = max(1, len(headings) // 2)
    return [any(counts[word] <= most for word in each) for each in found]


def is_only_a_gene_fact(heading: str) -> bool:
    return _GENE_FACT.fullmatch(heading_key(heading)) is not None


def is_only_a_sample_fact(heading: str) -> bool:
    return _SAMPLE_FACT.fullmatch(heading.lower()) is not None


def hints_at_sample_fact(heading: str) -> bool:
    """Weak alone: rin and PC are genes too."""
    if _NUMBERED_GENE.fullmatch(heading):
        return False
    return any(_SAMPLE_FACT.fullmatch(w) or _SAMPLE_MEASURE.fullmatch(w) for w in words(heading))


def measure_rank(heading: str) -> int | None:
    """Higher for measures that suit less, and None if the heading names none."""
    said = words(heading)
    if {"norm", "normalized", "normalised", "log"}.intersection(said):
        return PROCESSED
    ranks = (i for i, kind in enumerate(_MEASURES) if any(re.fullmatch(kind, w) for w in said))
    return next(ranks, None)


def is_only_a_measure(heading: str) -> bool:
    return any(re.fullmatch(kind, heading_key(heading)) for kind in _MEASURES)


def stem(name: str) -> str:
    """A name without what tells replicates apart: ctrl_1 and ctrl_B have the same."""
    return _SERIAL.sub("#", name.removesuffix(")").replace(" (", "_"))


def shape(name: str) -> str:
    """The pattern of words and numbers: ctrl_1 and heat_2 have the same."""
    return re.sub(r"[^\W\d_]+", "a", stem(name))
