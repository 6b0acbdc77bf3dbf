"""Small pieces of the sentences that reading and preparation write."""

from collections.abc import Iterable
from itertools import islice


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}\N{HORIZONTAL ELLIPSIS}"


def some_of(names: Iterable[str], limit: int = 5) -> str:
    """The first few names, and how many more there are."""
    remaining = iter(names)
    first = ", ".join(shortened(name) for name in islice(remaining, limit))
    more = sum(1 for _ in remaining)
    return f"{first} and {more:,} more" if more else first
