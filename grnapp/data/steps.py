"""The record of what reading and preparation did."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    kind: str
    """One of size, orientation, reading, list, selection, samples, genes, scale, values."""
    sentence: str

    def __str__(self) -> str:
        return self.sentence
