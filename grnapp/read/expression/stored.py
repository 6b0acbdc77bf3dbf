"""Arrays in an HDF5 file, whose sizes are only claims until they are checked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grnapp.data import limits
from grnapp.errors import InputError
from grnapp.read.cells.rows import cell_text

if TYPE_CHECKING:
    import h5py


def check_stored(name: str, item: h5py.Group | h5py.Dataset, longest: int | None = None) -> None:
    """Refuse an array, or any in a group, that is too long or far larger than what is stored."""
    import h5py

    def check(_: str, array: object) -> None:
        if not isinstance(array, h5py.Dataset) or not array.shape:
            return
        is_hollow = array.nbytes > limits.most_unpacked(array.id.get_storage_size())
        if is_hollow or (longest is not None and len(array) > longest):
            raise InputError(
                f"{name} claims {array.size:,} entries in {array.name.lstrip('/')}, far more than "
                "it holds or has names for. It is damaged: download or save it again."
            )

    check("", item)
    if isinstance(item, h5py.Group):
        item.visititems(check)


def texts(stored: h5py.Dataset) -> list[str]:
    return [cell_text(value) for value in stored[:].tolist()]
