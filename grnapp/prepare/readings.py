"""What was read from each input, so that a change of mind reads only what it touches."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from grnapp.errors import blaming
from grnapp.prepare.inputs import Inputs

Value = TypeVar("Value")


class Readings:
    def __init__(self, inputs: Inputs, earlier: Readings | None = None) -> None:
        self.inputs = inputs
        self.values: dict[str, Any] = {}
        """By the field of `Inputs`."""
        self._kept: dict[str, tuple[object, Any]] = dict(earlier._kept) if earlier else {}

    def read(self, name: str, reader: Callable[..., Value], *arguments: object) -> Value | None:
        """`reader(the input, *arguments, **how to read it)`, or None if it was not given."""
        if getattr(self.inputs, name) is None:
            self._kept.pop(name, None)
            return None
        return self.read_given(name, reader, *arguments)

    def read_given(
        self,
        name: str,
        reader: Callable[..., Value],
        *arguments: object,
        still_holds: Callable[[Value], bool] = lambda _: True,
    ) -> Value:
        given, how = getattr(self.inputs, name), self.inputs.how_to_read(name)
        key = _version(given), arguments, how
        if not (
            name in self._kept and self._kept[name][0] == key and still_holds(self._kept[name][1])
        ):
            with blaming(name):
                self._kept[name] = key, reader(given, *arguments, **how)
        value: Value = self._kept[name][1]
        self.values[name] = value
        return value


def _version(given: object) -> object:
    """Equal only for the same files, unchanged."""
    if isinstance(given, list | tuple):
        return [_version(each) for each in given]
    if isinstance(given, os.PathLike):
        path = Path(given).expanduser()
        try:
            files = sorted(path.iterdir()) if path.is_dir() else [path]
            return [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        except OSError:
            pass  # The reader says what is wrong.
    return object()
