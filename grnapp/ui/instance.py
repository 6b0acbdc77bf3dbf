"""Lets a second start find the app that is already running."""

import hashlib
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

from filelock import FileLock, Timeout

from grnapp.paths import bundle_root, home
from grnapp.version import __version__

_POLL_SECONDS = 0.1


class Instance:
    """The one running app of this installation, on this computer, for this user's runs."""

    def __init__(self) -> None:
        identity = ascii([socket.gethostname(), bundle_root(), __version__])
        self._file = home() / "running" / hashlib.sha256(identity.encode()).hexdigest()[:12]
        self._lock = FileLock(self._file.with_suffix(".lock"), timeout=0)

    @contextmanager
    def claim(self) -> Iterator[str | None]:
        """The running app's address; or None, and then this process is that app."""
        with ExitStack() as held:
            address = None
            with suppress(OSError):  # With a home that cannot be written, each start is its own.
                home().mkdir(mode=0o700, parents=True, exist_ok=True)
                address = self._address_or_lock(held)
            yield address

    def announce(self, address: str) -> None:
        """An empty address says that the app is starting or stopping."""
        if self._lock.is_locked:
            with suppress(OSError):
                self._file.write_text(address, encoding="utf-8")

    def _address_or_lock(self, held: ExitStack) -> str | None:
        while True:
            with suppress(Timeout):
                held.enter_context(self._lock)
                self.announce("")  # An app that was killed has left its address.
                return None
            time.sleep(_POLL_SECONDS)
            with suppress(FileNotFoundError):
                if address := self._file.read_text(encoding="utf-8"):
                    return address


@cache
def this_instance() -> Instance:
    return Instance()
