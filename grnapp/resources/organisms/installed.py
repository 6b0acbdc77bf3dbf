"""The packs on this computer. In a lab they are everyone's, so no visitor's upload comes here."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from grnapp.disk.names import allowed_name
from grnapp.disk.sharing import move, scratch_folder
from grnapp.errors import InputError
from grnapp.paths import home
from grnapp.read.cells.files import FileSource, read_file
from grnapp.resources.organisms.pack import FILES, Pack
from grnapp.wording import some_of


def packs_folder() -> Path:
    return home() / "organisms"


def installed_packs() -> dict[str, Pack]:
    """By name, in order."""
    packs = {}
    for folder in sorted(packs_folder().glob("[!.]*/")):
        with suppress(InputError):
            packs[folder.name] = _current(folder)
    return packs


def is_taken(name: str) -> bool:
    """Whether adding a pack of this name would replace one."""
    return _folder_of(_plain(name)) is not None


def open_pack(name: str | os.PathLike[str]) -> Pack:
    return _current(pack_path(name))


def pack_path(name: str | os.PathLike[str]) -> Path:
    """Of the installed pack of this name, or else of the folder or archive that it names."""
    if isinstance(name, str) and (folder := _folder_of(name)):
        return folder
    if name and os.path.exists(path := os.path.expanduser(name)):  # noqa: PTH110, PTH111
        return Path(path).absolute()
    raise _not_installed(os.fspath(name), " Get one with `grnapp organisms get NAME`.")


def add_pack(source: FileSource, name: str | None = None) -> Pack:
    """Install a copy of a folder or an archive, in place of any pack of the same name."""
    pack = Pack.read(source)
    pack.check()
    name = _plain(name or pack.name)
    root, earlier = packs_folder(), _folder_of(name)
    try:
        root.mkdir(parents=True, exist_ok=True)
        with scratch_folder(root, ".") as scratch:
            (new := scratch / "new").mkdir()
            for file, content in pack.files.items():
                (new / file).write_bytes(read_file(content).content)
            if earlier:
                move(earlier, scratch / "earlier")
            move(new, root / name)
    except OSError as error:
        raise InputError(f"Cannot save the pack in {root}: {error.strerror}.") from error
    return _current(root / name)


def remove_pack(name: str) -> None:
    """Runs that were made with it stay whole."""
    if (folder := _folder_of(name)) is None:
        raise _not_installed(name)
    try:
        # Moved first, so that a failure leaves no half of a pack.
        with scratch_folder(packs_folder(), ".") as scratch:
            move(folder, scratch / "removed")
    except OSError as error:
        raise InputError(f"Cannot remove {folder}: {error.strerror}.") from error


def _folder_of(name: str) -> Path | None:
    """A path names no installed pack, though its last part may."""
    if Path(name).name != name or not name.strip("."):
        return None
    folders, key = packs_folder().glob("[!.]*/"), _plain(name).casefold()
    return next((each for each in folders if _plain(each.name).casefold() == key), None)


def _plain(name: str) -> str:
    return allowed_name(re.sub(r"[^\w.-]+", "_", name).strip("._") or "pack")


def _not_installed(name: str, advice: str = "") -> InputError:
    others = f"Installed: {some_of(installed_packs(), 12) or 'none'}."
    return InputError(f"No pack named {name} is installed. {others}{advice}")


def _current(path: Path) -> Pack:
    """The same object while its files are unchanged, so that they are read once."""
    states = [each.stat() for each in (path, *(path / file for file in FILES)) if each.is_file()]
    return _kept(path, tuple((each.st_ino, each.st_size, each.st_mtime_ns) for each in states))


@lru_cache(maxsize=16)
def _kept(path: Path, _version: object) -> Pack:
    return Pack.read(path)
