"""The three kinds of file in a run. Each appears whole or not at all, and none holds a pickle."""

import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grnapp.disk import sharing
from grnapp.disk.writing import writing
from grnapp.errors import InputError

_VALUES = "values.json"


class DamagedRunError(InputError):
    """A file of a saved run is missing or cannot be read."""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with this file into a `DamagedRunError`."""
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, KeyError, EOFError, RecursionError, zipfile.BadZipFile) as error:
        fault = "is missing" if isinstance(error, FileNotFoundError) else "cannot be read"
        raise DamagedRunError(f"This run is damaged: its file {path.name} {fault}.") from error


def write_json(path: Path, value: object) -> None:
    with writing(path) as file:
        file.write(json.dumps(value).encode())


def write_matrix(path: Path, matrix: NDArray[Any], kind: str = "<f4") -> None:
    with writing(path) as file:
        np.save(file, matrix.astype(kind, copy=False), allow_pickle=False)


class Layout(NamedTuple):
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    offset: int


def layout_of(path: Path) -> Layout:
    """Of a whole matrix. Its mapping ends here, so that no later error can keep the file open."""
    matrix = sharing.patiently(lambda: np.lib.format.open_memmap(path, mode="r"))
    return Layout(matrix.shape, matrix.dtype, matrix.offset)


def read_matrix(path: Path, shape: tuple[int, ...], kind: str = "<f4") -> NDArray[Any]:
    """Mapped, so that only the parts in use take time and memory. Changes never reach the file."""
    with reading(path):
        if layout_of(path)[:2] != (shape, np.dtype(kind)):
            raise ValueError
        if sharing.OPEN_FILES_BLOCK:  # A mapped file is open for as long as its matrix lives.
            with sharing.opened(path) as file:
                return np.lib.format.read_array(file)
        return np.asarray(np.lib.format.open_memmap(path, mode="c"))


def write_parcel(path: Path, values: object, arrays: Mapping[str, NDArray[Any]]) -> None:
    """An .npz file that also holds a JSON value."""
    with writing(path) as file, zipfile.ZipFile(file, "w") as parcel:
        parcel.writestr(_VALUES, json.dumps(values))
        for name, array in arrays.items():
            with parcel.open(f"{name}.npy", "w", force_zip64=True) as entry:
                np.lib.format.write_array(entry, array, allow_pickle=False)


def read_parcel(path: Path, *, with_arrays: bool = True) -> tuple[Any, dict[str, NDArray[Any]]]:
    with reading(path), sharing.opened(path) as file, zipfile.ZipFile(file) as parcel:
        if any(entry.compress_type != zipfile.ZIP_STORED for entry in parcel.infolist()):
            raise ValueError  # Ours are never compressed, and so never larger than they look.
        arrays = {}
        for name in parcel.namelist():
            if with_arrays and name.endswith(".npy"):
                with parcel.open(name) as entry:
                    arrays[name.removesuffix(".npy")] = np.lib.format.read_array(entry)
        return json.loads(parcel.read(_VALUES)), arrays


def bytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            try:
                total += Path(parent, name).stat().st_size
            except OSError:  # A job is replacing it.
                continue
    return total
