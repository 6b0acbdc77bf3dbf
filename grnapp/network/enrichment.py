"""Which sets of genes a group holds more of than chance would put there."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from grnapp.data.gene_matching import sole_genes
from grnapp.data.gene_sets import GeneSets
from grnapp.network.overlap_tests import two_level_fdr, upper_tails

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

FEWEST_SHARED = 3
USUAL_FDR = 0.05
BROAD = 500
"""A term of more genes, measured or not, says little."""
TEST_RULE = (
    "One-sided hypergeometric tests, against the measured genes that could have been targets. A "
    f"term needs {FEWEST_SHARED} shared genes and a false discovery rate of {USUAL_FDR:.0%}, and "
    "is folded under a better one that has half of those genes. "
    f"Terms of over {BROAD} genes come last."
)
_COLUMNS = {
    "term": object,
    **dict.fromkeys(["shared", "known", "size", "term_size"], np.int64),
    **dict.fromkeys(["fold", "p", "fdr"], float),
    **dict.fromkeys(["genes", "similar_terms"], object),
}


@dataclass(frozen=True, eq=False)
class Terms:
    """Sets of genes within a background. Their names are matched when they are first tested."""

    sets: Mapping[str, Sequence[str]]
    background: Sequence[str]
    """The genes that could have been in a group."""
    aliases: Mapping[str, str] = field(default_factory=dict)

    def table(self, genes: Iterable[str]) -> pd.DataFrame:
        """As `Enrichment.table`, for genes that are named as in the background."""
        return Enrichment(self, [list(genes)]).table([0]).reset_index(drop=True)

    def within(self, genes: Sequence[str]) -> Terms:
        """For a part of the background, without matching the names again."""
        part = replace(self, background=genes)
        members = self.members[:, [self.column_of[gene] for gene in part.column_of]]
        vars(part).update(members=members, are_broad=self.are_broad)
        return part

    @cached_property
    def column_of(self) -> dict[str, int]:
        return {gene: column for column, gene in enumerate(dict.fromkeys(self.background))}

    @cached_property
    def titles(self) -> list[str]:
        return list(self.sets)

    @cached_property
    def members(self) -> csr_array:
        """Terms x background."""
        found = sole_genes(GeneSets(self.sets).genes, self.column_of, self.aliases)
        column_of = {name: self.column_of[gene] for name, gene in found.items()}
        return _membership(self.sets.values(), column_of, len(self.column_of))

    @cached_property
    def by_gene(self) -> csr_array:
        return self.members.T.tocsr()

    @cached_property
    def are_broad(self) -> np.ndarray:
        return np.array([len(set(genes)) > BROAD for genes in self.sets.values()], bool)


class Enrichment:
    """The terms of each of some groups that pass a false discovery rate.

    `fdr` is Benjamini and Hochberg's within a group, times the factor by which the same correction
    over all groups raises that group's least. So few groups get a term by chance, however many
    true and overlapping terms the others have. A column `known` counts the shared genes that are
    among each group's `known` ones.
    """

    def __init__(
        self,
        terms: Terms,
        groups: Sequence[Sequence[str]],
        known: Sequence[Collection[str]] | None = None,
        level: float = USUAL_FDR,
    ) -> None:
        self._known = known
        self._terms, self._groups, total = terms, groups, len(terms.column_of)
        held = _membership(groups, terms.column_of, total)
        self._sizes, self._term_sizes = np.diff(held.indptr), np.diff(terms.members.indptr)
        pairs = (held @ terms.by_gene).tocoo()
        group, term, shared = (
            each[pairs.data >= FEWEST_SHARED] for each in (pairs.row, pairs.col, pairs.data)
        )
        p = upper_tails(shared, self._sizes[group], self._term_sizes[term], total, level)
        # Larger p-values only add to the number of tests.
        rows = np.flatnonzero(p < level)
        rows = rows[np.lexsort((term[rows], p[rows], group[rows]))]
        group, term, p = group[rows], term[rows], p[rows]
        tests = (int(np.sum(s >= FEWEST_SHARED)) for s in (self._term_sizes, self._sizes))
        fdr = two_level_fdr(p, group, *tests)
        rows = np.flatnonzero(fdr <= level)
        rows = rows[np.lexsort((terms.are_broad[term[rows]], group[rows]))]
        self._term, self._p, self._fdr = term[rows], p[rows], fdr[rows]
        self._starts = np.searchsorted(group[rows], np.arange(len(groups) + 1))

    def best(self, group: int) -> tuple[str, list[str]] | None:
        """A group's first term, and the genes that they share."""
        return next(((self._title(row), genes) for row, genes in self._found(group)), None)

    def table(self, groups: Iterable[int], *, fold: bool = True) -> pd.DataFrame:
        """A row for each term, best first, indexed by group. `genes` are the shared ones."""
        import pandas as pd

        rows = [row for group in groups for row in self._rows(group, fold)]
        table = pd.DataFrame(rows, columns=["group", *_COLUMNS]).set_index("group")
        return table.astype(_COLUMNS).drop(columns=["known"] * (self._known is None))

    def _rows(self, group: int, fold: bool) -> Iterator[tuple[Any, ...]]:
        heads: dict[int, tuple[dict[str, None], list[str]]] = {}
        for row, genes in self._found(group):
            for held, similar in heads.values() if fold else ():
                if 2 * len(held.keys() & genes) >= len(genes):
                    similar.append(self._title(row))
                    break
            else:
                heads[row] = dict.fromkeys(genes), []
        for row, (held, similar) in heads.items():
            sizes = int(self._sizes[group]), int(self._term_sizes[self._term[row]])
            times = len(held) * len(self._terms.column_of) / (sizes[0] * sizes[1])
            known = len(held.keys() & self._known[group]) if self._known else 0
            tested = len(held), known, *sizes, times, self._p[row], self._fdr[row]
            yield group, self._title(row), *tested, ", ".join(held), "; ".join(similar)

    def _found(self, group: int) -> Iterator[tuple[int, list[str]]]:
        if not (rows := range(*self._starts[group : group + 2])):
            return
        members, column_of = self._terms.members, self._terms.column_of
        genes = np.array([g for g in dict.fromkeys(self._groups[group]) if g in column_of], object)
        place = np.full(len(column_of), -1)
        place[[column_of[gene] for gene in genes]] = range(len(genes))
        for row in rows:
            start, stop = members.indptr[self._term[row] :][:2]
            places = place[members.indices[start:stop]]
            yield row, genes[np.sort(places[places >= 0])].tolist()

    def _title(self, row: int) -> str:
        return self._terms.titles[int(self._term[row])]


def _membership(
    groups: Iterable[Iterable[str]], column_of: Mapping[str, int], width: int
) -> csr_array:
    from scipy.sparse import csr_array

    rows = [{column_of[gene] for gene in genes if gene in column_of} for genes in groups]
    columns = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((np.ones_like(columns), columns, starts), shape=(len(rows), width))
