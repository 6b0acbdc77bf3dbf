"""The one reader of expression data, for the app, the command and the function."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, TypeAlias

from grnapp.data import limits
from grnapp.data.columns import Roles, by_heading
from grnapp.data.dataset import Dataset, GenesIn
from grnapp.data.matrix import arrays_of
from grnapp.errors import InputError
from grnapp.read.cells.files import FileSource, Upload, is_workbook, read_file, unpack
from grnapp.read.cells.r_objects import is_r_file
from grnapp.read.cells.rows import text_rows
from grnapp.read.expression import annotated, folders, frames, hdf5, joining, tenx
from grnapp.read.expression.delimited import parse_table
from grnapp.read.expression.geo import read_geo_or_gct
from grnapp.read.expression.long_tables import widened
from grnapp.read.expression.naming import name_of_files
from grnapp.read.expression.orientation import AmbiguousOrientationError, find_orientation
from grnapp.read.expression.roles.assigning import to_dataset
from grnapp.read.expression.roles.verdicts import ColumnRoleError
from grnapp.read.expression.sheets import SheetChoiceError, read_r, read_workbook
from grnapp.read.expression.table import Table
from grnapp.wording import some_of

if TYPE_CHECKING:
    import pandas as pd
    from anndata import AnnData

__all__ = [
    "AmbiguousOrientationError",
    "ColumnRoleError",
    "SheetChoiceError",
    "Source",
    "Upload",
    "read_dataset",
]

Source: TypeAlias = "FileSource | Sequence[FileSource] | pd.DataFrame | AnnData"
_Content: TypeAlias = Dataset | Table | dict[str, Table]
"""The last is a table for each sample."""


def read_dataset(
    source: Source,
    *,
    genes_in: GenesIn | None = None,
    sheet: str | None = None,
    layer: str | None = None,
    roles: Roles | None = None,
    regulators: Iterable[str] | None = None,
) -> Dataset:
    """Read a file, a folder, several files that belong together, a DataFrame or an AnnData.

    `regulators` only help to tell whether genes are in rows or in columns.
    """
    if genes_in not in (None, "rows", "columns"):
        raise InputError(f'genes_in must be "rows" or "columns", not "{genes_in}".')
    read, name, checksum = _read(source, sheet, layer)
    chosen = by_heading(roles)
    if isinstance(read, Dataset):
        if chosen:
            raise InputError(f"{name} is not a table, so it has no columns to give roles to.")
        dataset = read if genes_in in (None, read.genes_in) else read.flipped()
    else:
        table = (
            widened(read, chosen)
            if isinstance(read, Table)
            else joining.join_samples(read, name, chosen)
        )
        genes_in, why = (
            (genes_in, "as chosen") if genes_in else find_orientation(table, list(regulators or ()))
        )
        dataset = to_dataset(table, genes_in, chosen)
        warnings = *table.warnings, *dataset.warnings
        dataset = replace(
            dataset, orientation=f"Genes are in {genes_in}, {why}.", warnings=warnings
        )
    if layer is not None and dataset.layer is None:
        raise InputError(f'{name} has no layers to choose from, so none called "{layer}".')
    return replace(
        dataset,
        source=name,
        checksum=checksum or _content_checksum(dataset),
        _unflipped=None,
    )


def _read(source: Source, sheet: str | None, layer: str | None) -> tuple[_Content, str, str]:
    """The content, its name and, for files, their checksum."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if path.is_dir():
            return _read_files(_folder_files(path), sheet, layer, path.absolute())
        if checksum := _hdf5_checksum(path):
            return hdf5.read_hdf5(path, layer), path.name, checksum
        return _read_files([path], sheet, layer)
    if isinstance(source, Upload):
        return _read_files([source], sheet, layer)
    if isinstance(source, Sequence):
        if source and all(isinstance(item, str | os.PathLike | Upload) for item in source):
            if len(source) == 1:
                return _read(source[0], sheet, layer)
            return _read_files(source, sheet, layer)
    elif hasattr(source, "var_names"):
        return annotated.read_anndata(source, "AnnData", layer), "AnnData", ""
    elif hasattr(source, "iloc") and source.ndim == 2:
        return frames.frame_table(source, "DataFrame"), "DataFrame", ""
    raise InputError(
        "Give expression data as one or more files, a pandas DataFrame or an AnnData; "
        f"this {type(source).__name__} is none of them."
    )


