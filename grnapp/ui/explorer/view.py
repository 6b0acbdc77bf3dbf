"""What this tab is looking at: the user's choices, applied to the run's analyses."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, cast

import streamlit as st

from grnapp.activities.choosing import restored
from grnapp.activities.contrasts import Contrast
from grnapp.analysis.analysis import Analysis
from grnapp.analysis.cutting import CutNetwork
from grnapp.analysis.rankings import CORRELATION, MAIN, RunRankings
from grnapp.analysis.rule import AnyRule, CutRule
from grnapp.errors import InputError
from grnapp.network.cutoff import BY_SCORE
from grnapp.network.layout.arranging import Layout
from grnapp.network.network import Network
from grnapp.network.result import Result
from grnapp.runs import Run, job_queue
from grnapp.ui import state
from grnapp.ui.chooser import Chooser
from grnapp.ui.explorer.choices import Choices, load_layout, save_layout
from grnapp.ui.text import errors_shown, inert

SHOW_CHANGES, ONLY_CHANGED = "show-changes", "only-changed"
_COMPARED_AT_FIRST = 6
_QUICK_PRODUCTS = 2e10
_LEARNING = "Learning from the known edges..."


class View(Chooser):
    """All pages share one. Only `choices` is its own: the rest follows from them and the run."""

    def __init__(self, rankings: RunRankings) -> None:
        super().__init__()
        self.rankings = rankings
        self.choices = Choices.of_run(rankings.run) or Choices()
        self.page = ""

    @property
    def run(self) -> Run:
        return self.rankings.run

    @property
    def key(self) -> str:
        return self.choices.ranking or self.rankings.final

    @property
    def title(self) -> str:
        return self.rankings.titles[self.key]

    @property
    def analysis(self) -> Analysis:
        return self.rankings[self.key]

    @property
    def result(self) -> Result:
        return self.analysis.result

    @property
    def rule(self) -> CutRule:
        """The chosen rule, as far as it applies to the ranking in view."""
        rule = self.analysis.nearest_rule(self.choices.rule)
        if self.chosen(SHOW_CHANGES) and (contrast := self.contrast):
            return replace(rule, contrast=contrast, only_changed=bool(self.chosen(ONLY_CHANGED)))
        return rule

    @property
    def contrast(self) -> Contrast | None:
        """The one that all pages share; None if the samples have no groups."""
        data, saved = self.result.data, self.chosen("contrast")
        return self.kept("contrast", (data, repr(saved)), lambda: restored(data, saved))

    def choose_contrast(self, contrast: Contrast) -> None:
        self.choose("contrast", asdict(contrast))

    @property
    def network(self) -> CutNetwork:
        return self.network_of(self.key)

    def network_of(self, key: str) -> CutNetwork:
        analysis = self.rankings[key]
        rule = self.rule if key == self.key else analysis.nearest_rule(self.network.rule_for_others)
        return self.kept(("network", key), (analysis, rule), lambda: analysis.cut(rule))

    def comparison(self) -> dict[str, str]:
        """The key of each ranking to compare, by title, the explored one first."""
        titles = self.rankings.titles
        # Correlation is computed when it is first shown, so a large run waits to be asked.
        is_quick = self.result.ranking.pair_count * len(self.run.data.samples) <= _QUICK_PRODUCTS
        usual = [key for key in titles if key != CORRELATION or is_quick]
        chosen = self.chosen("compared", usual[:_COMPARED_AT_FIRST])
        return {titles[key]: key for key in (self.key, *chosen) if key in titles}

    @property
    def widgets(self) -> dict[str, Any]:
        return self.choices.widgets

    def choose_all(self, values: dict[str, Any]) -> None:
        self._change(widgets=self.choices.widgets | values)

    def worded(self, text: str) -> str:
        return self.result.data.worded(text)

    def cut(self, rule: AnyRule) -> None:
        """Move the cut-off. The filters stay."""
        new = CutRule.of(rule)
        self._change(
            rule=replace(self.choices.rule, kind=new.kind, value=new.value, reason=new.reason)
        )

    def show_only_new(self, only_new: bool) -> None:
        self._change(rule=replace(self.choices.rule, only_new=only_new))

    def filter(self, least_stability: float) -> None:
        self._change(rule=replace(self.choices.rule, least_stability=least_stability))

    def explore(self, key: str) -> None:
        rule = replace(self.choices.rule, reason="")
        with suppress(InputError):  # The page says what is wrong with that ranking.
            rule = self.network.rule_on(self.rankings[key].result, rule)
        self._change(ranking=key, rule=rule, widgets=self.choices.widgets | {"picked": []})

    def stay(self) -> None:
        """With this ranking, even if the run comes to stand for another."""
        self._change(ranking=self.key)

    def start_over(self) -> None:
        """With the ranking that the run now stands for, at its recommended cut-off."""
        rule = replace(Choices().rule, only_new=self.choices.rule.only_new)
        self._change(ranking="", rule=rule, widgets=self.choices.widgets | {"picked": []})

    def layout_of(self, network: Network) -> Layout:
        """Grows from the last layout of the same scene, so that no gene moves."""
        is_whole, scene = network.whole is None, self.scene_of(network)

        def saved() -> list[Layout | None]:
            return [load_layout(self.run, scene, network.graph.size) if is_whole else None]

        last = self.kept(("layout", is_whole), scene, saved)
        earlier, layout = last[0], network.layout(last[0])
        last[0] = layout
        if earlier is None or not layout.is_like(earlier):
            self.keep_layout(network, layout)
        return layout

    def keep_layout(self, network: Network, layout: Layout) -> None:
        if network.whole is None:
            save_layout(self.run, self.scene_of(network), layout)

    def scene_of(self, network: Network) -> str:
        around = () if network.whole is None else (self.chosen("steps"), self.chosen("found"))
        return repr((self.key, self.run.finished_members, self.chosen("tidyings", 0), around))

    def tidy(self) -> None:
        self.choose("tidyings", self.chosen("tidyings", 0) + 1)

    def return_to(self, key: str) -> None:
        """When the ranking in view has gone, and its scores' scale with it."""
        rule = self.choices.rule
        if rule.kind in (*BY_SCORE, "supported"):
            rule = CutRule("recommended", only_new=rule.only_new)
        self._change(ranking=key, rule=rule, widgets=self.choices.widgets | {"picked": []})

    def _change(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)
        self.choices.save(self.run)


def current_view(page: str) -> View:
    """The view of the open run. Without a result, this says what to do and ends the page."""
    run, view = state.require_run(), cast(View | None, st.session_state.get("explorer"))
    if run.finished and (job := job_queue().find(run.id)) and job.active:
        with st.spinner(_LEARNING):
            job.wait()
    with errors_shown(stop=True):
        if view is None or view.run is not run:
            view = st.session_state["explorer"] = View(RunRankings(run, state.store()))
        else:
            view.rankings = view.rankings.refreshed()
    # Another tab's choices arrive with the next page, never under a click on this one.
    if view.page not in ("", page):
        view.choices = Choices.of_run(run) or view.choices
    view.page = page
    if view.key not in view.rankings.titles:
        view.return_to(view.rankings.final)
    try:
        with st.spinner(_LEARNING):
            _ = view.rankings[view.rankings.final], view.analysis
    except InputError as error:
        st.warning(f"{inert(error)} The run's own result is shown instead.")
        view.return_to(MAIN)
    return view
