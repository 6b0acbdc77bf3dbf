"""What a run's JSON files hold.

Every later release must open what these describe. So they name no method, parameter or default,
a new field needs a default, and any other change needs a new FORMAT beside a reader for the old.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from grnapp.disk import sharing
from grnapp.errors import InputError
from grnapp.methods.saved_recipe import SavedRecipe
from grnapp.runs.files import reading, write_json

FORMAT = 2
"""The newest. It is the first with sparse values and coded scores; in all else, it is format 1."""
MANIFEST = "run.json"


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    @classmethod
    def read(cls, path: Path) -> Self:
        with reading(path):
            return cls.model_validate(json.loads(sharing.read(path)))

    def write(self, path: Path) -> None:
        write_json(path, self.model_dump(mode="json"))


class Manifest(Record):
    """run.json: enough to list the run."""

    format: int
    name: str
    owner: str | None
    created: AwareDatetime
    recipe: SavedRecipe
    seed: int
    versions: dict[str, str]
    source: str
    checksum: str
    fingerprint: str
    """Equal for runs with the same data, recipe and seed."""
    genes: int
    samples: int
    regulators: int
    targets: int

    @classmethod
    def read(cls, path: Path) -> Self:
        with reading(path):
            return cls.parse(sharing.read(path))

    @classmethod
    def parse(cls, text: bytes) -> Self:
        values = json.loads(text)
        found = values.get("format") if isinstance(values, dict) else None
        if not isinstance(found, int):
            raise ValueError("no format version")
        if found > FORMAT:
            raise InputError(
                f"This run was saved by a newer grnapp, in format {found}; this one reads up to "
                f"format {FORMAT}. Upgrade grnapp to open it."
            )
        return cls.model_validate(values)


class SavedScores(Record):
    """The names and nature of one matrix of scores."""

    method: str
    directed: bool
    regulators: tuple[str, ...]
    targets: tuple[str, ...]


class FinishedMember(SavedScores):
    """member-N.json: written after the member's raw scores, and so the sign that they are whole."""

    cost: float
    parameters: dict[str, Any]
    versions: dict[str, str]


class Part(Record):
    method: str
    directed: bool
    file: str = Field(pattern=r"^[a-z0-9-]+\.npy$")


class Result(SavedScores):
    """result.json: written last, and so the sign of a finished run."""

    file: str = Field(pattern=r"^[a-z0-9-]+\.npy$")
    members: tuple[Part, ...]
    seconds: float


class Stop(Record):
    """stop.json: why the last attempt ended early, if it had the time to say."""

    status: Literal["cancelled", "failed", "interrupted"]
    error: str = ""
    seconds: float
