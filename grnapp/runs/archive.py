"""A run as one zip file."""

import json
import re
import shutil
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

import numpy as np

from grnapp.data.limits import ALWAYS_UNPACKED_BYTES, MAX_PACKING_RATIO
from grnapp.errors import InputError
from grnapp.runs.files import DamagedRunError, writing
from grnapp.runs.records import MANIFEST, Manifest
from grnapp.runs.run import Run
from grnapp.wording import shortened

_OUR_FILES = re.compile(
    r"run\.json|(data|result|member-[0-9]{1,4})\.(json|npy)|member-[0-9]{1,4}-corrected\.npy"
    r"|attachment-[0-9a-f]{24}\.npz"
)
"""Tallies stay behind, since another processor may round differently."""
_LARGEST_MANIFEST = 2**20


def write_archive(run: Run, file: BinaryIO) -> None:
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
            if archive.getinfo(MANIFEST).file_size > _LARGEST_MANIFEST:
                raise ValueError
            manifest = Manifest.parse(archive.read(MANIFEST))
            _check_entries(archive.infolist(), shutil.disk_usage(folder).free)
            for entry in archive.infolist():
                with archive.open(entry) as packed, writing(folder / entry.filename) as file:
                    shutil.copyfileobj(packed, file)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
        raise InputError("This file is not a saved grnapp run, or it is damaged.") from None
    manifest.model_copy(update={"owner": owner}).write(folder / MANIFEST)
    _check_run(Run(folder))


def _check_entries(entries: list[zipfile.ZipInfo], free_bytes: int) -> None:
    for entry in entries:
        if not _OUR_FILES.fullmatch(entry.filename):
            raise InputError(
                f"This file was refused: it holds '{shortened(entry.filename)}', which does not "
                "belong in a run's folder."
            )
    size = sum(entry.file_size for entry in entries)
    packed = sum(entry.compress_size for entry in entries)
    if size > max(ALWAYS_UNPACKED_BYTES, MAX_PACKING_RATIO * packed):
        raise InputError("This file was refused: it unpacks to far more than any run would.")
    if size > free_bytes:
        raise InputError(f"This run needs {size / 1e9:,.1f} GB, which is more than the disk has.")


def _check_run(run: Run) -> None:
    rankings = [run.raw(name) for name in run.finished_members]
    if run.finished and (result := run.ranking()):
        rankings += [result, *result.members.values()]
    genes = set(run.data.genes)
    for ranking in rankings:
        known = genes.issuperset(ranking.regulators) and genes.issuperset(ranking.targets)
        scores = ranking.scores
        if not (known and scores.size and scores.min() >= 0 and scores.max() < np.inf):
            raise DamagedRunError("This run is damaged: its scores do not fit its data.")
