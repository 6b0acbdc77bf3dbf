"""Each writes a real example's expression table from its download, and returns its sample sheet."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import pandas as pd

from grnapp.read.cells.files import read_single_file
from grnapp.read.cells.r_objects import read_objects

_TREATMENTS = {"T": "start", "C": "KCl", "N": "nitrate"}


def nitrate(table: Path, download: Path) -> pd.DataFrame:
    """A sample's name tells its design: N20_1 is a first replicate, 20 minutes after nitrate."""
    counts = read_objects(read_single_file(download))["input_data/counts"]
    genes, samples = counts.dimnames
    pd.DataFrame(counts.matrix(), genes, samples).to_csv(table, sep="\t", index_label="gene")
    parts = pd.Series(samples, samples).str.extract(r"(\D)(\d+)_(\d)")
    return pd.DataFrame(
        {"condition": parts[0].map(_TREATMENTS), "time": parts[1] + " min", "replicate": parts[2]}
    )


def pbmc(table: Path, download: Path) -> pd.DataFrame:
    """The parts of a sparse matrix, whose values are stored as runs."""
    import anndata
    from scipy import sparse

    objects = read_objects(read_single_file(download))
    parts = {name.removeprefix("pbmc3k/"): value for name, value in objects.items()}
    genes, cells = (pd.Index(parts[f"Dimnames/{side}"].texts(), dtype=object) for side in (1, 2))
    counts = np.repeat(*(parts["x"].item(key).numbers() for key in ("values", "lengths")))
    places = parts["i"].numbers(), parts["p"].numbers()
    matrix = sparse.csr_matrix((counts, *places), shape=(len(cells), len(genes)))
    anndata.AnnData(matrix, pd.DataFrame(index=cells), pd.DataFrame(index=genes)).write_h5ad(table)
    types = np.array(["", *parts["cell_type"]["levels"].texts()])
    codes = np.nan_to_num(parts["cell_type"].numbers()).astype(int)
    return pd.DataFrame({"cell_type": types[codes]}, cells)


def precise(table: Path, *downloads: Path) -> pd.DataFrame:
    """A condition's name tells its deletion, by the gene's symbol: `bw_delnac`."""
    levels, samples, genes = (pd.read_csv(download, index_col=0) for download in downloads)
    levels.round(4).to_csv(table, sep="\t", index_label="gene")
    loci = dict(zip(genes.gene_name.str.lower(), genes.index, strict=True))
    deleted = samples.condition.str.lower().str.extract(r"del([a-z]+)")[0]
    return pd.DataFrame(
        {
            "study": samples.project,
            "condition": samples.project + ": " + samples.condition,
            "replicate": samples["Replicate #"],
            "deleted": deleted.map(loci),
        }
    )
