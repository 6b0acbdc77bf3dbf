"""Whether a run's files are all there and whole, without reading its matrices."""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from grnapp.disk import sharing
from grnapp.runs.files import DamagedRunError, layout_of, reading
from grnapp.runs.records import Result
from grnapp.runs.saved_values import value_files


def damage_in(folder: Path) -> str:
    """What is wrong, if anything. An unfinished run needs only its data: the rest can be redone."""
    stamps = set()
    for path in folder.glob("[dmr]*"):
        with suppress(FileNotFoundError):  # A job has just removed it.
            status = path.stat()
            stamps.add((path.name, status.st_size, status.st_mtime_ns))
    return _damage(folder, frozenset(stamps))


@lru_cache(maxsize=1024)
def _damage(folder: Path, _stamps: object) -> str:
    needed = {"data.json", *value_files(folder)}
    try:
        if (folder / "result.json").exists():
            result = Result.read(folder / "result.json")
            needed |= {result.file, *(part.file for part in result.members)}
            for number in range(1, max(1, len(result.members)) + 1):
                needed |= {f"member-{number}.json", f"member-{number}.npy"}
        for path in sorted(folder / name for name in needed):
            with reading(path):
                if path.suffix == ".json":
                    json.loads(sharing.read(path))
                else:
                    layout_of(path)
    except DamagedRunError as error:
        return str(error)
    return ""
