"""AnnData, loom and 10x Genomics files."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from grnapp.data import limits
from grnapp.data.dataset import Dataset, Matrix
from grnapp.errors import InputError
from grnapp.read.cells.files import Upload, refusing_damage
from grnapp.read.cells.rows import cell_text, text_rows
from grnapp.read.expression.frames import text_column
from grnapp.read.expression.table import assemble
from grnapp.wording import count_of, some_of

if TYPE_CHECKING:
    import h5py
    import pandas as pd

HDF5_SIGNATURE = b"\x89HDF\r\n\x1a\n"
_TENX_PARTS = {
    "matrix.mtx": re.compile(r"\.mtx(\.gz)?$"),
    "features.tsv": re.compile(r"(features|genes)\.(tsv|txt|csv)(\.gz)?$"),
    "barcodes.tsv": re.compile(r"barcodes\.(tsv|txt|csv)(\.gz)?$"),
}
_LOOM_GENES = ("Accession", "Gene", "var_names", "gene_name", "gene_names")
_LOOM_CELLS = ("CellID", "obs_names", "cell_id", "cell_names")


def read_hdf5(source: Path | Upload) -> Dataset:
    import h5py

    name = source.name
    opened = io.BytesIO(source.content) if isinstance(source, Upload) else source
    with refusing_damage(name, "an h5ad, loom or 10x file"), h5py.File(opened, "r") as file:
        if "obs" in file and "var" in file:
            return _read_h5ad(file, opened, name)
        if "row_attrs" in file:
            return _read_loom(file, name)
        groups = [g for g in file.values() if isinstance(g, h5py.Group) and "barcodes" in g]
        if len(groups) == 1:
            return _read_tenx_h5(groups[0], name)
    raise InputError(
        f"{name} is an HDF5 file, but not h5ad, loom or a 10x matrix of one genome. "
        "Save it as .h5ad or as a table."
    )


def from_annotated(values: Any, cells: pd.DataFrame, genes: pd.DataFrame, name: str) -> Dataset:
    """From AnnData's X, obs and var."""
    if values is None:
        raise InputError(f"{name} has no matrix X. Copy the layer to use into X.")
    gene_labels = _frame_labels(genes, genes.select_dtypes(exclude=["number", "bool"]))
    matrix = _as_matrix(values.to_memory() if hasattr(values, "to_memory") else values)
    matrix, gene_labels, notes = _only_genes(matrix, gene_labels, gene_labels.get("feature_types"))
    return assemble(name, matrix, gene_labels, _frame_labels(cells, cells), notes, "columns")


def _frame_labels(frame: pd.DataFrame, columns: pd.DataFrame) -> dict[str, list[str]]:
    names = {"": text_column(frame.index)}
    return names | {str(key): text_column(column) for key, column in columns.items() if key != ""}


def _as_matrix(values: Any) -> Matrix:
    from scipy import sparse

    with np.errstate(over="ignore"):
        if sparse.issparse(values):
            return sparse.csc_array(values, dtype=np.float32)
        return np.array(values, dtype=np.float32)


def _read_h5ad(file: h5py.File, source: Path | io.BytesIO, name: str) -> Dataset:
    import pandas as pd
    from anndata.io import read_elem

    if "X" in file:
        stored = file["X"]
        shape = getattr(stored, "shape", None) or stored.attrs.get(
            "shape", stored.attrs.get("h5sparse_shape")
        )
        limits.check_shape(name, genes=shape[1], samples=shape[0])
        limits.check_dense_size(name, (stored if hasattr(stored, "size") else stored["data"]).size)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # About how older versions of anndata stored things.
        if "encoding-type" not in file.attrs:
            from anndata import read_h5ad

            old = read_h5ad(source)
            return from_annotated(old.X, old.obs, old.var, name)
        cells, genes = pd.DataFrame(read_elem(file["obs"])), pd.DataFrame(read_elem(file["var"]))
        return from_annotated(read_elem(file["X"]) if "X" in file else None, cells, genes, name)


