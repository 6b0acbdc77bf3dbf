"""Checks users' settings against a pydantic record."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from grnapp.errors import InputError

Record = TypeVar("Record", bound=BaseModel)


def validated(kind: type[Record], values: Mapping[str, object], owner: str) -> Record:
    """The record with these values, which may be text: "auto" for None, and lists as in CSV."""
    for key in values.keys() - kind.model_fields.keys():
        raise InputError(f"{owner} has no '{key}'. Choose from: {', '.join(kind.model_fields)}.")
    try:
        return kind.model_validate(
            {key: _parsed(kind, key, value) for key, value in values.items()}
        )
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        if first["loc"]:
            reason = f"{first['loc'][0]}={first['input']} cannot be used. {reason}"
        raise InputError(f"{owner}: {reason}.") from None


def setting_text(value: object) -> str:
    """As `--set` takes it."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        csv.writer(line := io.StringIO()).writerow(value)
        return line.getvalue().removesuffix("\r\n")
    if value is None:
        return "auto"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _parsed(kind: type[BaseModel], key: str, value: object) -> object:
    alternatives = get_args(kind.model_fields[key].annotation)
    if value == "auto" and type(None) in alternatives:
        return None
    if isinstance(value, str) and any(get_origin(each) is tuple for each in alternatives):
        rows = csv.reader(value.splitlines(), skipinitialspace=True)
        return [part.strip() for row in rows for part in row] or [""]
    return value
