"""What the command prints."""

import io
import json
import re
import sys
from collections.abc import Iterable

import typer

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def allow_any_script() -> None:
    """Pipes and files get UTF-8, and not Windows' code page. A terminal keeps its own encoding."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def printable(text: str) -> str:
    """Without what could move the cursor, recolour the terminal or reorder the line."""
    return _CONTROL_CHARACTERS.sub("?", text)


def say(text: str, *, aside: bool = False) -> None:
    """Print a line; asides go to standard error. Names from files cannot steer the terminal."""
    typer.echo(printable(text), err=aside)


def say_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2))


def say_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}", aside=True)
