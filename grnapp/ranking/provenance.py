"""How a ranking came about. It travels with the ranking, so that any report of it is true."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from grnapp.data.known_edges import KnownEdges
    from grnapp.data.prepared import PreparedData
    from grnapp.methods.saved_recipe import SavedRecipe


@dataclass(frozen=True, eq=False)
class Inferred:
    data: PreparedData
    recipe: SavedRecipe
    seed: int
    versions: Mapping[str, str]
    created: datetime | None = None
    is_partial: bool = False
    """Whether the run has yet to finish members that `recipe` leaves out."""

    def of_members(self, names: Collection[str]) -> Inferred:
        return replace(self, recipe=self.recipe.of_members(names))


@dataclass(frozen=True, eq=False)
class Combined:
    members: Mapping[str, Provenance | None]
    """By title. None where nothing is recorded."""
    rule: str | None
    weights: Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Imported:
    source: str


@dataclass(frozen=True, eq=False)
class Learned:
    expression: Provenance | None
    prior: KnownEdges


@dataclass(frozen=True, eq=False)
class Tuned:
    """As saved by 0.2.0."""

    untuned: Provenance | None


Provenance: TypeAlias = Inferred | Combined | Imported | Learned | Tuned


def inferences(provenance: Provenance | None) -> Iterator[Inferred]:
    """All that grnapp inferred on the way to a ranking."""
    match provenance:
        case Inferred():
            yield provenance
        case Combined():
            for member in provenance.members.values():
                yield from inferences(member)
        case Learned():
            yield from inferences(provenance.expression)
        case Tuned():
            yield from inferences(provenance.untuned)


def has_learned(provenance: Provenance | None) -> bool:
    """Whether it, or any ranking that went into it, was learned from known edges."""
    if isinstance(provenance, Combined):
        return any(map(has_learned, provenance.members.values()))
    return isinstance(provenance, Learned)
