"""A parameter study as it is being set up, kept with its run so that it outlives the tab."""

from __future__ import annotations

from contextlib import suppress

from pydantic import BaseModel, ValidationError

from grnapp.runs.files import DamagedRunError
from grnapp.runs.run import Run

_ATTACHMENT = "study-form"


class StudyForm(BaseModel):
    parameters: dict[int, str | None] = {}
    """By their place in the form."""
    values: dict[str, str] = {}
    """As they were typed, for each parameter."""
    seeds: int = 3

    @classmethod
    def of_run(cls, run: Run) -> StudyForm:
        with suppress(DamagedRunError, ValidationError):
            if saved := run.attachments.load(_ATTACHMENT):
                return cls.model_validate(saved.values)
        return cls()

    def save(self, run: Run) -> None:
        with suppress(OSError):  # Setting up goes on when the disk is full.
            run.attachments.save(_ATTACHMENT, self.model_dump(mode="json"))
