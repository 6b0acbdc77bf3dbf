"""What is kept of the user's inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class SavedInputs:
    """With the expression files, enough to load the data again. Keys are fields of `Inputs`."""

    files: Sequence[str] = ()
    """The expression files' names; none for a table from Python."""
    choices: Mapping[str, Any] = field(default_factory=dict)
    preparation: Mapping[str, Any] = field(default_factory=dict)
    """The fields of `Preparation` that were changed."""
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    tables: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    """The other files as they were understood: a header, then rows of text."""


def sheet_rows(sheet: "pd.DataFrame") -> list[list[str]]:
    """A table that is indexed by sample, in the form of `SavedInputs.tables`."""
    header = ["sample (2)" if column == "sample" else column for column in sheet.columns]
    return [["sample", *header], *(list(map(str, row)) for row in sheet.itertuples(name=None))]
