"""Windows will not replace, move or delete an open file, nor open one that is being replaced.

Our own readers, virus scanners and backups hold a file for moments, so these functions wait.
"""

import errno
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

Result = TypeVar("Result")

OPEN_FILES_BLOCK = sys.platform == "win32"
PATIENCE_SECONDS = 5.0


def patiently(action: Callable[[], Result]) -> Result:
    """Try until whoever holds the file lets go. After that, the error's `strerror` says so."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return action()
        except PermissionError as error:
            if not OPEN_FILES_BLOCK:
                raise
            if time.monotonic() > deadline:
                cause = "it is open in another program, or protected"  # Both give the same code.
                raise PermissionError(errno.EACCES, cause, error.filename) from error
        time.sleep(random.uniform(0.001, 0.02))  # Unevenly, so as not to keep step with a reader.


def opened(path: Path) -> BinaryIO:
    return patiently(lambda: path.open("rb"))


def read(path: Path) -> bytes:
    return patiently(path.read_bytes)


def move(path: Path, target: Path) -> Path:
    """Rename a folder, or a file in place of any other."""
    return patiently(lambda: path.replace(target))


def remove(file: Path) -> None:
    patiently(lambda: file.unlink(missing_ok=True))


def discard(folder: Path) -> None:
    """Delete a scratch folder, if that can be done."""
    with suppress(OSError):
        patiently(lambda: shutil.rmtree(folder))


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """One that only this user can read, and that is discarded afterwards."""
    folder = Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
    try:
        yield folder
    finally:
        discard(folder)