def _folder_files(folder: Path) -> list[Path]:
    paths = folders.files_under(folder)
    for level in (
        [path for path in paths if path.parent == folder],
        folders.in_folder(paths, folder),
    ):
        if any(tenx.tenx_part(path.name) == "matrix.mtx" for path in level):
            return [path for path in level if tenx.tenx_part(path.name)]
    return level


def _hdf5_checksum(path: Path) -> str | None:
    """None unless this is an HDF5 file, which is read in place and may be of any size."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return None
    with path.open("rb") as stream:
        if stream.read(8) != hdf5.HDF5_SIGNATURE:
            return None
        stream.seek(0)
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _read_files(
    sources: Iterable[FileSource], sheet: str | None, layer: str | None, folder: Path | None = None
) -> tuple[_Content, str, str]:
    packed = sorted(map(read_file, sources), key=_in_order)
    digests = [hashlib.sha256(file.content).hexdigest() for file in packed]
    checksum = hashlib.sha256("".join(digests).encode()).hexdigest() if digests[1:] else digests[0]
    name = folder.resolve().name if folder else name_of_files([file.name for file in packed])
    files = sorted(unpack(packed), key=_in_order)
    if any(file.content.startswith(b"%%MatrixMarket") for file in files):
        return tenx.read_tenx(files, name), name, checksum
    wanted = set(folders.sample_files([file.path for file in files]))
    others = dict.fromkeys(file.name for file in files if file.path not in wanted)
    inner = [*folder.glob("*/"), *folder.glob("*/*/")] if folder else []
    beside = [PurePosixPath(path.as_posix()) for path in inner] + [f.path.parent for f in files]
    files = [file for file in files if file.path in wanted]
    if files[0].content.startswith(hdf5.HDF5_SIGNATURE) and len(files) == 1:
        return hdf5.read_hdf5(files[0], layer), name, checksum
    if is_r_file(files[0].content) and len(files) == 1:
        return read_r(files[0], sheet, layer), name, checksum
    tables = [_read_table(file, sheet) for file in files]
    tables[0].warnings = folders.lack_warnings(wanted, beside)
    if others:
        tables[0].notes.append(f"Passed over files that hold no samples: {some_of(others)}.")
    if len(tables) == 1 and not joining.is_one_sample(tables[0]):
        return tables[0], name, checksum
    samples = folders.sample_names([file.path for file in files])
    return dict(zip(samples, tables, strict=True)), name, checksum


def _in_order(file: Upload) -> tuple[str, str]:
    return file.name, file.folder


def _read_table(file: Upload, sheet: str | None) -> Table:
    if is_workbook(file.content):
        return read_workbook(file, sheet)
    if file.content.startswith(b"PAR1"):
        return frames.read_parquet(file)
    lines = file.content.count(b"\n") or file.content.count(b"\r")
    # GEO's family files hold a table for each sample.
    if lines > limits.MAX_LONG_ROWS + limits.SPARE_LINES and not file.content.startswith(b"^"):
        raise limits.too_long(file.name)
    return read_geo_or_gct(file) or parse_table(text_rows(file), file.name, line_count=lines)


def _content_checksum(dataset: Dataset) -> str:
    digest = hashlib.sha256("\n".join((*dataset.genes, *dataset.samples)).encode())
    for part in arrays_of(dataset.values):
        digest.update(part.data)
    return digest.hexdigest()
