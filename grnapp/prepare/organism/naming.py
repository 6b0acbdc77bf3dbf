"""A table's genes, found among an organism's. No name is ever given to one of two genes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from grnapp.data.gene_index import GeneIndex, Kind
from grnapp.data.gene_matching import AMBIGUOUS
from grnapp.data.gene_sets import GeneSets
from grnapp.data.known_edges import KnownEdges
from grnapp.prepare.organism.fitting import RowFit, fit_rows, ids_beside, require_organism
from grnapp.resources.organisms.pack import Pack


@dataclass(frozen=True, eq=False)
class Naming:
    """What a pack says of some genes, in the names that are shown for them."""

    pack: Pack
    genes: tuple[str, ...]
    """The name to show for each row."""
    shown: Mapping[str, str]
    """The same by the row's name in the table."""
    fits: Mapping[str, RowFit]
    """For the rows that the pack has, though it may not tell which of two genes they are."""
    table_aliases: Mapping[str, str]

    @property
    def ambiguous(self) -> list[str]:
        return [label for label, found in self.fits.items() if not found.genes]

    @property
    def sharing_symbols(self) -> list[str]:
        return [name for name, key in self.ids.items() if name.endswith(_told_apart("", key))]

    @cached_property
    def ids(self) -> dict[str, str]:
        """The table's own id for each gene that is shown by another name."""
        own = {label: found.by for label, found in self.fits.items()}
        return {name: key for row, name in self.shown.items() if (key := own.get(row, row)) != name}

    @cached_property
    def descriptions(self) -> dict[str, str]:
        """Of the table's genes, and of the regulators that it lacks but whose targets it has."""
        index, names = self.pack.genes, dict(self._rows)
        if edges := self.pack.edges:
            for name in (edges.genes[place] for place in np.unique(edges.regulators)):
                if (fit := index.fitting(name)) and len(fit.genes) == 1:
                    names.setdefault(fit.genes[0], self.name_for(name))
        return {name: text for gene, name in names.items() if (text := index.descriptions[gene])}

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The genes' other names. Those that only resemble them are listed too, as not theirs."""
        index, rows = self.pack.genes, self._rows
        aliases = {alias: rows[gene] for alias, gene in index.sole_names(rows).items()}
        aliases |= {alias: self.name_for(alias) for alias in index.shared_names(rows)}
        own = self.table_aliases.items()
        aliases |= {alias: self.shown[row] for alias, row in own if row in self.shown}
        aliases |= self.shown
        return {alias: name for alias, name in aliases.items() if alias not in self._present}

    def name_for(self, name: str) -> str:
        """Its gene's shown name, or its symbol if the table lacks it, or `AMBIGUOUS`."""
        if (fit := self.pack.genes.fitting(name)) is None:
            return self.shown.get(name, name)
        index, (gene, *others) = self.pack.genes, fit.genes
        if not others and gene in self._rows:
            return self._rows[gene]
        if name in self.fits and not self.fits[name].genes:
            return self.shown[name]  # Whichever gene it is, both files call it so.
        symbol = index.symbols[gene]
        if not others:
            namesakes = index.fitting(symbol)
            is_shared = symbol in self._present or (namesakes and len(namesakes.genes) > 1)
            return _told_apart(symbol, index.ids[gene]) if is_shared else symbol
        rows = {self._rows[each] for each in fit.genes if each in self._rows}
        return rows.pop() if len(rows) == 1 and fit.kind == Kind.SYMBOL else AMBIGUOUS

    @cached_property
    def regulators(self) -> tuple[str, ...]:
        """Those of the pack's that the table has."""
        return _distinct(map(self._in_table, self.pack.regulators))

    @cached_property
    def all_edges(self) -> KnownEdges | None:
        if (edges := self.pack.edges) is None:
            return None
        names = tuple(self.name_for(gene) or gene for gene in edges.genes)
        return replace(edges, genes=names, source=self._source)

    def from_regulators(self, edges: KnownEdges) -> KnownEdges:
        """Without those of cofactors and kinases, which no list of the table's genes rules out if
        the table lacks them. A complex such as AP1 is no gene, and stays."""
        listed = self._present.union(map(self.name_for, self.pack.regulators))
        starts = (edges.genes[place] for place in np.unique(edges.regulators))
        others = {name for name in starts if name not in listed and self.pack.genes.fitting(name)}
        return edges.only(~edges.among(others)[edges.regulators])

    @cached_property
    def gene_sets(self) -> GeneSets | None:
        in_table = cache(self._in_table)
        sets = {
            term: _distinct(map(in_table, genes)) for term, genes in self.pack.gene_sets.items()
        }
        filled = {term: genes for term, genes in sets.items() if genes}
        return GeneSets(filled, self._source) if filled else None

    def with_symbols(self, edges: KnownEdges) -> KnownEdges:
        """Other edges, whose regulators have their symbols even if the table lacks them."""
        names = list(edges.genes)
        for place in np.unique(edges.regulators):
            if names[place] not in self._present:
                names[place] = self.name_for(names[place]) or names[place]
        return edges if tuple(names) == edges.genes else replace(edges, genes=tuple(names))

    @property
    def _source(self) -> str:
        return f"the {self.pack.title} pack"

    @cached_property
    def _present(self) -> frozenset[str]:
        return frozenset(self.shown.values())

    @cached_property
    def _rows(self) -> dict[int, str]:
        """The shown name of each of the pack's genes that the table surely has."""
        return {gene: self.shown[row] for row, found in self.fits.items() for gene in found.genes}

    def _in_table(self, name: str) -> str | None:
        return shown if (shown := self.name_for(name)) in self._present else None


