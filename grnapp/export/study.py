"""A parameter study as a table or as a page of figures that works offline."""

from __future__ import annotations

from typing import TYPE_CHECKING, BinaryIO

from grnapp.export.offline import write_page_with_charts
from grnapp.export.report.parts import Chart
from grnapp.plots.study import study_figure
from grnapp.trust.studies import MEASURES

if TYPE_CHECKING:
    import pandas as pd


def write_study(table: pd.DataFrame, ending: str, file: BinaryIO) -> None:
    if ending == ".csv":
        file.write(table.to_csv(index=False, lineterminator="\n").encode())
        return
    charts = (Chart(study_figure(table, each), "") for each in MEASURES if each in table)
    figures = [chart.as_json() for chart in charts]
    write_page_with_charts(file, "study.html", title="Parameter study", figures=figures)
