"""A parameter study as a table or as a page of figures that works offline."""

from __future__ import annotations

from typing import TYPE_CHECKING, BinaryIO

from grnapp.plots.study import study_figure
from grnapp.plots.style import CONFIG
from grnapp.trust.studies import MEASURES

if TYPE_CHECKING:
    import pandas as pd

_HEAD = (
    '<!doctype html><meta charset="utf-8"><title>Parameter study</title>'
    '<body style="max-width: 50rem; margin: 2rem auto; font-family: sans-serif">'
    "<h1>Parameter study</h1><p>Points are means over the seeds; bars span them all.</p>"
)


def write_study(table: pd.DataFrame, ending: str, file: BinaryIO) -> None:
    if ending == ".csv":
        text = table.to_csv(index=False)
    else:
        figures = [study_figure(table, measure) for measure in MEASURES if measure in table]
        text = _HEAD + "".join(
            figure.to_html(config=CONFIG, full_html=False, include_plotlyjs=figure is figures[0])
            for figure in figures
        )
    file.write(text.encode())
