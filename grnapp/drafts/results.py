"""A draft whose source is another tool's results, and the shortlists that follow from it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import cast

from grnapp.activities.answer import Answer
from grnapp.activities.given_results import GivenResults, rank_regulators, table_of
from grnapp.activities.regulons import Targets
from grnapp.activities.results import is_selection
from grnapp.data.dataset import Dataset
from grnapp.data.gene_results import GeneResults
from grnapp.drafts.store import InputsDraft
from grnapp.errors import InputError
from grnapp.network.annotated import AnnotatedRanking
from grnapp.network.enrichment import Terms
from grnapp.prepare.inputs import label_of
from grnapp.read.cells.labels import made_unique
from grnapp.read.gene_results import parse_gene_results, read_gene_results, results_in
from grnapp.resources.organisms.pack import Pack

PASTED = "pasted genes.txt"


@dataclass(frozen=True, eq=False)
class ResultsDraft:
    draft: InputsDraft
    results: Sequence[GeneResults]
    ranked: GivenResults | None = None
    """None until there are edges that fit."""
    obstacle: str = ""
    """Why the edges that were chosen for earlier results were dropped."""
    run: AnnotatedRanking | None = None
    """If the targets are a run's: it describes the genes where no pack does."""
    _terms: dict[int, Terms] = field(default_factory=dict)

    @property
    def name(self) -> str:
        name = cast(Path, self.draft.inputs.sources[0]).name
        return "Pasted genes" if name == PASTED else name

    @property
    def notes(self) -> str:
        return " ".join(dict.fromkeys(each.note for each in self.results))

    @cached_property
    def table(self) -> Dataset:
        return table_of(self.results)

    @property
    def is_selection(self) -> bool:
        return any(map(is_selection, self.results))

    @property
    def pack(self) -> Pack | None:
        return self.ranked.naming.pack if self.ranked and self.ranked.naming else None

    @cached_property
    def answer(self) -> Answer | None:
        if not self.ranked:
            return None
        shortlists = self.ranked.shortlists
        return Answer(shortlists, made_unique([each.group for each in shortlists]))

    @property
    def cautions(self) -> list[str]:
        return [*self.ranked.warnings, *self.answer.cautions] if self.ranked and self.answer else []

    @property
    def descriptions(self) -> Mapping[str, str]:
        if self.ranked and self.ranked.naming:
            return self.ranked.naming.descriptions
        return self.run.data.descriptions if self.run else {}

    def terms(self, place: int) -> Terms | None:
        """Among the genes that a shortlist was judged on: for a list, more than its own."""
        if place not in self._terms and self.ranked and self._gene_sets:
            genes = self.ranked.shortlists[place].regulons.genes
            self._terms[place] = Terms(self._gene_sets, genes)
        return self._terms.get(place)

    def by_targets_of(self, run: AnnotatedRanking, targets: Targets) -> ResultsDraft:
        """In place of the draft's own edges."""
        inputs = self.draft.inputs.choosing(known=None)
        ranked = rank_regulators(self.results, inputs, (run.data, targets))
        return ResultsDraft(self.draft, self.results, ranked, run=run)

    @cached_property
    def _gene_sets(self) -> Mapping[str, Sequence[str]]:
        if self.run and self.run.gene_sets:
            return self.run.gene_sets.sets
        if not (self.ranked and (naming := self.ranked.naming)):
            return {}
        return {t: [*map(naming.name_for, genes)] for t, genes in naming.pack.gene_sets.items()}


def load_results(draft: InputsDraft, changed: Collection[str] = ("source",)) -> ResultsDraft:
    """Edges that do not fit are refused. New results are not, and go on without such edges."""
    inputs = draft.inputs
    file = cast(Path, inputs.sources[0])
    if not file.exists():
        raise InputError(f"{file.name} is no longer kept. Give it again.")
    is_pasted = file.name == PASTED
    results = parse_gene_results(file.read_text("utf-8")) if is_pasted else read_gene_results(file)
    if not results[0].genes:
        raise InputError("There are no genes in this.")
    if inputs.organism is None and inputs.known is None:
        return ResultsDraft(draft, results)
    try:
        return ResultsDraft(draft, results, rank_regulators(results, inputs))
    except InputError as error:
        if all(getattr(inputs, name) is not None and name != "source" for name in changed):
            raise
        bare = replace(draft, inputs=inputs.choosing(organism=None, known=None, targets=None))
        return ResultsDraft(bare, results, obstacle=error.worded(lambda n: f'"{label_of(n)}"'))


def results_among(sources: Sequence[object]) -> list[GeneResults]:
    """What files that were meant as an expression table hold, if they are results or a list."""
    with suppress(InputError, OSError):
        return [each for each in results_in(sources) if each.genes]
    return []
