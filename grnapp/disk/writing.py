"""Files that appear whole or not at all, and the drafts that a killed process leaves of them."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from grnapp.disk import sharing
from grnapp.disk.names import check_name
from grnapp.disk.sharing import move, patiently, remove

_LONGEST_ON_WINDOWS = 259
_WAITING_SECONDS = 60
_DRAFTS = f".*-{'[0-9a-f]' * 12}.writing"


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once all of it is on the disk."""
    for left_behind in path.parent.glob(_DRAFTS):
        with suppress(OSError):
            if not _may_be_waiting(left_behind):
                _remove_if_abandoned(left_behind)
    draft, file = _new_draft(path)
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if sharing.OPEN_FILES_BLOCK:  # Elsewhere the lock must last.
                file.close()
            move(draft, path)
    finally:
        remove(draft)


def check_writing(path: Path) -> None:
    """Raise now the `OSError` that `writing` would."""
    draft, file = _new_draft(path)
    file.close()
    remove(draft)
    with suppress(FileNotFoundError):
        patiently(lambda: path.rename(path))  # Changes nothing, but fails for an open file.


def _may_be_waiting(draft: Path) -> bool:
    """A draft that was closed to be moved has only its age to protect it."""
    return sharing.OPEN_FILES_BLOCK and time.time() - draft.stat().st_mtime < _WAITING_SECONDS


def _new_draft(path: Path) -> tuple[Path, BinaryIO]:
    check_name(path.name)
    while True:
        mark = f"-{secrets.token_hex(6)}.writing"
        # As long as the name that it will get, so that both fit or neither does.
        draft = path.with_name(f".{path.name[: -len(mark) - 1]}{mark}")
        try:
            file = draft.open("xb")
        except FileNotFoundError:
            if len(str(draft)) > _LONGEST_ON_WINDOWS and path.parent.is_dir():
                raise OSError(errno.ENAMETOOLONG, "the path is too long for Windows") from None
            raise
        _hold(file)
        if draft.exists():  # Or else another writer removed it in the moment before it was held.
            return draft, file
        file.close()


if sys.platform == "win32":

    def _hold(file: BinaryIO) -> None:
        """Windows lets nobody delete an open file."""

    def _remove_if_abandoned(draft: Path) -> None:
        draft.unlink()

else:
    import fcntl

    def _hold(file: BinaryIO) -> None:
        with suppress(OSError):  # On a disk without locks, no draft is ever removed.
            fcntl.flock(file, fcntl.LOCK_EX)

    def _remove_if_abandoned(draft: Path) -> None:
        with draft.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()
