"""Drafts and their uploaded files on disk, so that they outlast a reload and a restart."""

from __future__ import annotations

import hashlib
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grnapp.disk.names import allowed_name
from grnapp.disk.sharing import read
from grnapp.disk.writing import writing
from grnapp.paths import home
from grnapp.prepare.inputs import Inputs
from grnapp.read.cells.files import Upload

KEPT_DAYS = 7
_TOKEN = re.compile(r"[0-9a-f]{8,32}")


@dataclass(frozen=True, eq=False)
class InputsDraft:
    """Its files are paths, and its other choices are JSON values."""

    inputs: Inputs
    set_aside: Mapping[str, Any] = field(default_factory=dict)
    """Choices that stopped fitting when a file changed. They return if they fit again."""

    def to_json(self) -> str:
        choices = {"source": self.inputs.source, **self.inputs.choices}
        return json.dumps([choices, self.set_aside], default=lambda path: {"file": str(path)})

    def is_same(self, other: InputsDraft | None) -> bool:
        return other is not None and other.to_json() == self.to_json()


def new_token() -> str:
    return secrets.token_hex(6)


class DraftStore:
    """One owner's drafts. What nobody has opened for `KEPT_DAYS` is deleted."""

    def __init__(self, owner: str | None = None) -> None:
        self._root = home() / "drafts"
        self._folder = self._root / (owner or "own")

    def open(self, token: str) -> InputsDraft | None:
        """None if there is no such draft, or none that this release can read."""
        path = self._folder / f"{token}.json"
        if not (_TOKEN.fullmatch(token) and (draft := _draft_in(path))):
            return None
        with suppress(OSError):
            os.utime(path)
        for each in *draft.inputs.paths, *draft.set_aside.values():
            if isinstance(each, Path) and each.parent.parent == self._folder:
                with suppress(OSError):
                    os.utime(each.parent)
        return draft

    def newest(self) -> tuple[str, InputsDraft] | None:
        """The draft that was used last, with its token. Looking does not count as using it."""
        with suppress(OSError, ValueError):
            path = max(self._folder.glob("*.json"), key=lambda path: path.stat().st_mtime)
            if _TOKEN.fullmatch(path.stem) and (draft := _draft_in(path)):
                return path.stem, draft
        return None

    def save(self, token: str, draft: InputsDraft) -> None:
        self._write(self._folder / f"{token}.json", draft.to_json().encode())
        self._clear_old()

    def keep(self, upload: Upload) -> Path:
        """Where the upload now is, under its own name. The same file is kept once."""
        name = allowed_name(upload.name)
        path = self._folder / hashlib.sha256(upload.content).hexdigest()[:32] / name
        if not path.exists():
            self._write(path, upload.content)
        os.utime(path.parent)
        return path

    def _write(self, path: Path, content: bytes) -> None:
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        with writing(path) as file:
            file.write(content)

    def _clear_old(self) -> None:
        oldest = time.time() - KEPT_DAYS * 24 * 3600
        for path in self._root.glob("*/*"):
            with suppress(OSError):  # Another tab may be clearing as well.
                if path.stat().st_mtime < oldest:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
                    path.parent.rmdir()  # Only once the owner has nothing left.


def _draft_in(path: Path) -> InputsDraft | None:
    try:
        choices, set_aside = json.loads(read(path), object_hook=_decoded)
        return InputsDraft(Inputs(()).choosing(**choices), set_aside)
    except (OSError, ValueError, TypeError):
        return None


def _decoded(values: dict[str, Any]) -> object:
    if values.keys() == {"file"}:
        return Path(values["file"])
    return {key: tuple(each) if isinstance(each, list) else each for key, each in values.items()}
