"""Fetches public files, from their own address or a lab's mirror, and keeps checked copies."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from grnapp.errors import InputError
from grnapp.resources.source import Source

_TIMEOUT_SECONDS = 15

OnProgress: TypeAlias = Callable[[float, str], None]


@dataclass(frozen=True)
class RemoteFile:
    name: str
    """What the file is called once it is here."""
    url: str
    sha256: str | None


def download_folder() -> Path:
    from platformdirs import user_cache_path

    home = os.environ.get("GRNAPP_HOME")
    return (Path(home).expanduser() if home else user_cache_path("grnapp")) / "downloads"


def fetch(file: RemoteFile, on_bytes: Callable[[int], None] = lambda _count: None) -> Path:
    """The path of a checked copy, which is downloaded unless it is already here."""
    import pooch

    folder, url = download_folder(), _mirrored(file.url)
    pooch.get_logger().setLevel("WARNING")
    try:
        with ExitStack() as answers:  # Pooch leaves a refused or interrupted one open.
            download = pooch.HTTPDownloader(
                _Counter(on_bytes),
                2**16,
                timeout=_TIMEOUT_SECONDS,
                headers={"User-Agent": "grnapp"},
                hooks={"response": lambda answer, **_: answers.enter_context(answer)},
            )
            return Path(pooch.retrieve(url, file.sha256, file.name, folder, downloader=download))
    except OSError as error:
        if (answer := getattr(error, "response", None)) is not None:
            cause = f"The server answered {answer.status_code}. Try again later."
        elif error.filename or error.errno:
            cause = f"Cannot write to {folder}: {error.strerror}."
        else:
            cause = "Check that this computer is online."
        raise InputError(f"Could not download {_named(file.url)}. {cause}") from error
    except ValueError as error:
        raise InputError(
            f"What arrived from {_named(file.url)} is not the expected file, so it was discarded. "
            "A proxy or a log-in page may be in the way."
        ) from error


@contextmanager
def fetched(source: Source, on_progress: OnProgress) -> Iterator[dict[Source, Path]]:
    """The source's file and any that it needs. Unchecked ones are discarded if they are refused."""
    files: dict[Source, Path] = {}

    def report(count: int) -> None:
        done = count + sum(file.stat().st_size for file in files.values())
        on_progress(min(1, done / source.size), f"Downloading {source.title}")

    report(0)
    for each in (source, *source.needs):
        place = hashlib.sha256(each.address.encode()).hexdigest()[:12]
        name = f"{place}-{each.address.rpartition('/')[2]}"
        files[each] = fetch(RemoteFile(name, each.address, each.sha256), report)
    on_progress(1, f"Reading {source.title}")
    try:
        yield files
    except InputError as error:
        for each, file in files.items():
            if not each.sha256:
                file.unlink(missing_ok=True)
        raise InputError(
            f"What arrived from {_named(source.address)} is not the expected table. "
            "A proxy or a log-in page may be in the way."
        ) from error


def _mirrored(url: str) -> str:
    """A mirror holds each file under its host and path, as `wget -x` saves them."""
    mirror = os.environ.get("GRNAPP_MIRROR", "").strip().rstrip("/")
    if mirror and not mirror.startswith(("http://", "https://")):
        raise InputError("GRNAPP_MIRROR must start with http:// or https://.")
    return f"{mirror}/{url.partition('://')[2]}" if mirror else url


def _named(url: str) -> str:
    """Without the mirror's own address, which may hold a password."""
    return url if _mirrored(url) == url else f"the mirror's copy of {url}"


@dataclass
class _Counter:
    """What Pooch takes for a progress bar. At the end it resets the bar and fills it."""

    on_bytes: Callable[[int], None]
    total: int = 0
    count: int = 0

    def update(self, count: int) -> None:
        self.count += count
        self.on_bytes(self.count)

    def reset(self) -> None:
        self.on_bytes = lambda _count: None

    def close(self) -> None:
        pass
