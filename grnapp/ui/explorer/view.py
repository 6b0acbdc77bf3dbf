"""What this tab is looking at: which ranking, at which cut-off, laid out how."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

import streamlit as st

from grnapp.errors import InputError
from grnapp.network.cutoff import Cutoff
from grnapp.network.growth import equivalent
from grnapp.network.layout.arranging import Layout
from grnapp.network.network import Network
from grnapp.network.result import Result
from grnapp.trust.findings import Findings
from grnapp.ui import state
from grnapp.ui.explorer.shelf import MAIN, Shelf
from grnapp.ui.text import errors_shown, inert

Value = TypeVar("Value")

SAVED_VIEW = "explorer-view"
_COMPARED_AT_FIRST = 6
_UNCHECKED = Findings()


class View:
    """All pages share one. The ranking and the cut-off are saved with the run."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.key = MAIN
        self.cutoff = shelf.result(MAIN).starting_cutoff
        self.reason = ""
        """Why the cut-off is where it is, if a check suggested it."""
        self.least_stability = 0.0
        self.gene: str | None = None
        """The gene of the Genes page, as it was chosen or typed."""
        self.found: list[str] = []
        """The genes that were searched for in the picture."""
        self.steps = 0
        """How far around them the picture reaches; 0 for the whole network."""
        self.picked: tuple[str, ...] = ()
        """The gene, or the regulator and target, whose details are open."""
        self.compared: list[str] | None = None
        self.tidyings = 0
        self._kept: dict[Hashable, tuple[Hashable, Any]] = {}
        with suppress(InputError, KeyError, TypeError):
            if saved := shelf.run.attachments.load(SAVED_VIEW):
                self.cutoff = Cutoff(saved.values["kind"], saved.values["value"])
                self.key = str(saved.values["ranking"])
                self.reason = str(saved.values["reason"])

    @property
    def title(self) -> str:
        return self.shelf.titles[self.key]

    @property
    def result(self) -> Result:
        return self.shelf.result(self.key)

    @property
    def network(self) -> Network:
        return self.network_of(self.key)

    @property
    def layout(self) -> Layout:
        """The whole network's layout, as on screen."""
        return self.layout_of(self.network)

    def network_of(self, key: str) -> Network:
        """Scores differ between methods, so the others are cut at the same number of edges."""
        result, cutoff = self.shelf.result(key), self.cutoff
        if key != self.key and cutoff.kind != "per-target":
            cutoff = Cutoff("edges", len(self.network))
        findings = self.findings_of(key)
        if findings.stability and key == self.key:
            cutoff = replace(cutoff, least_stability=self.least_stability)
        basis = result, cutoff, findings
        return self.kept(("network", key), basis, lambda: findings.network(result, cutoff))

    def findings_of(self, key: str) -> Findings:
        return self.shelf.findings if key == MAIN else _UNCHECKED

    def layout_of(self, network: Network) -> Layout:
        """Grows from the last layout of the same scene, so that no gene moves."""
        slot, scene = ("layout", network.whole is None), self.scene_of(network)
        last, earlier = self._kept.get(slot, (None, None))
        layout = network.layout(earlier if last == scene else None)
        self._kept[slot] = scene, layout
        return layout

    def scene_of(self, network: Network) -> Hashable:
        around = () if network.whole is None else (self.steps, *self.found)
        return self.shelf.run.id, self.key, self.tidyings, around

    def comparison(self) -> dict[str, str]:
        """The key of each ranking to compare, by title, the explored one first."""
        titles = self.shelf.titles
        chosen = list(titles)[:_COMPARED_AT_FIRST] if self.compared is None else self.compared
        return {titles[key]: key for key in (self.key, *chosen) if key in titles}

    def kept(self, slot: Hashable, basis: Hashable, make: Callable[[], Value]) -> Value:
        """What `make` gave last time for this slot, unless its basis has changed."""
        if slot not in self._kept or self._kept[slot][0] != basis:
            self._kept[slot] = basis, make()
        return cast(Value, self._kept[slot][1])

    def cut(self, cutoff: Cutoff, reason: str = "") -> None:
        self.cutoff, self.reason = cutoff, reason
        values = {"ranking": self.key, "kind": cutoff.kind, "value": cutoff.value, "reason": reason}
        with suppress(OSError):  # Exploring goes on when the disk is full.
            self.shelf.run.attachments.save(SAVED_VIEW, values)

    def explore(self, key: str) -> None:
        """Switch to another ranking, keeping the size of the network."""
        cutoff = self.cutoff
        if cutoff.kind in ("score", "density"):
            cutoff = Cutoff("edges", len(self.network))
            with suppress(InputError, IndexError):  # The page says what is wrong with it.
                cutoff = equivalent(self.shelf.result(key), len(self.network), self.cutoff.kind)
        self.key, self.picked = key, ()
        self.cut(cutoff)

    def tidy(self) -> None:
        self.tidyings += 1

    def reload(self) -> None:
        """Read the run's rankings and known edges again."""
        self.shelf = Shelf(self.shelf.run, self.shelf.ranking)
        self.shelf.refresh(state.store())
        self.cut(self.cutoff)  # Its reason may have rested on other known edges.


def current_view() -> View:
    """The view of the open run. Without a result, this says what to do and ends the page."""
    run = state.require_run()
    ranking, view = run.ranking(), cast(View | None, st.session_state.get("explorer"))
    assert ranking is not None
    with errors_shown(stop=True):
        if view is None or view.shelf.run.id != run.id or view.shelf.ranking is not ranking:
            view = st.session_state["explorer"] = View(Shelf(run, ranking))
    view.shelf.refresh(state.store())
    if view.key not in view.shelf.titles:
        _return_to_main(view)
    try:
        _ = view.result
    except InputError as error:
        st.warning(f"{inert(error)} The run's own result is shown instead.")
        _return_to_main(view)
    return view


def _return_to_main(view: View) -> None:
    view.key, view.picked = MAIN, ()
    view.cut(view.result.starting_cutoff if view.cutoff.kind == "score" else view.cutoff)
