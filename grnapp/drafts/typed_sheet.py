"""A sample sheet that is typed, for those who have no file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grnapp.data.design import Role
from grnapp.prepare.design.proposing import NEAR_COPIES
from grnapp.prepare.loading import LoadedData
from grnapp.read.cells.files import Upload
from grnapp.read.cells.labels import made_unique

if TYPE_CHECKING:
    import pandas as pd

MOST_SAMPLES = 500
_OFFERED: tuple[Role, ...] = ("condition", "time", "subject", "batch")


def sheet_to_fill(loaded: LoadedData) -> pd.DataFrame:
    """All that is known of every sample, chosen or not, and empty columns for the usual roles."""
    import pandas as pd

    design, dataset = loaded.prepared.design, loaded.dataset
    sheet = pd.DataFrame(dict(dataset.annotations), index=list(dataset.samples), dtype=object)
    for name, cells in design.columns.items():
        if name not in sheet and name != NEAR_COPIES:
            sheet[name] = pd.Series(cells, index=list(loaded.prepared.samples))
    for role in _OFFERED:
        if role not in sheet and not design.columns_with(role):
            sheet[role] = ""
    return sheet.fillna("").rename_axis(made_unique([*sheet, "sample"])[-1])


def as_file(sheet: pd.DataFrame) -> Upload | None:
    """None if nothing was filled in."""
    cells = sheet.fillna("").map(str.strip)
    cells = cells.loc[:, (cells != "").any()]
    return None if cells.empty else Upload("typed_groups.csv", cells.to_csv().encode())
