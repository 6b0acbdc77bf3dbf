"""The question about a run's samples, or about those of the loaded table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

import streamlit as st

from grnapp.activities.question import Question, restored_question
from grnapp.activities.targets import INFERRED_TARGETS, Use
from grnapp.analysis.rankings import LEARNED, MAIN
from grnapp.analysis.regulators import Activities
from grnapp.network.enrichment import Terms
from grnapp.prepare.preparation import warnings_on_values
from grnapp.runs.question import save_question
from grnapp.ui.chooser import Chooser, address_chooser
from grnapp.ui.contrast import choose_question
from grnapp.ui.data import lists, organism, session
from grnapp.ui.explorer.view import View, current_view
from grnapp.ui.regulators.subject import Subject
from grnapp.ui.widgets import bound

_USES: dict[Use, str] = {"known": "Known", "both": "Known and new", "inferred": "Inferred"}
_ON_EDGES = "On the network that the new targets come from:"
_USES_HELP = (
    "Known targets do not depend on this data, so they are the fairest test. New ones are what "
    f"learning found likely. Inferred ones are each regulator's best {INFERRED_TARGETS} by "
    "expression alone, and reach regulators of which nothing is known."
)


def of_run() -> Subject | None:
    view = current_view("Regulators")
    own = view.rankings.own
    activities = own.activities
    if not activities.uses:
        st.info(
            "A regulator is scored from its targets, and this run had neither known edges nor a "
            "list of regulators. Choose the organism's pack on the Data page, or give known edges."
        )
        st.page_link("pages/data.py", label="Go to the data", icon=":material/table:")
        return None

    def keep(question: Question) -> None:
        with suppress(OSError):
            save_question(view.run, question)
        if question.contrast:
            view.choose_contrast(question.contrast)

    subject = _asked(view, activities, activities.question(), keep, lambda _: own.result.terms)
    return replace(subject, cautions=[*subject.cautions, *doubts_on(subject.question.use, view)])


def of_loaded_table() -> Subject | None:
    session.settle()
    if not (loaded := session.loaded()):
        session.show_problem(session.TABLE)
        st.page_link("pages/data.py", label="Load a table", icon=":material/table:")
        return None
    chooser, data = address_chooser("asked"), loaded.prepared
    activities = chooser.kept("activities", data, lambda: Activities.of_loaded(loaded))
    if not activities.uses:
        st.markdown("With no run, each regulator is scored from its **known** targets.")
        organism.show_organism(loaded)
        with st.container(width=640):
            st.markdown("**Or give a file of known edges**, with a regulator and a target a row.")
            lists.file_input(loaded, "known")
        return None

    def terms(_: int) -> Terms | None:
        sets = data.gene_sets
        return chooser.kept("terms", data, lambda: Terms(sets.sets, data.genes)) if sets else None

    saved = chooser.chosen("question")
    asked = chooser.kept("question", (data, repr(saved)), partial(restored_question, data, saved))
    return _asked(
        chooser, activities, asked, lambda q: chooser.choose("question", asdict(q)), terms
    )


def choose_use(uses: Sequence[Use], use: Use | None, keep: Callable[[Use], object]) -> Use:
    use = use if use and use in uses else uses[0]
    choice = bound("targets-used", use, keep)
    st.selectbox(
        "Targets", uses, format_func=_USES.__getitem__, help=_USES_HELP, width=175, **choice
    )
    return use


def doubts_on(use: Use | None, view: View) -> list[str]:
    """New targets are only as good as their network."""
    if use == "known":
        return []
    return [f"{_ON_EDGES} {view.rankings[LEARNED if use == 'both' else MAIN].verdict.headline}"]


def _asked(
    chooser: Chooser,
    activities: Activities,
    asked: Question,
    keep: Callable[[Question], object],
    terms: Callable[[int], Terms | None],
) -> Subject:
    data, uses = activities.data, activities.uses
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="question"):
        if asked.contrast:
            choose_question(chooser, data, asked, keep)
        if len(uses) > 1:
            choose_use(uses, asked.use, lambda new: keep(replace(asked, use=new)))
    with st.container(), st.spinner("Scoring the regulators..."):
        found = activities.answered(asked)
    return Subject(
        chooser,
        data.source,
        found.question,
        found.answer,
        found.activity,
        found.tables,
        found.rows,
        data.descriptions,
        terms,
        [*warnings_on_values(data), *(found.answer.cautions if found.answer else ())],
    )
