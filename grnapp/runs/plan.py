"""A run as it is being set up: what the user has chosen, which may not add up to a recipe yet."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from grnapp.data.design import Design
from grnapp.data.prepared import PreparedData
from grnapp.engine.threads import Threads
from grnapp.errors import InputError
from grnapp.inference.settling import settled
from grnapp.methods.recipe import DEFAULT_METHOD, EFFORTS, Effort, Recipe, catalogue, recipe_for
from grnapp.runs.needs import require_room, steps_for
from grnapp.runs.run import Run
from grnapp.settings import setting_text

_LARGEST_EXACT = 2**53 - 1  # In JSON, and so in a browser.


class Plan(BaseModel):
    method: str = DEFAULT_METHOD
    effort: Effort = "standard"
    seed: int = Field(default=0, ge=-_LARGEST_EXACT, le=_LARGEST_EXACT)
    name: str = ""
    changes: dict[str, dict[str, Any]] = {}
    """For each method, the settings that the user has changed."""

    @classmethod
    def like(cls, run: Run, design: Design | None = None) -> Plan:
        """The effort that best explains the run's settings, with the rest as changes.

        To run it again, give its `design`. Raises `InputError` for a method from Python or from
        another release.
        """
        name = run.recipe.name
        saved = run.recipe.settings_on(design) if design else run.recipe.settings
        if run.recipe.whitening_reason:  # The data chose, not the user.
            saved = {key: value for key, value in saved.items() if not key.endswith("whitening")}
        is_lagged = any(each.parameters.get("lag") == "on" for each in run.recipe.members)
        usual = recipe_for(name).settings().get("members")
        chosen = {} if saved.get("members") == usual else {"members": saved["members"]}

        def changes(effort: Effort) -> dict[str, Any]:
            recipe = recipe_for(name, chosen, effort)
            defaults = (recipe.with_lagged_weights() if is_lagged else recipe).settings()
            return chosen | {k: v for k, v in saved.items() if defaults.get(k, v) != v}

        effort = min(EFFORTS, key=lambda each: (len(changes(each)), each != "standard"))
        plan = cls(method=name, effort=effort, changes={name: changes(effort)})
        return plan.model_copy(update={"seed": run.seed})

    @classmethod
    def from_text(cls, text: str) -> Plan | None:
        """None unless it is a plan for methods that this release has."""
        with suppress(ValidationError, InputError):
            plan = cls.model_validate_json(text)
            match plan.settings.get("members", []):
                case [] if plan.method in catalogue():
                    return plan
                case [*names] if all(isinstance(name, str) for name in names):
                    plan.defaults()
                    return plan
        return None

    def to_text(self) -> str:
        changes = {self.method: self.settings} if self.settings else {}
        return self.model_copy(update={"changes": changes}).model_dump_json(exclude_defaults=True)

    @property
    def settings(self) -> dict[str, Any]:
        return self.changes.setdefault(self.method, {})

    def defaults(self) -> Recipe:
        """The chosen members at the chosen effort, with nothing else changed."""
        chosen = {key: value for key, value in self.settings.items() if key == "members"}
        return recipe_for(self.method, chosen, self.effort)

    def defaults_on(self, data: PreparedData) -> Recipe:
        """`defaults`, with the weights that apply if the run on this data is lagged."""
        defaults = self.defaults()
        with suppress(InputError):
            if settled(data, self.recipe()).is_lagged:
                return defaults.with_lagged_weights()
        return defaults

    def recipe(self) -> Recipe:
        known = self.defaults().settings()  # Changes to a member that has left are ignored.
        settings = {key: value for key, value in self.settings.items() if key in known}
        return recipe_for(self.method, settings, self.effort)

    def recipe_to_run_on(self, data: PreparedData) -> Recipe:
        recipe = self.recipe()
        require_room(data, recipe, steps_for(data), Threads().workers)
        settled(data, recipe)  # Refuses a lag that the design does not allow.
        return recipe

    def shown_effort(self) -> Effort | None:
        """None where it tells nothing: it is the usual one, or the changes overrule it."""
        usual = self.model_copy(update={"effort": "standard"})
        return None if usual.recipe() == self.recipe() else self.effort

    def default_name(self, data: PreparedData) -> str:
        """Tells runs on one table apart."""
        marks = (
            self.shown_effort(),
            "changed settings" if self.settings else None,
            f"seed {self.seed}" if self.seed else None,
        )
        unusual = ", ".join(filter(None, marks))
        title = catalogue()[self.method].title + (f" ({unusual})" if unusual else "")
        return data.name_for(title)


def unusual_settings(run: Run) -> list[str]:
    """How the run differs from its method's defaults, as in `["quick", "e-svr.draws=20"]`."""
    try:
        plan = Plan.like(run)
        effort, settings = plan.shown_effort(), plan.settings
    except InputError:
        effort, settings = None, run.recipe.settings
    listed = [f"{key}={setting_text(value)}" for key, value in settings.items()]
    return [effort, *listed] if effort else listed


def lacks_sample_sheet(data: PreparedData, recipe: Recipe) -> bool:
    is_needed = any(member.method.needs_sample_sheet for member in recipe.members)
    return is_needed and data.sample_sheet is None
