"""The rankings that go with a saved run: its result, members, related runs, imports, re-mixes."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from grnapp.analysis.analysis import Analysis, Given
from grnapp.data.gene_sets import GeneSets
from grnapp.data.known_edges import RegulatorsIn
from grnapp.data.matrix import arrays_of
from grnapp.errors import InputError
from grnapp.inference.rerunning import Inference
from grnapp.methods.blends import Rule
from grnapp.methods.correlation import PEARSON
from grnapp.methods.recipe import recipe_for
from grnapp.network.comparing import aligned, named_as_in
from grnapp.ranking.combining import combine
from grnapp.ranking.imported import read_ranking
from grnapp.ranking.provenance import Combined
from grnapp.ranking.ranking import Ranking
from grnapp.runs import Run, Store
from grnapp.runs.added import PREFIX, added_rankings, load_ranking, save_ranking, unused
from grnapp.runs.findings import last_changes
from grnapp.runs.gene_sets import gene_sets_saved_at
from grnapp.runs.known import PRIOR, known_edges_saved_at
from grnapp.wording import shortened, some_of

if TYPE_CHECKING:
    from grnapp.read.cells.files import Upload

MAIN, LEARNED, CORRELATION, _TUNED = "result", "learned", "correlation", "tuned"
_MEMBER, _RUN = "member:", "run:"


class RunRankings:
    """Each has a key and a title. Its analysis is made when it is first asked for."""

    def __init__(
        self,
        run: Run,
        store: Store,
        known: Given = "saved",
        prior: Given = "saved",
        gene_sets: GeneSets | None = None,
    ) -> None:
        """`known`, `prior` and `gene_sets` take the place of the run's own."""
        self.run, self._store = run, store
        self._related = _related_runs(run, store)
        self._stamp = self._changes(self._related)
        self.known_problem = ""
        """Why the run's known edges cannot be used."""
        try:
            self.own = Analysis.of_run(run, known, prior)
            _ = self.own.result.overlap
        except InputError as error:
            self.own, self.known_problem = Analysis.of_run(run, None, None), str(error)
        if gene_sets:
            self.own = replace(self.own, gene_sets=gene_sets)
        self._analyses = {MAIN: self.own}
        self.titles: dict[str, str] = {}
        for key, title in self._wanted_titles().items():
            self.titles[key] = unused(title, self.titles.values())

    def refreshed(self) -> RunRankings:
        """Runs finish, checks end, and other tabs and commands add to the run."""
        is_same = self._changes(_related_runs(self.run, self._store)) == self._stamp
        return self if is_same else RunRankings(self.run, self._store)

    @property
    def final(self) -> str:
        """The key of the ranking that the run stands for."""
        return LEARNED if self.own.prior else MAIN

    def key_of(self, name: str) -> str:
        """For a key or a title."""
        for key, title in self.titles.items():
            if name == key or name.casefold() == title.casefold():
                return key
        raise InputError(
            f"This run has no ranking '{shortened(name)}'. "
            f"Choose from: {some_of(self.titles.values(), 20)}."
        )

    def __getitem__(self, key: str) -> Analysis:
        """Every ranking is scored against the run's own known edges, if it has any of them."""
        if key not in self._analyses:
            if key == LEARNED:
                with suppress(OSError):  # What cannot be saved is kept in memory.
                    self.own.learn()
                analysis = self.own.learn()
                self._stamp = self._changes(self._related)  # It has just been saved.
            elif key in self._related:
                analysis = Analysis.of_run(self._related[key], self.own.known, None)
                analysis.gene_sets = self.own.gene_sets
            else:
                analysis = self.own.beside(self._ranking(key), self.titles[key])
            try:
                _ = analysis.result.overlap
            except InputError:
                analysis = replace(analysis, known=None)
            self._analyses[key] = analysis
        return self._analyses[key]

    def to_finish(self, key: str) -> Analysis:
        """The analysis whose `final` is that ranking's, with no learning done yet."""
        if key == LEARNED:
            return replace(self.own, prior=self.own.prior or self.own.known)
        return replace(self[key], prior=None)

    @property
    def members(self) -> dict[str, float]:
        """The key of each of the run's finished methods, with the weight that it was run with."""
        return {_MEMBER + name: self.run.weights[name] for name in self.own.ranking.members}

    def add_remix(self, weights: Mapping[str, float], rule: Rule, title: str) -> str:
        """Combine the rankings with these keys over the run's own genes. Returns the new key."""
        if len(weights) < 2:
            raise InputError("Choose at least two rankings.")
        members = {self.titles[key]: self._aligned(key) for key in weights}
        by_title = dict(zip(members, weights.values(), strict=True))
        return save_ranking(self.run, title, combine(members, rule, title, by_title), list(weights))

    def add_import(self, file: Upload, regulators_in: RegulatorsIn | None = None) -> str:
        read = read_ranking(file, self.run.data.pool, regulators_in=regulators_in)
        ranking = named_as_in(read, self.run.data)
        return save_ranking(self.run, shortened(file.name, 60), ranking)

    def _wanted_titles(self) -> dict[str, str]:
        members = {member.name: member.title for member in self.run.recipe.members}
        titles = {MAIN: self.run.recipe.title}
        if self.own.prior or self.own.findings.learning:
            titles = {LEARNED: "Learned from known edges", **titles}
        if self.own.findings.tuning:
            titles[_TUNED] = "Tuned to known edges"
        titles |= {_MEMBER + name: members.get(name, name) for name in self.own.ranking.members}
        for key, other in self._related.items():
            titles[key] = other.name.removesuffix(f" on {other.manifest.source}")
        titles |= added_rankings(self.run)
        # A single method has nothing else to be compared with.
        if self.run.finished and len(members) == 1 and PEARSON.name not in members:
            titles[CORRELATION] = "Plain correlation"
        return titles

    def _changes(self, related: Mapping[str, Run]) -> object:
        run = self.run
        added = [(*each, run.attachments.saved_at(each[0])) for each in added_rankings(run).items()]
        checked = [(each.id, each.name, last_changes(each)) for each in (run, *related.values())]
        edges = known_edges_saved_at(run), known_edges_saved_at(run, PRIOR)
        return run.finished, run.finished_members, edges, gene_sets_saved_at(run), added, checked

    def _ranking(self, key: str) -> Ranking:
        if key == _TUNED and self.own.findings.tuning:
            return self.own.findings.tuning.ranking
        if key == CORRELATION:
            return Inference(self.own.data, recipe_for(PEARSON.name)).ranking()
        if key.startswith(_MEMBER):
            return self.own.ranking.members[key.removeprefix(_MEMBER)]
        ranking, keys = load_ranking(self.run, key)
        if not isinstance(made := ranking.provenance, Combined):
            return ranking
        # A member that has gone leaves the scores as they are, and loses only its column of ranks.
        # Re-mixes of re-mixes are left out too, since a deleted one's key may be in use again.
        then = dict(zip(keys, made.members, strict=False))
        titles = {each: self.titles.get(each, title) for each, title in then.items()}
        members = {
            title: self._aligned(each)
            for each, title in titles.items()
            if each in self.titles and not self._is_remix(each)
        }
        origins = {t: members[t].provenance if t in members else None for t in titles.values()}
        weights = dict(zip(titles.values(), made.weights.values(), strict=False))
        return replace(ranking, members=members, provenance=Combined(origins, made.rule, weights))

    def _aligned(self, key: str) -> Ranking:
        return aligned(self[key].ranking, self.own.ranking)

    def _is_remix(self, key: str) -> bool:
        return key.startswith(PREFIX) and bool(load_ranking(self.run, key)[1])


def _related_runs(run: Run, store: Store) -> dict[str, Run]:
    """The other finished runs on the same input."""

    def is_kin(other: Run) -> bool:
        own, its = run.manifest, other.manifest
        if other.id == run.id or own.checksum != its.checksum or not other.finished:
            return False
        if own.checksum:
            return True
        same_size = (own.genes, own.samples) == (its.genes, its.samples)
        return same_size and all(
            map(np.array_equal, *(arrays_of(r.data.values) for r in (run, other)))
        )

    return {_RUN + other.id: other for other in store.list() if is_kin(other)}
