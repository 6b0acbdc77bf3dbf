"""The choices of preparation."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from grnapp.errors import InputError, blaming

FEWEST_VARIABLE = 2


class Preparation(BaseModel):
    """The choices of preparation. The defaults suit raw and prepared data alike.

    They are the keys of `--prepare`, and `Preparation.model_fields[KEY].description` tells each.
    Groups of samples are given as in `keep={"cell_type": "CD4 T"}, leave_out={"donor": ["d1"]}`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    scale: Literal["auto", "counts", "linear", "logged"] = Field(
        default="auto",
        title="The values are",
        description="What the values are; auto tells from the values themselves.",
    )
    normalise_depth: bool | None = Field(
        default=None,
        title="Normalise for depth",
        description="Bring the samples to the same sequencing depth. By default, unless they are "
        "normalised already or their levels follow the biology.",
    )
    match_low_counts: bool | None = Field(
        default=None,
        title="Match low counts by quantile",
        description="Move low counts to the same quantile at the median depth, instead of dividing "
        "them by depth. By default, for bulk samples but not for single cells.",
    )
    log_transform: bool = Field(
        default=True,
        title="Take logarithms",
        description="Take log2(value + 1) of counts and skewed linear values.",
    )
    merge_duplicates: bool = Field(
        default=True,
        title="Merge duplicate genes",
        description="Merge genes that share a name: add counts, average the rest.",
    )
    drop_barely_expressed: bool = Field(
        default=True,
        title="Drop barely expressed genes",
        description="Drop genes that are nearly always zero, or too weak to measure.",
    )
    drop_empty_samples: bool = Field(
        default=True,
        title="Drop empty samples",
        description="Drop samples with almost no reads or almost no values.",
    )
    fill_missing: bool = Field(
        default=True,
        title="Fill missing values",
        description="Fill a gene's few gaps with its mean, instead of dropping it.",
    )
    most_variable: int | None = Field(
        default=None,
        ge=FEWEST_VARIABLE,
        title="Keep only the most variable genes",
        description="Keep only this many of the most variable genes; listed genes always stay.",
    )
    samples: tuple[str, ...] | None = Field(
        default=None,
        title="Keep only these samples",
        description="Use only these samples; all of them if none are named.",
    )
    keep: tuple[str, ...] | None = Field(
        default=None,
        title="Keep only",
        description="Use only these groups. A sample must be in one for each column that is named.",
    )
    leave_out: tuple[str, ...] | None = Field(
        default=None,
        title="Leave out groups",
        description="Do without the samples in any of these groups.",
    )
    leave_out_samples: tuple[str, ...] | None = Field(
        default=None, title="Leave out samples", description="Do without these samples."
    )
    batch_column: str | None = Field(
        default=None,
        title="Centre by batch",
        description="Centre each gene within the batches in this sample-sheet column.",
    )

    @field_validator("keep", "leave_out", "leave_out_samples", mode="before")
    @classmethod
    def _listed(cls, given: Any) -> Any:
        """A group is "column=value". Python may also give a value, or a list, for each column."""
        if isinstance(given, Mapping):
            return [f"{column}={each}" for column in given for each in _several(given[column])]
        return None if given is None else _several(given) or None

    @property
    def changes(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)

    def changed(self, choices: Mapping[str, object]) -> Preparation:
        """With other values for some fields; None is a field's default."""
        made = {
            key: value for key, value in {**self.changes, **choices}.items() if value is not None
        }
        try:
            return Preparation.model_validate(made)
        except ValidationError as error:
            first = error.errors()[0]
            with blaming(str(first["loc"][0])):
                raise InputError(f"{first['input']} cannot be used. {first['msg']}.") from None


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | int | float) else list(given)
