"""Paths, uploads and archives, brought to one form: a name and its bytes."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from grnapp.data import limits
from grnapp.disk import sharing
from grnapp.errors import InputError
from grnapp.wording import shortened, some_of


@dataclass(frozen=True)
class Upload:
    """A file in memory."""

    name: str
    content: bytes = field(repr=False)
    folder: str = ""
    """Where it lay, which can be all that names its sample."""

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.folder, self.name)


FileSource: TypeAlias = str | os.PathLike[str] | Upload

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_ENDINGS = (".gz", ".bz2", ".xz")
_DEEPEST_NESTING = 3
_DAMAGE = (
    *(OSError, EOFError, ValueError, LookupError, RuntimeError, TypeError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError),
)


def read_file(source: FileSource) -> Upload:
    if isinstance(source, Upload):
        _check_size(source.name, len(source.content))
        return source
    path = Path(source).expanduser()
    try:
        _check_size(path.name, path.stat().st_size)
        return Upload(path.name, sharing.read(path), path.absolute().parent.as_posix())
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}. Check the path.") from error


def read_single_file(source: FileSource) -> Upload:
    """The file itself, or the only file in an archive."""
    packed = read_file(source)
    files = unpack([packed])
    if len(files) > 1:
        raise InputError(
            f"{packed.name} holds several files ({some_of(file.name for file in files)}). "
            "Unpack it and choose one."
        )
    return files[0]


def unpack(files: list[Upload]) -> list[Upload]:
    """Replace each compressed file or archive by the files that it holds."""
    unpacked: list[Upload] = []
    for file in files:
        room = min(
            limits.MAX_BYTES - sum(len(done.content) for done in unpacked),
            limits.most_unpacked(len(file.content)),
        )
        with refusing_damage(file.name, "an archive"):
            members = list(_Unpacker(file.name, room).members(file, depth=0))
        if not members:
            raise InputError(f"{file.name} is an empty archive. Check that it was saved in full.")
        unpacked += members
    return unpacked


def is_workbook(content: bytes) -> bool:
    if content.startswith(_ZIP):
        return not _WORKBOOK_PARTS.isdisjoint(zipfile.ZipFile(io.BytesIO(content)).namelist())
    return content.startswith(_OLD_OFFICE)


def is_hidden(name: str) -> bool:
    """Whether a file is one that the operating system or Excel leaves beside the user's own."""
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini")


@contextmanager
def refusing_damage(name: str, kind: str, *also: type[Exception]) -> Iterator[None]:
    """Turn what a format's library raises on a broken file into a message."""
    caught: tuple[type[Exception], ...] = (*_DAMAGE, *also)
    try:
        yield
    except InputError:
        raise
    except caught as error:
        raise InputError(
            f"{name} cannot be read as {kind} ({shortened(str(error), 120)}). It may be "
            "cut short, damaged or locked with a password: download or save it again."
        ) from error


def _check_size(name: str, size: int) -> None:
    if size > limits.MAX_BYTES:
        raise InputError(
            f"{name} is larger than the limit of {limits.MAX_BYTES // 2**30} GB. "
            "Filter it first, or save it as .h5ad and open that by its path."
        )


def _member(archive: Upload, path: str, content: bytes) -> Upload:
    inside = PurePosixPath(path.replace("\\", "/").lstrip("/"))
    folder = PurePosixPath(archive.folder, archive.name.partition(".")[0], inside.parent)
    return Upload(inside.name, content, str(folder))


@dataclass
class _Unpacker:
    """Opens one archive, and those inside it, within a budget of bytes."""

    name: str
    room: int

    def members(self, file: Upload, depth: int) -> Iterator[Upload]:
        inner = self._open(file) if depth < _DEEPEST_NESTING else None
        if inner is None:
            yield file
            return
        if depth:
            self.room += len(file.content)  # An inner archive is let go once it is open.
        for member in inner:
            if not is_hidden(member.name):
                yield from self.members(member, depth + 1)

    def _open(self, file: Upload) -> list[Upload] | None:
        content, stream = file.content, io.BytesIO(file.content)
        if content.startswith(_ZIP):
            with zipfile.ZipFile(stream) as archive:
                entries = [entry for entry in archive.infolist() if not entry.is_dir()]
                self._spend(sum(entry.file_size for entry in entries))
                if is_workbook(content):
                    return None
                return [_member(file, e.filename, archive.read(e)) for e in entries]
        if content[257:262] == b"ustar":
            with tarfile.open(fileobj=stream) as tar:
                return [
                    _member(file, item.name, self._drain(inside, stream))
                    for item in tar
                    if item.isfile() and (inside := tar.extractfile(item))
                ]
        name = PurePosixPath(file.name).stem if file.name.endswith(_ENDINGS) else file.name
        if content.startswith(b"\x1f\x8b"):
            return [Upload(name, self._drain(gzip.GzipFile(fileobj=stream), stream), file.folder)]
        if content.startswith(b"BZh") and content[4:10] == b"1AY&SY":
            return [Upload(name, self._drain(bz2.BZ2File(stream), stream), file.folder)]
        if content.startswith(b"\xfd7zXZ"):
            return [Upload(name, self._drain(lzma.LZMAFile(stream), stream), file.folder)]
        return None

    def _drain(self, stream: io.BufferedIOBase | IO[bytes], packed: io.BytesIO) -> bytes:
        whole = io.BytesIO()
        while piece := stream.read(2**22):
            self._spend(len(piece))
            whole.write(piece)
            if whole.tell() > limits.most_unpacked(packed.tell()):
                self._refuse()
        return whole.getvalue()

    def _spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            self._refuse()

    def _refuse(self) -> None:
        raise InputError(
            f"{self.name} unpacks to too much: the limit is {limits.MAX_BYTES // 2**30} GB, "
            f"or {limits.MAX_PACKING_RATIO} times its own size. Unpack and filter it first."
        )
