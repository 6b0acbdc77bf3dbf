"""Cell Ranger's matrices: the three files of a folder, or the .h5."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from grnapp.data import limits
from grnapp.data.dataset import Dataset
from grnapp.errors import InputError
from grnapp.read.cells.files import Upload, refusing_damage
from grnapp.read.cells.labels import is_counter
from grnapp.read.cells.rows import find_delimiter, text_rows, tidy
from grnapp.read.expression.annotated import check_fit, check_gene_count, from_labels
from grnapp.read.expression.stored import check_stored, read_compressed, texts

if TYPE_CHECKING:
    import h5py

_PARTS = {
    "matrix.mtx": re.compile(r"\.mtx(\.gz)?$"),
    "features.tsv": re.compile(r"(features|genes)\.(tsv|txt|csv)(\.gz)?$"),
    "barcodes.tsv": re.compile(r"barcodes\.(tsv|txt|csv)(\.gz)?$"),
}
_HEADING = re.compile(r"x|V1|0|id|(gene|feature|cell|barcode|bc)s?([ _.]?[a-z]+)?", re.IGNORECASE)


def tenx_part(file_name: str) -> str | None:
    """Which of the three files of a 10x folder this is."""
    return next((part for part, name in _PARTS.items() if name.search(file_name)), None)


def read_tenx(files: Sequence[Upload], name: str) -> Dataset:
    from scipy.io import mminfo, mmread

    matrix, features, barcodes = (_only_file(files, part, name) for part in _PARTS)
    limits.check_barcodes(
        name, features=features.content.count(b"\n"), barcodes=barcodes.content.count(b"\n")
    )
    # A barcode may have any mark in it, so only the features tell how both files are delimited.
    delimiter = find_delimiter(features)
    genes, cells = ([row.cells for row in text_rows(f, delimiter)] for f in (features, barcodes))
    with refusing_damage(matrix.name, "a Matrix Market file"), limits.within_memory(name):
        height, width, entries, *_ = mminfo(io.BytesIO(matrix.content))
        genes, cells = (_without_header(rows, height, width) for rows in (genes, cells))
        columns = _columns(genes)
        check_gene_count(name, len(genes), columns[2:3])
        if (height, width) not in ((len(genes), len(cells)), (len(cells), len(genes))):
            raise InputError(
                f"{matrix.name} is {height:,} x {width:,}, but {features.name} lists "
                f"{len(genes):,} genes and {barcodes.name} {len(cells):,} cells. "
                "Choose three files from the same folder."
            )
        if entries > len(matrix.content):
            raise InputError(
                f"{matrix.name} claims {entries:,} entries, far more than it holds. "
                "It is cut short or damaged: download or save it again."
            )
        limits.check_sparse_size(name, entries)
        values = mmread(io.BytesIO(matrix.content), spmatrix=False)
        values = values.T if height == len(genes) else values
        return _dataset(name, values, columns, _columns(cells)[0])


def _without_header(rows: list[list[str]], *sizes: int) -> list[list[str]]:
    """Cell Ranger writes none, but files that went through R or pandas often have one."""
    is_one_over = len(rows) - 1 in sizes and len(rows) not in sizes
    return rows[1:] if is_one_over and any(map(_HEADING.fullmatch, rows[0])) else rows


def _columns(rows: list[list[str]]) -> list[list[str]]:
    """Without one that only numbers the rows."""
    columns = [list(map(tidy, column)) for column in zip(*rows, strict=False)]
    return columns[1:] if columns[1:] and is_counter(columns[0]) else columns


def _only_file(files: Sequence[Upload], part: str, name: str) -> Upload:
    found = [file for file in files if tenx_part(file.name) == part]
    if len(found) != 1:
        raise InputError(
            f"{name}: {'more than one' if found else 'no'} {part} was given. A 10x matrix is "
            "one each of matrix.mtx, features.tsv (or genes.tsv) and barcodes.tsv: "
            "choose all three together, or their folder."
        )
    return found[0]


def read_tenx_h5(group: h5py.Group, name: str) -> Dataset:
    genes, cells = (int(size) for size in group["shape"][:2])
    limits.check_barcodes(name, features=genes, barcodes=cells)
    keys = ["genes", "gene_names"]
    if "features" in group:
        keys = ["features/id", "features/name"]
        keys += ["features/feature_type"] * ("features/feature_type" in group)
    for key in keys:
        check_fit(name, (cells, genes), genes=len(group[key]), samples=len(group["barcodes"]))
    check_stored(name, group, longest=genes * cells + 1)
    limits.check_sparse_size(name, group["data"].size)
    features = [texts(group[key]) for key in keys]
    check_gene_count(name, genes, features[2:])
    values = read_compressed(group, (cells, genes), by_row=True)
    return _dataset(name, values, features, texts(group["barcodes"]))


def _dataset(name: str, values: Any, features: list[list[str]], cells: list[str]) -> Dataset:
    gene_labels = dict(zip(("gene id", "gene symbol", "feature type"), features, strict=False))
    return from_labels(name, values, gene_labels, {"": cells}, "rows")
