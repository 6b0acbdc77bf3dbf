"""Files that appear whole or not at all, and the drafts that a killed process leaves of them."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_DRAFTS = f".*-{'[0-9a-f]' * 12}.writing"


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once all of it is on the disk."""
    for left_behind in path.parent.glob(_DRAFTS):
        with suppress(OSError):
            _remove_if_abandoned(left_behind)
    draft, file = _new_draft(path)
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":  # It renames no open file; elsewhere the lock must last.
                file.close()
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _new_draft(path: Path) -> tuple[Path, BinaryIO]:
    while True:
        draft = path.with_name(f".{path.name[:40]}-{secrets.token_hex(6)}.writing")
        file = draft.open("xb")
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