def _read_loom(file: h5py.File, name: str) -> Dataset:
    from scipy import sparse

    matrix = file["matrix"]
    genes, cells = matrix.shape
    limits.check_shape(name, genes=genes, samples=cells)
    # Loom stores every zero, so it is read in slabs that are made sparse at once.
    step = max(1, 2**24 // max(cells, 1))
    slabs = [
        sparse.csr_array(matrix[start : start + step].astype(np.float32))
        for start in range(0, genes, step)
    ]
    gene_labels = _attributes(file["row_attrs"], _LOOM_GENES, numbers=False)
    cell_labels = _attributes(file["col_attrs"], _LOOM_CELLS, numbers=True)
    if next(iter(cell_labels), "") not in _LOOM_CELLS:
        cell_labels = {"": []} | cell_labels
    return assemble(name, sparse.vstack(slabs).T, gene_labels, cell_labels, [], "rows")


def _attributes(group: h5py.Group, first: Sequence[str], *, numbers: bool) -> dict[str, list[str]]:
    kinds = "OSUiufb" if numbers else "OSU"
    keys = dict.fromkeys([*(key for key in first if key in group), *group])
    return {
        key: _texts(group[key])
        for key in keys
        if group[key].ndim == 1 and (group[key].dtype.kind in kinds or key in first)
    }


def _texts(stored: h5py.Dataset) -> list[str]:
    return [cell_text(value) for value in stored[:].tolist()]


def _read_tenx_h5(group: h5py.Group, name: str) -> Dataset:
    from scipy import sparse

    genes, cells = (int(size) for size in group["shape"][:])
    limits.check_shape(name, genes=genes, samples=cells)
    limits.check_dense_size(name, group["data"].size)
    parts = (group["data"][:], group["indices"][:], group["indptr"][:])
    values = sparse.csr_array(parts, shape=(cells, genes))
    values.check_format(full_check=True)
    keys = ["genes", "gene_names"]
    if "features" in group:
        keys = ["features/id", "features/name", "features/feature_type"]
    return _from_tenx(name, values, [_texts(group[key]) for key in keys], _texts(group["barcodes"]))


def tenx_part(file_name: str) -> str | None:
    """Which of the three files of a 10x folder this is."""
    return next((part for part, name in _TENX_PARTS.items() if name.search(file_name)), None)


def read_tenx(files: Sequence[Upload], name: str) -> Dataset:
    from scipy.io import mminfo, mmread

    parts = []
    for part in _TENX_PARTS:
        found = [file for file in files if tenx_part(file.name) == part]
        if len(found) != 1:
            raise InputError(
                f"{name}: {'more than one' if found else 'no'} {part} was given. A 10x matrix is "
                "one each of matrix.mtx, features.tsv (or genes.tsv) and barcodes.tsv: "
                "choose all three together, or their folder."
            )
        parts += found
    matrix, features, barcodes = parts
    genes = [row.cells for row in text_rows(features, "," if ".csv" in features.name else "\t")]
    cells = [row.cells[0] for row in text_rows(barcodes, "\t")]
    with refusing_damage(matrix.name, "a Matrix Market file"):
        height, width, entries, *_ = mminfo(io.BytesIO(matrix.content))
        limits.check_shape(name, genes=len(genes), samples=len(cells))
        limits.check_dense_size(name, entries)
        if (height, width) not in ((len(genes), len(cells)), (len(cells), len(genes))):
            raise InputError(
                f"{matrix.name} is {height:,} x {width:,}, but {features.name} lists "
                f"{len(genes):,} genes and {barcodes.name} {len(cells):,} cells. "
                "Choose three files from the same folder."
            )
        values = mmread(io.BytesIO(matrix.content), spmatrix=False)
    columns = [list(column) for column in zip(*genes, strict=False)]
    return _from_tenx(name, values.T if height == len(genes) else values, columns, cells)


def _from_tenx(name: str, values: Any, features: list[list[str]], cells: list[str]) -> Dataset:
    gene_labels = dict(zip(("gene id", "gene symbol"), features, strict=False))
    kinds = features[2] if len(features) > 2 else None
    matrix, gene_labels, notes = _only_genes(_as_matrix(values), gene_labels, kinds)
    return assemble(name, matrix, gene_labels, {"": cells}, notes, "rows")


def _only_genes(
    values: Matrix, gene_labels: dict[str, list[str]], kinds: list[str] | None
) -> tuple[Matrix, dict[str, list[str]], list[str]]:
    """Without the antibody tags, guides and peaks that Cell Ranger lists beside genes."""
    kept = [i for i, kind in enumerate(kinds or ()) if kind == "Gene Expression"]
    if not kinds or len(kept) in (0, len(kinds)):
        return values, gene_labels, []
    others = some_of(sorted(set(kinds) - {"Gene Expression"}))
    note = f"Left out {count_of(len(kinds) - len(kept), 'feature')} other than genes: {others}."
    kept_labels = {key: [column[i] for i in kept] for key, column in gene_labels.items()}
    return values[:, kept], kept_labels, [note]
