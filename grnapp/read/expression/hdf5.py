"""Telling h5ad, loom and 10x files apart, and reading loom."""

from __future__ import annotations

import html
import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from grnapp.data import limits
from grnapp.data.dataset import Dataset
from grnapp.data.embedding import coordinate_columns, likeliest
from grnapp.errors import InputError
from grnapp.read.cells.files import Upload, refusing_damage
from grnapp.read.expression.annotated import Labels, check_fit, from_labels
from grnapp.read.expression.h5ad import read_h5ad
from grnapp.read.expression.layers import Layer, first_values, read_layer
from grnapp.read.expression.stored import check_stored, read_without_zeros, texts
from grnapp.read.expression.tenx import read_tenx_h5

if TYPE_CHECKING:
    import h5py

HDF5_SIGNATURE = b"\x89HDF\r\n\x1a\n"
_LOOM_GENES = ("Accession", "Gene", "var_names", "gene_name", "gene_names")
_LOOM_CELLS = ("CellID", "obs_names", "cell_id", "cell_names", "barcode")


def read_hdf5(source: Path | Upload, layer: str | None = None) -> Dataset:
    import h5py

    name = source.name
    with (
        refusing_damage(name, "an h5ad, loom or 10x file", AttributeError),
        limits.within_memory(name),
        # As a stream, in which a link cannot lead to another file on the server.
        io.BytesIO(source.content) if isinstance(source, Upload) else source.open("rb") as opened,
        h5py.File(opened, "r") as file,
    ):
        if "obs" in file and "var" in file:
            return read_h5ad(file, opened, name, layer)
        if "row_attrs" in file:
            return _read_loom(file, name, layer)
        groups = [g for g in file.values() if isinstance(g, h5py.Group) and "barcodes" in g]
        if len(groups) == 1:
            return read_tenx_h5(groups[0], name)
    raise InputError(
        f"{name} is an HDF5 file, but not h5ad, loom or a 10x matrix of one genome. "
        "Save it as .h5ad or as a table."
    )


def _read_loom(file: h5py.File, name: str, layer: str | None) -> Dataset:
    matrices = {"matrix": file["matrix"], **file.get("layers", {})}
    for matrix in matrices.values():
        limits.check_shape(name, genes=matrix.shape[0], samples=matrix.shape[1])
    layers = {
        key: Layer(partial(first_values, matrix), partial(_read_loom_layer, file, name, matrix))
        for key, matrix in matrices.items()
    }
    return read_layer(name, layers, layer)


def _read_loom_layer(file: h5py.File, name: str, matrix: h5py.Dataset) -> Dataset:
    genes, cells = matrix.shape
    check_stored(name, file["row_attrs"], longest=genes)
    check_stored(name, file["col_attrs"], longest=cells)
    gene_labels = _attributes(file["row_attrs"], _LOOM_GENES, numbers=False)
    cell_labels = _attributes(file["col_attrs"], _LOOM_CELLS, numbers=True)
    check_fit(
        name,
        (cells, genes),
        genes=min(map(len, gene_labels.values()), default=genes),
        samples=min(map(len, cell_labels.values()), default=cells),
    )
    check_stored(name, matrix)
    values = read_without_zeros(name, matrix).T
    if next(iter(cell_labels), "") not in _LOOM_CELLS:
        cell_labels = {"": []} | cell_labels
    if key := likeliest(key for key, stored in file["col_attrs"].items() if stored.ndim == 2):
        cell_labels |= coordinate_columns(key, file["col_attrs"][key][:], cells)
    return from_labels(name, values, gene_labels, cell_labels, "rows")


def _attributes(group: h5py.Group, first: Sequence[str], *, numbers: bool) -> Labels:
    kinds = "OSUiufb" if numbers else "OSU"
    keys = dict.fromkeys([*(key for key in first if key in group), *group])
    return {
        # Loom 2 holds only ASCII, and writes other letters as XML does.
        key: [html.unescape(text) if "&#" in text else text for text in texts(group[key])]
        for key in keys
        if group[key].ndim == 1 and (group[key].dtype.kind in kinds or key in first)
    }
