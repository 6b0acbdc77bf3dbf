"""The run that the user is setting up: its data and its choices."""

from __future__ import annotations

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet

import streamlit as st

from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.methods.blends import DEFAULT_METHOD
from grnapp.methods.recipe import Recipe, catalogue
from grnapp.runs import EFFORTS, Effort, Run, job_queue, recipe_for
from grnapp.runs.known import load_known_edges, save_known_edges
from grnapp.ui import state
from grnapp.ui.data import session

_STARTING = threading.Lock()
_USED: WeakSet[PreparedData] = WeakSet()


@dataclass(frozen=True, eq=False)
class Basis:
    """The data to run on."""

    data: PreparedData
    known_edges: KnownEdges | None
    repeats: Run | None = None


@dataclass
class Plan:
    method: str = DEFAULT_METHOD
    effort: Effort = "standard"
    seed: int = 0
    name: str = ""
    scheduler: str = ""
    changes: dict[str, dict[str, Any]] = field(default_factory=dict)
    """For each method, the settings that the user has changed."""

    @classmethod
    def like(cls, run: Run) -> Plan:
        """The effort that best explains the run's settings, with the rest as changes."""
        name, saved = run.recipe.name, run.recipe.settings
        usual = recipe_for(name).settings().get("members")
        chosen = {} if saved.get("members") == usual else {"members": saved["members"]}

        def changes(effort: Effort) -> dict[str, Any]:
            defaults = recipe_for(name, chosen, effort).settings()
            return chosen | {k: v for k, v in saved.items() if defaults.get(k, v) != v}

        effort = min(EFFORTS, key=lambda each: (len(changes(each)), each != "standard"))
        return cls(name, effort, run.seed, changes={name: changes(effort)})

    @property
    def settings(self) -> dict[str, Any]:
        return self.changes.setdefault(self.method, {})

    def default_name(self, data: PreparedData) -> str:
        """Tells runs on one table apart."""
        marks = {
            self.effort: self.effort != "standard",
            "changed settings": self.settings,
            f"seed {self.seed}": self.seed,
        }
        unusual = ", ".join(mark for mark, applies in marks.items() if applies)
        title = catalogue()[self.method].title + (f" ({unusual})" if unusual else "")
        return f"{title} on {data.source}" if data.source else title

    def defaults(self) -> Recipe:
        """The chosen members at the chosen effort, with nothing else changed."""
        chosen = {key: value for key, value in self.settings.items() if key == "members"}
        return recipe_for(self.method, chosen, self.effort)

    def recipe(self) -> Recipe:
        known = self.defaults().settings()  # Changes to a member that has left are ignored.
        settings = {key: value for key, value in self.settings.items() if key in known}
        return recipe_for(self.method, settings, self.effort)


def plan() -> Plan:
    current: Plan = st.session_state.setdefault("plan", Plan())
    return current


def repeat(run: Run | None) -> None:
    """Set up the next run from this one's data and settings; with None, from the loaded data."""
    st.session_state.pop("repeated", None)
    state.remember("repeat", run.id if run else None)


def basis() -> Basis | None:
    if run_id := state.recall("repeat"):
        repeated: Basis | None = st.session_state.get("repeated")
        if repeated and repeated.repeats and repeated.repeats.id == run_id:
            return repeated
        try:
            return _take_over(state.store().open(run_id))
        except InputError:
            repeat(None)
            raise
    loaded = session.loaded()
    return Basis(loaded.prepared, loaded.prepared.known) if loaded else None


def _take_over(run: Run) -> Basis:
    taken = st.session_state["repeated"] = Basis(run.data, load_known_edges(run), run)
    st.session_state["plan"] = Plan(seed=run.seed)
    with suppress(InputError):  # A method from Python or from another release.
        st.session_state["plan"] = Plan.like(run)
    return taken


def lacks_sample_sheet(source: Basis, recipe: Recipe) -> bool:
    is_needed = any(member.method.needs_sample_sheet for member in recipe.members)
    return is_needed and source.data.sample_sheet is None


def start(source: Basis, recipe: Recipe) -> None:
    """Queue the run and open it. A double click makes one run, and finished blocks are reused."""
    store, chosen = state.store(), plan()
    cluster = scheduler()
    with _STARTING:
        same = (run for run in store.matching(source.data, recipe, chosen.seed) if not run.finished)
        name = chosen.name.strip() or chosen.default_name(source.data)
        run = next(same, None) or store.create(source.data, recipe, seed=chosen.seed, name=name)
        chosen.name = ""
        if source.known_edges is not None:
            save_known_edges(run, source.known_edges)
        job_queue().submit(run, scheduler=cluster)
        _USED.add(source.data)
    state.open_run(run.id)


def has_been_run(source: Basis) -> bool:
    return source.data in _USED


def resume(run: Run) -> None:
    job_queue().submit(run, scheduler=scheduler())
    state.open_run(run.id)


def scheduler() -> str | None:
    return (plan().scheduler.strip() or None) if state.is_own_computer() else None
