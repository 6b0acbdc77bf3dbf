"""What a column's own cells say: whether it holds symbols or yes and no, and has a heading."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from grnapp.read.cells import labels
from grnapp.read.cells.numbers import is_number, is_word

YES = frozenset({"yes", "y", "true", "t", "1", "1.0", "x", "tf"})
NO = frozenset({"no", "n", "false", "f", "0", "0.0", "non-tf", "not tf"})

_ID = re.compile(r".*\d{5}([._-]\w+)?|.*_at|b\d{4}")
_WORD = re.compile(r"[^\W\d_][a-zà-ÿ]{2,}([ _.-].*)?|\D+ \D+")


def spread(cells: Sequence[str] | np.ndarray) -> list[str]:
    """Some cells from all along a column."""
    return list(cells[:: 1 + len(cells) // 2000])


def heading_words(heading: str) -> str:
    """In lower case, apart by spaces: "is tf" for is_TF and isTF."""
    return " ".join(re.findall(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+", heading)).lower()


class SymbolMerit(NamedTuple):
    """Higher for the better names to show."""

    are_names: bool
    """Varied single words, unlike classes, descriptions or numbers."""
    are_symbols: bool
    heading: int
    likeness: float


def symbol_merit(heading: str, cells: Sequence[str]) -> SymbolMerit:
    filled = [cell for cell in spread(cells) if not labels.is_blank(cell)]
    words = {cell for cell in filled if is_word(cell) and " " not in cell}
    rank = labels.symbol_rank(heading)
    # Tables of transcripts repeat each gene's name.
    are_names = len(words) > max(1, len(filled) * (0.02 if rank < 2 else 0.3))
    are_symbols = are_names and 2 * sum(bool(_ID.fullmatch(word)) for word in words) < len(words)
    likeness = round(labels.gene_likeness(sorted(words)), 1)
    return SymbolMerit(are_names, are_symbols, -rank, likeness)


def is_flag(cells: Sequence[str]) -> bool:
    filled = [cell.lower() for cell in spread(cells) if not labels.is_blank(cell)]
    return 10 * sum(cell in YES or cell in NO for cell in filled) >= 9 * len(filled) > 0


def has_header(columns: Sequence[Sequence[str]]) -> bool:
    """Whether the first row is unlike the others: a word above numbers, or words above codes."""
    if len(columns) < 2 or len(columns[0]) < 2:
        return False
    if not columns[0][0]:
        return True
    unlike = []
    for first, *below in (column[:200] for column in columns):
        if is_word(first) and any(map(is_number, below)) and not any(map(is_word, below)):
            return True
        unlike.append(bool(_WORD.fullmatch(first)) and first not in below)
    codes = [not any(map(_WORD.fullmatch, column[1:200])) for column in columns]
    return all(unlike) and any(codes)
