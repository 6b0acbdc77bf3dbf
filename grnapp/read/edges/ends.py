"""Which columns of a list of edges name the regulator and the target."""

from __future__ import annotations

import re
from collections.abc import Mapping

import numpy as np

from grnapp.data.gene_matching import GenePool
from grnapp.errors import InputError
from grnapp.read.cells.labels import is_counter
from grnapp.read.cells.name_columns import heading_words
from grnapp.read.cells.numbers import is_word
from grnapp.read.edges.layout import ListLayout, list_layout

_SAMPLE = 1000
_FAR_MORE = 1.5
_SIDES = (
    re.compile(r"regulator|\b(factor|tfs?|reg|source|from)\b"),
    re.compile(r"target|regulated|\b(tg|to)\b"),
)


def find_ends(name: str, grid: np.ndarray, pool: GenePool | None) -> ListLayout:
    """Of the columns that name genes of the data, headings or else their order tell the roles."""
    usual = list_layout(grid)
    if len(grid) < 2:
        return usual
    sample = grid[1 :: 1 + len(grid) // _SAMPLE]
    naming = [i for i in range(grid.shape[1]) if i in usual[:2] or _could_name(sample[:, i])]
    if naming == [0, 1] and not (pool or usual.headed) and _side_of(grid[0, 0]) is None:
        return usual
    found = pool.find(sample[:, naming].ravel()) if pool else {}
    # Exact spellings count for a little more: the gene TP53 before the protein Tp53.
    fits = {
        i: sum(1.01 if found[cell] == cell else 1 for cell in sample[:, i] if cell in found)
        for i in naming
    }
    is_new = not any(cell in found or cell in grid[1:200, i] for i, cell in enumerate(grid[0]))
    sides = [[i for i in naming if _side_of(grid[0, i]) == side] for side in (0, 1)]
    headed = usual.headed or (is_new and all(sides))
    sides = sides if headed else [[], []]
    ends = _by_headings(usual, sides, {i: (fits[i], _says_name(grid[0, i])) for i in naming})
    ends = _better_matching(sample, ends, fits, found, sides)
    do_match = min(fits[i] for i in ends) > len(sample) / 2
    headed = headed or (is_new and do_match and ends != [0, 1])
    is_named = usual.is_named or ends[0] in sides[0] or ends[1] in sides[1]
    are_genes = not found or all(fits[i] for i in ends)
    is_open = (headed or (is_new and do_match)) and are_genes and not is_named
    if is_open and _is_target_first(name, grid[0, ends], sample[:, ends], pool):
        return ListLayout(ends[1], ends[0], headed=True, is_named=False)
    return ListLayout(ends[0], ends[1], headed, is_named)


def _by_headings(
    usual: ListLayout, sides: list[list[int]], merits: Mapping[int, tuple[float, int]]
) -> list[int]:
    """For each end, the best of the columns whose headings say that role."""
    ends = list(usual[:2])
    for end, side in enumerate(sides):
        if usual.is_named:
            ends[end] = max([ends[end], *side], key=lambda i: merits[i][0])
        elif side:
            ends[end] = max(side, key=merits.__getitem__)
    if ends[0] == ends[1]:  # The only heading that says a role stands in the other's place.
        ends[ends[0] in sides[0]] = usual.target if ends[0] == usual.regulator else usual.regulator
    return ends


def _is_target_first(
    name: str, headings: np.ndarray, pairs: np.ndarray, pool: GenePool | None
) -> bool:
    """Under headings that say nothing, the listed regulators decide. Counts only raise doubt."""
    listed = pool.regulators_among(pairs.ravel()) if pool else set()
    first, second = (np.mean([cell in listed for cell in column]) for column in pairs.T)
    if max(first, second) > max(0.5, 2 * min(first, second)):
        return bool(second > first)
    many, few = (len(set(column)) for column in pairs.T)
    is_numbered = all(heading[-1:].isdigit() for heading in headings)  # As R and pandas do.
    if many >= max(10, _FAR_MORE * few) and not is_numbered:
        raise InputError(
            f"{name}: the column {headings[0]!r} has far more different genes than "
            f"{headings[1]!r}, so it is unclear which holds the regulators. "
            'Head them "regulator" and "target".'
        )
    return False


def _better_matching(
    sample: np.ndarray,
    ends: list[int],
    fits: Mapping[int, float],
    found: Mapping[str, str],
    sides: list[list[int]],
) -> list[int]:
    """The ends as they are if they serve, or else the best two that name different genes."""

    def are_synonyms(one: int, other: int) -> bool:
        pairs = [(found.get(a), found.get(b)) for a, b in sample[:, [one, other]]]
        same = [a == b for a, b in pairs if a and b]
        return one == other or 2 * sum(same) > len(same)

    ranked = sorted((i for i in fits if fits[i]), key=lambda i: -fits[i])
    second = next((i for i in ranked[1:] if not are_synonyms(ranked[0], i)), None)
    if second is None:
        return ends
    least, are_named = min(fits[i] for i in ends), ends[0] in sides[0] and ends[1] in sides[1]
    if not are_synonyms(*ends) and (2 * least >= fits[second] or (are_named and least)):
        # A synonym may still be found more often, as ids are beside outdated symbols.
        best = [next(i for i in ranked if are_synonyms(end, i)) for end in ends]
        return [i if 0.9 * fits[i] > fits[end] else end for end, i in zip(ends, best, strict=True)]
    first, last = sorted([ranked[0], second])
    return [last, first] if first in sides[1] or last in sides[0] else [first, last]


def _could_name(cells: np.ndarray) -> bool:
    """Words, or numbers that are more like Entrez ids than like ranks, labels or counts."""
    if any(is_word(cell) and cell != "+" for cell in set(cells)):
        return True
    numbers = sorted(int(cell) for cell in cells if cell.isdecimal())
    is_whole = 2 * len(numbers) > len(cells)
    return is_whole and numbers[len(numbers) // 2] > 500 and not is_counter(list(cells))


def _side_of(heading: str) -> int | None:
    """0 for the regulator's and 1 for the target's; None for neither or, as with TF:TG, both."""
    words = heading_words(heading)
    if words.endswith(" by"):
        return 0
    said = [side for side, pattern in enumerate(_SIDES) if pattern.search(words)]
    return said[0] if len(said) == 1 else None


def _says_name(heading: str) -> int:
    return len(re.findall("symbol|name|gene", heading.lower()))
