"""GEO's series matrix and SOFT files, and the Broad Institute's GCT."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.cells.files import Upload
from grnapp.read.cells.rows import Row, text_lines, text_rows, tidy
from grnapp.read.expression.delimited import parse_table
from grnapp.read.expression.joining import join_samples
from grnapp.read.expression.layout import Layout
from grnapp.read.expression.table import Table

_GEO_LINE = re.compile(
    r'"?(!series_|\^(database|series|dataset|platform|sample) *=)', re.IGNORECASE
)
_GCT_LINE = re.compile(r"#1\.[23][\s,;]*$")


def read_geo_or_gct(file: Upload) -> Table | None:
    """None if the text is in neither format."""
    first = next((line for line in text_lines(file) if line.strip()), "")
    if _GCT_LINE.match(first):
        table = _read_gct(file)
    elif _GEO_LINE.match(first):
        table = _read_soft(file) if first.startswith("^") else _read_series_matrix(file)
    else:
        return None
    table.genes_in, table.has_only_samples = "rows", True
    return table


def _read_gct(file: Upload) -> Table:
    rows = text_rows(file)
    try:
        sizes, header = (row.cells for row in islice(rows, 1, 3))
        genes, samples, *extra = (int(cell) for cell in " ".join(sizes).split())
        gene_fields, sample_fields = extra or (1, 0)
    except ValueError as error:
        raise InputError(
            f"{file.name}, line 2: a GCT file gives its numbers of genes and samples here, and "
            "then a header. Correct the line, or remove the first two lines."
        ) from error
    header = [tidy(cell) for cell in header]
    annotations = [[tidy(cell) for cell in row.cells] for row in islice(rows, sample_fields)]
    annotations = [(cells + [""] * len(header))[: len(header)] for cells in annotations]
    width = min(len(header), 1 + gene_fields + samples) if not header[-1] else len(header)
    names = list(range(min(1 + gene_fields, width - 1)))
    table = parse_table(rows, file.name, Layout(width, header[:width], names, 0, annotations, 0))
    for row in table.column_labels.values():
        row[:] = ["" if cell == "-666" else cell for cell in row]
    if table.values.shape != (genes, samples):
        raise InputError(
            f"{file.name} declares {genes:,} genes x {samples:,} samples on line 2 but holds "
            "{:,} x {:,}. It may be cut short; if you edited it, correct line 2.".format(
                *table.values.shape
            )
        )
    return table


def _read_series_matrix(file: Upload) -> Table:
    rows = text_rows(file, "\t" if b"\t" in file.content else None)
    described = list(takewhile(lambda row: not _marks(row, "_table_begin"), rows))
    table = _table(rows, file.name)
    if table is None:
        raise _no_values(file.name)
    samples = table.values.shape[1]
    for _, (key, *cells) in described:
        if key.startswith("!Sample_") and len(cells) >= samples:
            for i, cell in enumerate(cells[:samples]):
                _describe(table.column_labels, key, cell, i, samples)
    return table


def _read_soft(file: Upload) -> Table:
    """A GDS has one table; a series' family file has one for its platform and each sample."""
    rows = (
        Row(number, line.rstrip("\n").split("\t"))
        for number, line in enumerate(text_lines(file), 1)
        if line.strip()
    )
    sections: list[list[tuple[str, str]]] = []
    symbols: dict[str, str] = {}
    whole, samples = None, []
    for row in rows:
        key, _, value = (tidy(part) for part in row.cells[0].partition("="))
        if key.startswith("^"):
            sections.append([])
        sections[-1].append((key, value))
        if _marks(row, "dataset_table_begin"):
            whole = _table(rows, file.name)
        elif _marks(row, "platform_table_begin"):
            symbols |= _platform_symbols(list(_until_end(rows, file.name)))
        elif _marks(row, "sample_table_begin"):
            body = list(_value_rows(rows, file.name))
            if len(body) > 1:
                samples.append((sections[-1], parse_table(body, file.name)))
    if whole is not None:
        _describe_subsets(whole, [dict(section) for section in sections])
        return whole
    if not samples:
        raise _no_values(file.name)
    joined = join_samples({section[0][1]: table for section, table in samples}, file.name, {})
    joined.columns = joined.gene_names = None  # The user sees one table, not one for each sample.
    for i, (section, _) in enumerate(samples):
        for key, value in section:
            _describe(joined.column_labels, key, value, i, len(samples))
    if symbols:
        joined.row_labels["Gene symbol"] = [symbols.get(probe, "") for probe in joined.row_names]
    return joined


def _marks(row: Row, ending: str) -> bool:
    return row.cells[0].startswith("!") and row.cells[0].strip().lower().endswith(ending)


def _until_end(rows: Iterator[Row], name: str) -> Iterator[Row]:
    for row in rows:
        if _marks(row, "_table_end"):
            return
        yield row
    raise InputError(f"{name} is cut short: its table never ends. Download it again.")


def _value_rows(rows: Iterator[Row], name: str) -> Iterator[Row]:
    """A sample's table, cut down to its ids and its VALUE column."""
    column = None
    for line, cells in _until_end(rows, name):
        column = column or (cells.index("VALUE") if "VALUE" in cells else 1)
        yield Row(line, [cells[0], cells[column] if column < len(cells) else ""])


def _table(rows: Iterator[Row], name: str) -> Table | None:
    """The table whose sample columns are named by accession; None if it has no rows."""
    body = _until_end(rows, name)
    first = list(islice(body, 2))
    if len(first) < 2:
        return None
    header = [tidy(cell) for cell in first[0].cells]
    others = [i for i, cell in enumerate(header) if not cell.startswith("GSM")]
    layout = Layout(len(header), header, others if len(others) < len(header) else [0], 0, [], 0)
    return parse_table(chain(first[1:], body), name, layout)


def _platform_symbols(rows: list[Row]) -> dict[str, str]:
    for i, heading in enumerate(rows[0].cells if rows else ()):
        if labels.heading_key(heading).endswith("symbol"):
            return {cells[0]: tidy(cells[i]) for _, cells in rows[1:] if i < len(cells)}
    return {}


def _describe(columns: dict[str, list[str]], key: str, text: str, sample: int, count: int) -> None:
    field, _, channel = key.removeprefix("!Sample_").rpartition("_ch")
    if not channel.isdigit():
        field, channel = key.removeprefix("!Sample_"), "1"
    if field == "characteristics" and ":" in text:
        field, _, text = text.partition(":")
    elif field not in ("title", "source_name", "characteristics"):
        return
    field = (tidy(field) or "characteristics") + ("" if channel == "1" else f"_ch{channel}")
    columns.setdefault(field, [""] * count)[sample] = tidy(text)


def _describe_subsets(table: Table, sections: list[dict[str, str]]) -> None:
    header = table.header or []
    for section in sections:
        if kind := section.get("!subset_type"):
            column = table.column_labels.setdefault(kind, [""] * len(header))
            members = {tidy(name) for name in section.get("!subset_sample_id", "").split(",")}
            for i, sample in enumerate(header):
                if sample in members:
                    column[i] = section.get("!subset_description", "")


def _no_values(name: str) -> InputError:
    return InputError(
        f"{name} describes its samples, but its table of values is empty. GEO keeps RNA-seq "
        "counts in supplementary files: download those from the foot of the series' page."
    )
