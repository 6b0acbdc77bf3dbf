"""The questions that a run, or data with known edges alone, can answer about its regulators."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from grnapp.activities.activity import Activity
from grnapp.activities.answer import Answer, answer_to
from grnapp.activities.contrasts import Contrast
from grnapp.activities.question import Question, restored_question
from grnapp.activities.regulons import Targets
from grnapp.activities.targets import (
    NO_EDGES,
    Use,
    activity_in,
    given_targets,
    inferred_targets,
    likely_targets,
)
from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.network.annotated import AnnotatedRanking
from grnapp.parallel import using_cores
from grnapp.prepare.loading import LoadedData
from grnapp.runs import Run
from grnapp.runs.question import saved_question

if TYPE_CHECKING:
    import pandas as pd

_KEPT_ANSWERS = 8


@dataclass(frozen=True, eq=False)
class Answered:
    question: Question
    """Its `use` is not None."""
    activity: Activity
    answer: Answer | None
    """None where the samples have no groups."""

    @property
    def rows(self) -> int:
        return len(self.activity.regulons.regulators) * (
            len(self.answer.shortlists) if self.answer else len(self.activity.data.samples)
        )

    def tables(self) -> Iterable[pd.DataFrame]:
        """The pieces of what `grnapp activity` writes."""
        return [self.answer.table] if self.answer else self.activity.sample_tables()


class Activities:
    """Nothing is computed before it is asked for, and the latest answers are kept."""

    def __init__(
        self, data: PreparedData, known: KnownEdges | None, run: Run | None = None
    ) -> None:
        self.data, self._run = data, run
        self._targets: dict[Use, Callable[[], Targets]] = {}
        if known and data.samples:
            self._targets["known"] = partial(Targets, known)
        self._activity = cache(lambda use: activity_in(data, self.targets(use)))
        self.answered = lru_cache(_KEPT_ANSWERS)(self._answered)
        self._restored = lru_cache(1)(lambda saved: restored_question(data, json.loads(saved)))

    @classmethod
    def of_loaded(cls, loaded: LoadedData) -> Activities:
        data, given = loaded.prepared, None
        with suppress(InputError):
            given = data.prior or given_targets(loaded.inputs, loaded.readings).known
        return cls(data, given)

    @classmethod
    def of_result(
        cls,
        result: AnnotatedRanking,
        prior: KnownEdges | None = None,
        learn: Callable[[], AnnotatedRanking] | None = None,
        run: Run | None = None,
    ) -> Activities:
        """`learn` gives what is learned from the `prior`."""
        known = prior or result.known
        made = cls(result.data, known, run)
        if prior and learn:
            made._targets["both"] = cache(
                lambda: likely_targets(learn(), prior, made.activity("known"))
            )
        if result.data.has_regulator_list and result.data.samples:
            made._targets["inferred"] = cache(partial(inferred_targets, result, known))
        return made

    @property
    def uses(self) -> list[Use]:
        """The targets that can be used, the default first."""
        return list(self._targets)

    def targets(self, use: Use | None = None) -> Targets:
        return self._targets[self._checked(use)]()

    def activity(self, use: Use | None = None) -> Activity:
        return self._activity(self._checked(use))

    def question(self, contrast: Contrast | None = None) -> Question:
        """What was last asked of the run, or else the usual; `contrast` if that leaves it out."""
        asked = self._restored(json.dumps(self._run and saved_question(self._run)))
        if contrast and contrast not in (asked.contrast, *asked.contrasts(self.data.design)):
            return Question(contrast, use=asked.use)
        return asked

    def if_possible(self, contrast: Contrast | None = None) -> Answered | None:
        """For a file that holds other things too. A few edges may give no regulator any score."""
        with suppress(InputError):
            return self.answered(self.question(contrast)) if self.uses else None
        return None

    def _answered(self, question: Question) -> Answered:
        use = self._checked(question.use if question.use in self.uses else None)
        with using_cores():
            activity = self.activity(use)
            answer = answer_to(question, activity) if question.contrast else None
        return Answered(replace(question, use=use), activity, answer)

    def _checked(self, use: Use | None) -> Use:
        if not (uses := self.uses):
            raise InputError(NO_EDGES)
        if use is not None and use not in uses:
            raise InputError(f"The targets to use can be {' or '.join(uses)} here, and not {use}.")
        return use or uses[0]
