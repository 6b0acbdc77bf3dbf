"""Tables of gene ids and the names to show for them."""

from __future__ import annotations

from grnapp.data.gene_matching import GenePool
from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.cells.name_columns import symbol_merit
from grnapp.read.cells.text_table import TableSource, TextTable, read_text_tables
from grnapp.read.noted import Noted


def read_gene_names(source: TableSource, pool: GenePool) -> Noted[dict[str, str]]:
    """The ids are the column that matches the data, and the names the one most like symbols."""
    tables = read_text_tables(source)
    places = [(t, i) for t in tables if len(t.columns) > 1 for i in _unless_numbering(t)]
    if not places:
        raise InputError(f"{tables[0].name} needs two columns: each gene's id, then its name.")
    table, ids = _matching(places, pool)
    ranked = sorted(
        _unless_numbering(table),
        key=lambda i: symbol_merit(table.columns[i][0], table.columns[i][1:]),
        reverse=True,
    )
    names = next(i for i in ranked if i != ids)
    if ranked[0] == ids > names:
        ids, names = names, ids  # The data has the names already, and gains the ids.
    pairs = zip(table.columns[ids], table.columns[names], strict=True)
    mapping = {key: name for key, name in pairs if key and not labels.is_blank(name)}
    if len(table.columns) == 2:
        return Noted(mapping)
    id_title, name_title = (f"column {i + 1} ({table.columns[i][0]})" for i in (ids, names))
    return Noted(mapping, (f"{table.name}: ids are from {id_title}, names from {name_title}.",))


def _matching(places: list[tuple[TextTable, int]], pool: GenePool) -> tuple[TextTable, int]:
    columns = [table.columns[i] for table, i in places]
    found = {*pool.genes, *pool.aliases}
    if 2 * max(len(found.intersection(column)) for column in columns) < len(pool.genes):
        found = set(pool.find(cell for column in columns for cell in column))  # The slow way.
    hits = [len(found.intersection(column)) for column in columns]
    return places[hits.index(max(hits))]


def _unless_numbering(table: TextTable) -> list[int]:
    """Row numbers would pass for Entrez ids."""
    is_numbered = len(table.columns) > 2 and labels.is_counter(table.columns[0][1:])
    return list(range(is_numbered, len(table.columns)))
