"""Small pieces of the sentences that reading and preparation write."""

from collections.abc import Iterable
from itertools import islice


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."


def some_of(names: Iterable[str], limit: int = 5) -> str:
    """The first few names, with an ellipsis if there are more."""
    first = [shortened(name) for name in islice(names, limit + 1)]
    return ", ".join(first[:limit]) + (", ..." if len(first) > limit else "")
