"""Prints results as Markdown."""

from collections.abc import Iterable, Sequence
from itertools import chain


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print()
    for row in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)


def share(value: float) -> str:
    """0.1234 -> .123"""
    return f"{value:.3f}".removeprefix("0")
