"""The edge table as CSV or TSV.

Importing pandas and Arrow takes longer than a small run, so a short table is written without them.
"""

from __future__ import annotations

from functools import cache
from typing import IO

import numpy as np

from grnapp.analysis.cutting import CutNetwork
from grnapp.export.fields import delimiter_for, for_spreadsheets

MOST_SHORT = 100_000


def table(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    if len(network) > MOST_SHORT:
        from grnapp.export.tables import write_table

        write_table(network.edge_tables(), file, ending)
        return
    columns, join = network.result.edge_columns(network.edges), delimiter_for(ending).join
    rows = zip(*map(_cells, columns.values()), strict=True)
    file.write("\n".join([join(map(for_spreadsheets, columns)), *map(join, rows), ""]).encode())


def _cells(values: np.ndarray) -> list[str]:
    match values.dtype.kind:
        case "b":
            return ["true" if value else "false" for value in values.tolist()]
        case "i" | "u":
            return ["" if value is None else str(value) for value in values.tolist()]
        case "f":
            texts = np.where(np.isfinite(values), values.astype(bytes), b"").tolist()
            return [text.decode().removesuffix(".0") for text in texts]
    escape = cache(lambda value: "" if value is None else for_spreadsheets(str(value)))
    return list(map(escape, values.tolist()))
