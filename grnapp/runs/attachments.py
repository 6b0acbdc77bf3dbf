"""Named things that are added to a run, such as known edges or the result of a later check."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from grnapp.disk.sharing import remove
from grnapp.runs.files import DamagedRunError, read_parcel, write_parcel


@dataclass(frozen=True, eq=False)
class Attachment:
    values: Any
    """Anything that JSON can hold."""
    arrays: Mapping[str, NDArray[Any]]


class Attachments:
    """A name is any text. Saving under a name again replaces the whole attachment at once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def save(
        self, name: str, values: object = None, arrays: Mapping[str, NDArray[Any]] | None = None
    ) -> None:
        write_parcel(self._path(name), {"name": name, "values": values}, arrays or {})

    def load(self, name: str) -> Attachment | None:
        if name not in self:
            return None
        label, arrays = _read(self._path(name), with_arrays=True)
        return Attachment(label["values"], arrays)

    def saved_at(self, name: str) -> int | None:
        """In nanoseconds; None if there is no such attachment."""
        with suppress(FileNotFoundError):
            return self._path(name).stat().st_mtime_ns
        return None

    def delete(self, name: str) -> None:
        remove(self._path(name))

    def __contains__(self, name: str) -> bool:
        return self._path(name).exists()

    def __iter__(self) -> Iterator[str]:
        """The names of those that can be read, in order."""
        names = []
        for path in self._folder.glob("attachment-*.npz"):
            with suppress(DamagedRunError, FileNotFoundError):
                status = path.stat()
                names.append(_name_in(path, status.st_mtime_ns, status.st_size))
        return iter(sorted(names))

    def _path(self, name: str) -> Path:
        digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()
        return self._folder / f"attachment-{digest[:24]}.npz"


@lru_cache(maxsize=1024)
def _name_in(path: Path, *_version: int) -> str:
    """Pages list the names at every click, and gene sets are megabytes of JSON."""
    return str(_read(path, with_arrays=False)[0]["name"])


def _read(path: Path, with_arrays: bool) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    label, arrays = read_parcel(path, with_arrays=with_arrays)
    match label:
        case {"name": str(), "values": _}:
            return label, arrays
    raise DamagedRunError(f"This run is damaged: its file {path.name} cannot be read.")
