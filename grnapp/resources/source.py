"""A public file, with all that a user should know before it is downloaded."""

from __future__ import annotations

from dataclasses import dataclass

from grnapp.data.organism import Credit

NO_LICENCE = "No licence found"


@dataclass(frozen=True)
class Source:
    part: str
    """What it supplies: a part of a pack, such as "edges", or "expression"."""
    title: str
    address: str
    version: str
    licence: str
    citation: str
    size: int
    """In bytes, roughly, with what it needs."""
    sha256: str | None = None
    """None where the makers' bytes could not be had. The content is then checked on arrival."""
    layout: str = ""
    """The name of its reader."""
    entry: str = ""
    """Which of the file's tables is meant."""
    needs: tuple[Source, ...] = ()
    """The other files that it is read with."""
    by_symbol: bool = False
    """Whether it is about another species, whose genes are taken for those of the same symbol."""
    is_spare: bool = False
    """Whether it is fetched only if no other source of its part arrives."""
    note: str = ""

    @property
    def credit(self) -> Credit:
        facts = self.title, self.version, self.licence, self.citation, self.address
        return Credit(self.part, *facts, note=self.note)


def on_github(repository: str, commit: str) -> str:
    return f"https://raw.githubusercontent.com/{repository}/{commit}"
