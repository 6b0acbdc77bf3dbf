"""Loads and compiles what the first picture needs, so that it need not wait."""

import numpy as np

from grnapp.data.prepared import PreparedData
from grnapp.network.result import Result
from grnapp.plots.degrees import degree_figure
from grnapp.plots.network import network_drawing
from grnapp.ranking.ranking import Ranking


def warm_up_figures() -> None:
    """Draw a chain of four genes. This takes seconds once, and milliseconds after."""
    genes = tuple("abcd")
    data = PreparedData(np.eye(4, dtype=np.float32), genes, genes, genes, genes)
    network = Result(Ranking(np.eye(4, k=1, dtype=np.float32), genes, genes), data).at()
    network_drawing(network)
    degree_figure({"": network.graph}, None, "out", log=True)