def name_genes(
    genes: Sequence[str],
    pack: Pack,
    aliases: Mapping[str, str] | None = None,
    *,
    shown: Sequence[str] | None = None,
) -> Naming:
    """Refuses a pack of another organism.

    `aliases` are the table's own other ids. With `shown`, the genes keep those names.
    """
    aliases = aliases or {}
    if not shown:
        genes, aliases = _kept_apart(genes, aliases, pack.genes)
    fits = fit_rows(genes, aliases, pack.genes)
    require_organism(genes, fits, pack)
    names = dict(zip(genes, shown, strict=True)) if shown else _symbols(genes, fits, pack.genes)
    return Naming(pack, tuple(names[gene] for gene in genes), names, fits, aliases)


def _kept_apart(
    genes: Sequence[str], aliases: Mapping[str, str], index: GeneIndex
) -> tuple[list[str], dict[str, str]]:
    """Rows of one name, whose ids show them to be different genes, each get a name of their own."""
    repeats = {label: count for label, count in Counter(genes).items() if count > 1}
    found = ids_beside(repeats, aliases, index)
    ids = {label: [*keys.values()] for label, keys in found.items() if len(keys) == repeats[label]}
    others = {alias: label for alias, label in aliases.items() if label not in ids}
    others |= {key: _told_apart(label, key) for label, keys in ids.items() for key in keys}
    return [others[ids[label].pop(0)] if label in ids else label for label in genes], others


def _symbols(genes: Sequence[str], fits: Mapping[str, RowFit], index: GeneIndex) -> dict[str, str]:
    """A table that has both ids and names keeps its names, which its owner's lists will use."""
    wanted = {label: label for label in genes}
    for label, found in fits.items():
        if len(found.genes) == 1 and (found.by == label or label.isdigit()):
            symbol = index.symbols[found.genes[0]]
            wanted[label] = label if symbol == index.ids[found.genes[0]] else symbol
    uses = Counter(wanted.values())
    return {
        label: name if uses[name] == 1 or name == label else _told_apart(name, label)
        for label, name in wanted.items()
    }


def _distinct(names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


def _told_apart(symbol: str, key: str) -> str:
    return f"{symbol} [{key}]"
