"""The rankings that go with a run: its result, its members, related runs, imports and re-mixes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from grnapp.data.known_edges import KnownEdges
from grnapp.errors import InputError
from grnapp.methods.blends import Rule
from grnapp.network.comparing import aligned
from grnapp.network.result import Result
from grnapp.ranking.combining import combine
from grnapp.ranking.ranking import Ranking
from grnapp.runs import Run, Store
from grnapp.runs.findings import last_changes, load_findings
from grnapp.runs.known import load_known_edges
from grnapp.trust.findings import Findings
from grnapp.ui.explorer.added import PREFIX, added_rankings, load_ranking, save_ranking, unused

MAIN, TUNED = "result", "tuned"


class Shelf:
    """Each ranking has a key and a title, and is read when it is first asked for."""

    def __init__(self, run: Run, ranking: Ranking) -> None:
        self.run, self.ranking = run, ranking
        self.titles: dict[str, str] = {}
        self.known: KnownEdges | None = None
        self.known_problem = ""
        """Why the run's known edges cannot be used."""
        self.findings = Findings()
        """What the checks say of the run's own result."""
        self._findings_changed: object = None
        self._related: dict[str, Run] = {}
        self._results: dict[str, Result] = {}
        try:
            self.known = load_known_edges(run)
        except InputError as error:
            self.known_problem = str(error)

    def refresh(self, store: Store) -> None:
        """Runs finish, and are renamed or deleted, while the explorer is open."""
        run = self.run
        members = {member.name: member.title for member in run.recipe.members}
        self._related = {f"run:{other.id}": other for other in store.list() if self._is_kin(other)}
        if (changed := last_changes(run)) != self._findings_changed:
            self.findings, self._findings_changed = load_findings(run), changed
        wanted = {MAIN: run.recipe.title}
        if self.findings.tuning:
            wanted[TUNED] = "Tuned to known edges"
        wanted |= {f"member:{name}": members.get(name, name) for name in self.ranking.members}
        for key, other in self._related.items():
            wanted[key] = other.name.removesuffix(f" on {other.manifest.source}")
        self.titles = {}
        for key, title in (wanted | added_rankings(run)).items():
            self.titles[key] = unused(title, self.titles.values())
        self._results = {key: kept for key, kept in self._results.items() if key in self.titles}

    def result(self, key: str) -> Result:
        if key not in self._results:
            data = self._related.get(key, self.run).data
            result = Result(self._ranking(key), data, self.known)
            try:
                _ = result.overlap
            except InputError as error:
                result = replace(result, known=None)
                if key == MAIN:
                    self.known_problem = str(error)
            self._results[key] = result
        return self._results[key]

    def remix(self, keys: Sequence[str], rule: Rule, title: str) -> str:
        """Combine rankings over the run's own regulators and targets. Returns the new key."""
        return save_ranking(self.run, title, combine(self._members(keys), rule, title), keys)

    def _members(self, keys: Sequence[str]) -> dict[str, Ranking]:
        return {self.titles[key]: aligned(self.result(key).ranking, self.ranking) for key in keys}

    def _ranking(self, key: str) -> Ranking:
        kind, _, name = key.partition(":")
        if key == MAIN:
            return self.ranking
        if key == TUNED and self.findings.tuning:
            return self.findings.tuning.ranking
        if kind == "member":
            return self.ranking.members[name]
        if kind == "run" and (ranking := self._related[key].ranking()):
            return ranking
        ranking, members = load_ranking(self.run, key)
        # A member that has gone leaves the scores as they are, and loses only its column of ranks.
        # Re-mixes of re-mixes are left out too, since a deleted one's key may be in use again.
        present = [each for each in members if each in self.titles and not self._is_remix(each)]
        return replace(ranking, members=self._members(present)) if present else ranking

    def _is_remix(self, key: str) -> bool:
        return key.startswith(PREFIX) and bool(load_ranking(self.run, key)[1])

    def _is_kin(self, other: Run) -> bool:
        """Finished, and made from the same input."""
        own, its = self.run.manifest, other.manifest
        if other.id == self.run.id or own.checksum != its.checksum or not other.finished:
            return False
        if own.checksum:
            return True
        same_size = (own.genes, own.samples) == (its.genes, its.samples)
        return same_size and np.array_equal(self.run.data.values, other.data.values)
