"""What an export is made from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from grnapp.methods.recipe import Recipe
    from grnapp.network.layout.arranging import Layout
    from grnapp.network.network import Network
    from grnapp.ranking.ranking import Ranking
    from grnapp.runs import Run, SavedRecipe
    from grnapp.trust.findings import Findings

PIECE_EDGES = 1 << 17


@dataclass(frozen=True)
class Origin:
    """How a ranking was computed."""

    recipe: SavedRecipe
    seed: int
    versions: Mapping[str, str]
    run: Run | None = None
    is_partial: bool = False
    """Whether the run has yet to finish members that `recipe` leaves out."""

    @classmethod
    def of_run(cls, run: Run, ranking: Ranking) -> Origin:
        """For the run's ranking, that of the members finished so far, or that of one member."""
        recipe, used = run.recipe, list(ranking.members) or [ranking.method]
        members = tuple(member for member in recipe.members if member.name in used)
        is_part = 0 < len(members) < len(recipe.members)
        if is_part:
            keys = ("rule", *(f"{name}." for name in used))
            settings = {
                key: value for key, value in recipe.settings.items() if key.startswith(keys)
            }
            changes = {"members": members, "settings": {"members": used, **settings}}
            recipe = recipe.model_copy(update=changes)
        return cls(recipe, run.seed, run.manifest.versions, run, is_part and not run.finished)

    @classmethod
    def of_recipe(cls, recipe: Recipe, seed: int) -> Origin:
        from grnapp.inference.running import versions
        from grnapp.methods.saved_recipe import SavedRecipe

        return cls(SavedRecipe.of(recipe), seed, versions())


@dataclass(frozen=True, eq=False)
class Contents:
    """A network, and what only some formats use. Nothing is computed before one asks for it."""

    network: Network
    origin: Origin | None = None
    """Needed by the report."""
    shown: Callable[[], Layout] | None = None
    """Gives the layout on screen, which graph files keep."""
    reason: str = ""
    """Why the ranking is cut where it is, in whole sentences, for the report."""
    findings: Findings | None = None
    """What checks of the ranking have found, for the report."""

    @property
    def title(self) -> str:
        run = self.origin and self.origin.run
        return run.name if run else self.network.result.data.source or "Gene regulatory network"

    @cached_property
    def layout(self) -> Layout:
        return self.network.layout(self.shown() if self.shown else None)

    def edge_tables(self) -> Iterator[pd.DataFrame]:
        """The edge table in pieces, best first; one empty piece if there are no edges."""
        for start in range(0, max(len(self.network), 1), PIECE_EDGES):
            yield self.network.edge_table(slice(start, start + PIECE_EDGES))
