"""The folder of saved runs."""

from __future__ import annotations

import builtins
import re
import secrets
import shutil
import time
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from grnapp.data.limits import is_large
from grnapp.data.prepared import PreparedData
from grnapp.disk.sharing import discard, move, scratch_folder
from grnapp.disk.writing import writing
from grnapp.engine.memory import require_memory
from grnapp.errors import InputError
from grnapp.inference.running import sizes_of, versions
from grnapp.inference.settling import settled
from grnapp.methods.recipe import Recipe
from grnapp.methods.saved_recipe import SavedRecipe
from grnapp.paths import home
from grnapp.runs.archive import read_archive, write_archive
from grnapp.runs.files import bytes_in
from grnapp.runs.locks import claim, lock_file
from grnapp.runs.needs import require_disk
from grnapp.runs.records import MANIFEST, Manifest
from grnapp.runs.run import Run
from grnapp.runs.saved_data import fingerprint, write_data
from grnapp.runs.saved_values import format_for
from grnapp.wording import shortened

_ID = re.compile(r"[0-9A-Za-z][\w-]{0,63}", re.ASCII)
_SCRATCH = ".scratch-"
_ABANDONED_AFTER_SECONDS = 24 * 3600
_LONGEST_NAME = 200


class Store:
    """The runs under `root`: by default, in GRNAPP_HOME or else the user's data directory.

    With an `owner`, new runs belong to that owner, and every other run seems not to exist.
    """

    def __init__(self, root: Path | None = None, *, owner: str | None = None) -> None:
        self.root = (root or home() / "runs").absolute()
        self.owner = owner

    def create(
        self, data: PreparedData, recipe: Recipe, *, seed: int = 0, name: str | None = None
    ) -> Run:
        """A run with nothing computed yet. One that cannot fit in memory or on disk is refused."""
        sizes = sizes_of(data, recipe)
        require_memory(sizes, workers=1)
        saved = SavedRecipe.of(settled(data, recipe))
        default_name = data.name_for(saved.title)
        manifest = Manifest(
            format=2 if is_large(sizes.pairs) else format_for(data.values),
            name=_tidied(name or "") or _tidied(default_name),
            owner=self.owner,
            created=datetime.now(UTC),
            recipe=saved,
            seed=seed,
            versions=versions(),
            source=data.source,
            checksum=data.checksum,
            fingerprint=fingerprint(data, saved, seed),
            genes=len(data.genes),
            samples=len(data.samples),
            regulators=len(data.regulators),
            targets=len(data.targets),
        )
        with self._scratch() as folder:
            require_disk(folder, data, recipe)
            write_data(folder, data)
            manifest.write(folder / MANIFEST)
            return self._admit(folder)

    def list(self) -> builtins.list[Run]:
        """The runs that can be opened, newest first."""
        runs = []
        for folder in self._folders():
            with suppress(InputError):
                runs.append(self.open(folder.name))
        return sorted(runs, key=lambda run: run.created, reverse=True)

    def damaged(self) -> dict[str, str]:
        """The ids that `list` leaves out, each with the reason. Visitors are told of none."""
        reasons = {}
        for folder in self._folders() if self.owner is None else ():
            try:
                Run(folder)
            except InputError as error:
                reasons[folder.name] = str(error)
        return reasons

    def open(self, run_id: str) -> Run:
        """Here and elsewhere, "newest" stands for the id of the run that was created last."""
        if self.owner is None:
            return Run(self._folder(run_id))
        with suppress(InputError):
            if (run := Run(self._folder(run_id))).owner == self.owner:
                return run
        raise _unknown(run_id)

    def matching(self, data: PreparedData, recipe: Recipe, seed: int) -> builtins.list[Run]:
        """This owner's runs of the same data, recipe and seed, newest first."""
        runs = [run for run in self.list() if run.owner == self.owner and run.seed == seed]
        wanted = fingerprint(data, SavedRecipe.of(settled(data, recipe)), seed) if runs else None
        return [run for run in runs if run.manifest.fingerprint == wanted]

    def rename(self, run_id: str, name: str) -> Run:
        run = self.open(run_id)
        if not _tidied(name):
            raise InputError("A run's name cannot be empty.")
        run.manifest.model_copy(update={"name": _tidied(name)}).write(run.folder / MANIFEST)
        return self.open(run_id)

    def delete(self, run_id: str) -> None:
        """Delete a run, even a damaged one. Raises `BusyRunError` while it is being computed."""
        folder = self._folder(run_id) if self.owner is None else self.open(run_id).folder
        lock = claim(folder)
        try:
            # Renamed first, so that a crash leaves no half of a run.
            doomed = move(folder, self.root / f"{_SCRATCH}{secrets.token_hex(6)}")
        except OSError as error:
            raise InputError(f"Run {run_id} cannot be deleted: {error.strerror}.") from error
        finally:
            lock.release()
        discard(doomed)
        with suppress(OSError):
            lock_file(folder).unlink()

    def disk_used(self) -> int:
        """In bytes."""
        if self.owner is None:
            return bytes_in(self.root)
        return sum(run.disk_used for run in self.list())

    def pack(self, run_id: str, target: Path | BinaryIO) -> None:
        """Write the run and its attachments as one zip file, which does not name the owner."""
        run = self.open(run_id)
        if isinstance(target, Path):
            with writing(target) as file:
                write_archive(run, file)
        else:
            write_archive(run, target)

    def unpack(self, source: Path | BinaryIO) -> Run:
        """Add a packed run under a new id."""
        with self._scratch() as folder:
            read_archive(source, folder, self.owner)
            return self._admit(folder)

    def _folders(self) -> builtins.list[Path]:
        try:
            return [p for p in self.root.iterdir() if _ID.fullmatch(p.name) and p.is_dir()]
        except (FileNotFoundError, NotADirectoryError):
            return []

    def _folder(self, run_id: str) -> Path:
        if _ID.fullmatch(run_id) and (self.root / run_id).is_dir():
            return self.root / run_id
        if run_id == "newest" and (runs := self.list()):
            return runs[0].folder
        raise _unknown(run_id)

    def _scratch(self) -> AbstractContextManager[Path]:
        """A hidden folder that only this user can read, in which a run is put together."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for old in self.root.glob(f"{_SCRATCH}*"):
            with suppress(OSError):
                if time.time() - old.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    shutil.rmtree(old)
        return scratch_folder(self.root, _SCRATCH)

    def _admit(self, folder: Path) -> Run:
        return Run(move(folder, self.root / secrets.token_hex(5)))


def _tidied(name: str) -> str:
    return shortened(" ".join(name.encode(errors="replace").decode().split()), _LONGEST_NAME)


def _unknown(run_id: str) -> InputError:
    return InputError(f"There is no saved run '{shortened(run_id)}'.")
