"""A run as one zip file."""

import json
import os
import re
import shutil
import time
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

import numpy as np

from grnapp.data.limits import most_unpacked
from grnapp.disk.writing import writing
from grnapp.errors import InputError
from grnapp.runs.damage import damage_in
from grnapp.runs.files import DamagedRunError
from grnapp.runs.records import MANIFEST, Manifest
from grnapp.runs.run import Run
from grnapp.wording import shortened

_OUR_FILES = re.compile(
    r"run\.json|(data|result|member-[0-9]{1,4})\.(json|npy)|member-[0-9]{1,4}-corrected\.npy"
    r"|data-(values|samples|starts)\.npy|attachment-[0-9a-f]{24}\.npz"
)
"""Tallies stay behind, since another processor may round differently."""
_LEFT_BEHIND = re.compile(
    r"__MACOSX/.*|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*|\.[^/]*\.writing"
    r"|stop\.json|awaited|member-[0-9]{1,4}-tally\.npz"
)
"""What else a zip holds that a user made from a run's folder."""
_LARGEST_MANIFEST = 2**20


def write_archive(run: Run, file: BinaryIO) -> None:
    _check_run(Run(run.folder))
    # A JSON file vouches for arrays written before it, so a job may go on while these are listed.
    paths = [*sorted(run.folder.glob("*.json")), *sorted(run.folder.glob("*.np[yz]"))]
    manifest = Manifest.read(run.folder / MANIFEST).model_copy(update={"owner": None})
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest.model_dump(mode="json")))
        for path in paths:
            if path.name != MANIFEST and _OUR_FILES.fullmatch(path.name):
                archive.write(path, path.name)


def read_archive(source: Path | BinaryIO, folder: Path, owner: str | None) -> None:
    """Fill an empty folder, and check that the whole run can be read."""
    try:
        with zipfile.ZipFile(source) as archive:
            entries = _entries(archive)
            if entries[MANIFEST].file_size > _LARGEST_MANIFEST:
                raise ValueError
            manifest = Manifest.parse(archive.read(entries[MANIFEST]))
            _check_entries(entries, shutil.disk_usage(folder).free)
            for name, entry in entries.items():
                with archive.open(entry) as packed, writing(folder / name) as file:
                    shutil.copyfileobj(packed, file)
                # Only their times tell whether a study of 0.2.0 is older than the known edges.
                saved_at = time.mktime((*entry.date_time, 0, 0, -1))
                os.utime(folder / name, (saved_at, saved_at))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
        raise InputError("This file is not a saved grnapp run, or it is damaged.") from None
    manifest.model_copy(update={"owner": owner}).write(folder / MANIFEST)
    _check_run(Run(folder))


def _entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By their names in the run's folder, which a user may have zipped along with them."""
    manifests = [name for name in archive.namelist() if name.rpartition("/")[2] == MANIFEST]
    folder = min(manifests, key=len).removesuffix(MANIFEST)
    named = {entry.filename.removeprefix(folder): entry for entry in archive.infolist()}
    return {
        name: entry
        for name, entry in named.items()
        if not (entry.is_dir() or _LEFT_BEHIND.fullmatch(name))
    }


def _check_entries(entries: dict[str, zipfile.ZipInfo], free_bytes: int) -> None:
    for name in entries:
        if not _OUR_FILES.fullmatch(name):
            raise InputError(
                f"This file was refused: it holds '{shortened(name)}', which does not belong in a "
                "run's folder."
            )
    size = sum(entry.file_size for entry in entries.values())
    packed = sum(entry.compress_size for entry in entries.values())
    if size > most_unpacked(packed):
        raise InputError("This file was refused: it unpacks to far more than any run would.")
    if size > free_bytes:
        raise InputError(f"This run needs {size / 1e9:,.1f} GB, which is more than the disk has.")


def _check_run(run: Run) -> None:
    if damage := damage_in(run.folder):
        raise DamagedRunError(damage)
    rankings = [run.raw(name) for name in run.finished_members]
    if run.finished and (result := run.ranking()):
        rankings += [result, *result.members.values()]
    genes = set(run.data.genes)
    for ranking in rankings:
        known = genes.issuperset(ranking.regulators) and genes.issuperset(ranking.targets)
        scores = ranking.scores
        if not (known and scores.size and scores.min() >= 0 and scores.max() < np.inf):
            raise DamagedRunError("This run is damaged: its scores do not fit its data.")
