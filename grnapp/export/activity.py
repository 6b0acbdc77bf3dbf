"""Tables of regulators' activities as files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

from grnapp.analysis.cutting import CutNetwork
from grnapp.analysis.regulators import Answered
from grnapp.errors import InputError
from grnapp.export.formats import FORMATS, Output
from grnapp.export.saving import AnyPath, check_output
from grnapp.export.tables import write_table

if TYPE_CHECKING:
    import pandas as pd

_ENDINGS = ".csv", ".tsv", ".txt", ".xlsx"


def check_table_output(path: Path, inputs: Iterable[AnyPath | None]) -> Output:
    if not path.name.lower().removesuffix(".gz").endswith(_ENDINGS):
        raise InputError(f"Activities are written as {', '.join(_ENDINGS)}, not as {path.name}.")
    return check_output(path, inputs=inputs)


def answered_in(network: CutNetwork) -> Answered:
    """As `network.answered`, but an `InputError` says why there is no answer."""
    return network.activities.answered(network.activities.question(network.rule.contrast))


def activity(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    write_table(answered_in(network).tables(), file, ending)


def write_activity(pieces: Iterable[pd.DataFrame], output: Output, file: IO[bytes]) -> None:
    if output.ending == ".xlsx":
        from grnapp.export.workbook import write_sheets

        write_sheets({"activity": _within_a_sheet(pieces)}, file)
    else:
        with output.opened(file) as stream:
            write_table(pieces, stream, output.ending)


def _within_a_sheet(pieces: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    rows, most = 0, FORMATS["xlsx"].most_edges or 0
    for piece in pieces:
        if (rows := rows + len(piece)) > most:
            raise InputError(f"Excel holds at most {most:,} rows. Write a CSV file.")
        yield piece
