"""From rows of text cells to a table of numbers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from grnapp.data import limits
from grnapp.read.cells.numbers import (
    is_number,
)
from grnapp.read.cells.rows import Row
from grnapp.read.expression.body import Body, most_rows
from grnapp.read.expression.layout import Layout, find_layout, is_comment
from grnapp.read.expression.table import Table

_HEAD_ROWS, _HEAD_CELLS, _FEWEST_HEAD_ROWS = 300, 12_000, 8


def parse_table(
    rows: Iterable[Row], name: str, layout: Layout | None = None, *, line_count: int = 0
) -> Table:
    """With `line_count`, a table that is too large is refused before it is read."""
    rows = iter(rows)
    head = _head(rows, name)
    layout = layout or find_layout(head, name)
    limits.check_dense_size(name, line_count * layout.width)
    if line_count > most_rows(layout) + limits.SPARE_LINES:
        raise limits.too_long(name)
    first_rows = head[layout.first_data_row :]
    body = Body(name, layout, first_rows)
    with np.errstate(over="ignore"):  # Too large for float32 becomes infinite, and is refused.
        for row in chain(first_rows, rows):
            body.add(row)
    return body.finish()


def _head(rows: Iterator[Row], name: str) -> list[Row]:
    head: list[Row] = []
    count = cells = 0
    for row in rows:
        if max(len(row.cells), len(head)) > limits.MAX_SAMPLES + _HEAD_ROWS:
            raise limits.too_long(name)
        head.append(row)
        if not is_comment(row.cells) and (len(head) > _HEAD_ROWS or any(map(is_number, row.cells))):
            count, cells = count + 1, cells + len(row.cells)
        if count >= _HEAD_ROWS or (cells > _HEAD_CELLS and count >= _FEWEST_HEAD_ROWS):
            break
    return head
