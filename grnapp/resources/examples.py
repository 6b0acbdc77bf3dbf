"""The example data sets. `python -m grnapp.resources.examples` writes them again."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from grnapp.paths import bundle_root

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Example:
    """A data set that ships with the app."""

    title: str
    description: str
    expression: Path
    regulators: Path | None = None
    sample_sheet: Path | None = None
    known_edges: Path | None = None


_FOLDER = bundle_root() / "sample_data"

EXAMPLES: Mapping[str, Example] = {
    "small": Example(
        title="Small network (100 genes)",
        description="Simulated expression of 100 genes in 100 samples, with the true edges.",
        expression=_FOLDER / "small_expression.tsv",
        known_edges=_FOLDER / "small_known_edges.tsv",
    ),
    "rnaseq": Example(
        title="RNA-seq counts (1,000 genes)",
        description=(
            "Simulated read counts of 1,000 genes in 96 samples, with 80 regulators, "
            "a sample sheet and the true edges."
        ),
        expression=_FOLDER / "rnaseq_counts.tsv",
        regulators=_FOLDER / "rnaseq_regulators.txt",
        sample_sheet=_FOLDER / "rnaseq_sample_sheet.tsv",
        known_edges=_FOLDER / "rnaseq_known_edges.tsv",
    ),
}


def write_examples(folder: Path = _FOLDER) -> None:
    """Simulate the examples and write their files into `folder`."""
    import numpy as np
    import pandas as pd

    from grnapp.resources.simulator import simulate

    def write(table: pd.DataFrame, name: str, *, header: bool = True) -> None:
        table.to_csv(folder / name, sep="\t", header=header, index=False, lineterminator="\n")

    def genes_in_rows(table: pd.DataFrame) -> pd.DataFrame:
        return table.T.rename_axis("gene").reset_index()

    folder.mkdir(parents=True, exist_ok=True)
    small = simulate(100, 100, seed=0)
    write(genes_in_rows(small.expression.round(4)), "small_expression.tsv")
    write(small.edges, "small_known_edges.tsv")

    rnaseq = simulate(1000, 96, regulators=80, treated=48, seed=1)
    samples = rnaseq.expression.index
    sheet = {
        "sample": samples,
        "condition": np.where(samples.isin(rnaseq.treated), "treated", "control"),
        "batch": np.resize(["batch_1", "batch_2", "batch_3"], len(samples)),
    }
    write(genes_in_rows(rnaseq.counts()), "rnaseq_counts.tsv")
    write(pd.DataFrame(rnaseq.regulators), "rnaseq_regulators.txt", header=False)
    write(pd.DataFrame(sheet), "rnaseq_sample_sheet.tsv")
    write(rnaseq.edges, "rnaseq_known_edges.tsv")


if __name__ == "__main__":
    write_examples()
