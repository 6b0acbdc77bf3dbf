"""The record of what reading and preparation did."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    kind: str
    """What code goes by: size, orientation, reading, list, samples, genes, scale or values."""
    sentence: str

    def __str__(self) -> str:
        return self.sentence
