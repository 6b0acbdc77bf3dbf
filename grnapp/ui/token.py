"""The secret that tells this account's browser from those of the computer's other accounts."""

import asyncio
import hashlib
import html
import os
import re
import secrets
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

from grnapp.paths import home

_OPENING_SECONDS = 60


@cache
def token() -> str:
    """Kept where nobody else can read it, so that tabs and bookmarks outlast a restart."""
    path, fresh = home() / "token", secrets.token_hex(24)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=5, mode=0o600):
            kept = path.read_bytes() if path.exists() and _is_private(path) else b""
            if re.fullmatch(rb"[0-9a-f]{48}", kept):
                return kept.decode()
            path.unlink(missing_ok=True)
            path.touch(mode=0o600, exist_ok=False)
            if _is_private(path):  # Some disks have no permissions.
                path.write_text(fresh, "utf-8")
    return fresh


def _is_private(path: Path) -> bool:
    status = path.lstat()
    return sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)


def token_cookie() -> str:
    """The cookie's name. All ports share cookies, and a forwarded one has another token."""
    return f"grnapp_token_{hashlib.sha256(token().encode()).hexdigest()[:8]}"


def is_token(text: str) -> bool:
    return secrets.compare_digest(text.encode(errors="replace"), token().encode())


def with_token(address: str) -> str:
    return f"{address}/?token={token()}"


async def open_browser(url: str, seconds: float = _OPENING_SECONDS) -> None:
    """By way of a private file, since every account can read a browser's command line.

    The file is there for `seconds`.
    """
    # Ubuntu's browsers are snaps, which see neither hidden folders nor the temporary one.
    folder = Path.home() if Path("/snap").is_dir() and os.access(Path.home(), os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="grnapp-opening-", dir=folder) as private:
        page, target = Path(private, "grnapp.html"), html.escape(url)
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0;url={target}">'
            f'<title>grnapp</title><a href="{target}">Open grnapp</a>',
            "utf-8",
        )
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        await asyncio.sleep(seconds)
