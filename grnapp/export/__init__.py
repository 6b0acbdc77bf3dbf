"""Tables, graph files and the report.

check_output("edges.csv", inputs=["expression.tsv"])
write(analysis.cut(300), "edges.csv")
"""

from grnapp.export.formats import FORMATS, Format, Output, output_for
from grnapp.export.saving import check_output, write

__all__ = ["FORMATS", "Format", "Output", "check_output", "output_for", "write"]
