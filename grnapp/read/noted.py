"""A reader's result, with what the user should be told about it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Noted(Generic[Value]):
    value: Value
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
