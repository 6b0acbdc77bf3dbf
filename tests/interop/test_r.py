"""R's own readers, and its igraph."""

import numpy as np
import pandas as pd
import pytest

from tests.interop.conftest import GUARDED, assert_same_values, require, run

# A line for each column: its name, its class, and its values as R holds them.
SHOW = r"""
for (name in names(table)) {
  values <- table[[name]]
  texts <- if (is.numeric(values)) sprintf("%.17g", values) else as.character(values)
  cat(name, class(values), ifelse(is.na(values), "", texts), sep = "\t")
  cat("\n")
}
"""
CLASSES = {
    "character": str,
    "logical": "TRUE".__eq__,
    "integer": int,
    "numeric": float,
}


@pytest.fixture
def in_r(tmp_path):
    """Runs code that reads `path` into `table`."""

    def table_of(code, path):
        (script := tmp_path / "read.R").write_text(f"path <- commandArgs(TRUE)\n{code}\n{SHOW}")
        lines = (line.split("\t") for line in run("Rscript", script, path).splitlines())
        return pd.DataFrame(
            {
                name: [CLASSES[kind](text) if text else np.nan for text in texts]
                for name, kind, *texts in lines
            }
        )

    return table_of


@pytest.fixture
def in_igraph(in_r, saved):
    require(run("Rscript", "-e", "cat(system.file(package = 'igraph'))"), "igraph for R")
    read = 'graph <- igraph::read_graph(path, "graphml"); stopifnot(igraph::is_directed(graph))'
    return lambda code: in_r(f"{read}\n{code}", saved("network.graphml"))


def test_igraph_has_each_edge_with_its_values(in_igraph, network):
    found, wanted = in_igraph("table <- igraph::as_data_frame(graph)"), network.edge_table()
    found = found.rename(columns={"from": "regulator", "to": "target"})
    assert_same_values(found, wanted.assign(weight=wanted["score"]))
    names = found["regulator"] + " (" + found["interaction"] + ") " + found["target"]
    assert list(found["name"]) == list(names)


def test_igraph_has_each_gene_and_counts_the_same_degrees(in_igraph, network):
    found = in_igraph(
        'table <- igraph::as_data_frame(graph, "vertices")\n'
        'table$counted <- igraph::degree(graph, mode = "out")'
    )
    wanted = network.node_table().rename(columns={"gene": "name"})
    assert_same_values(found, wanted.assign(counted=wanted["out_degree"]))


@pytest.mark.parametrize(("reader", "name"), [("csv", "e.csv"), ("delim", "e.tsv.gz")])
def test_r_reads_the_edge_table_and_undoes_the_guard(reader, name, in_r, saved, network):
    found = in_r(
        f'table <- read.{reader}(path, na.strings = "")\n'
        "table$known <- as.logical(table$known)\n"
        r"""table$target <- sub("^'('*[=+@-])", "\\1", table$target)""",
        saved(name),
    )
    wanted = network.edge_table()
    assert list(found) == list(wanted)
    assert_same_values(found, wanted.replace({"regulator": GUARDED}))


def test_r_reads_the_matrix(in_r, saved, network):
    code = 'table <- read.csv(path, na.strings = "", check.names = FALSE)'
    found, ranking = in_r(code, saved("scores.csv", "matrix")), network.result.ranking
    wanted = pd.DataFrame(ranking.scores, ranking.regulators, ranking.targets)
    wanted = wanted.rename(index=GUARDED, columns=GUARDED).reset_index(names="regulator")
    assert_same_values(found, wanted)
