"""Another tool's results or a list of genes, and the edges to read them by."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import cast

import streamlit as st

from grnapp.activities.question import Question
from grnapp.drafts.results import PASTED, ResultsDraft, load_results
from grnapp.drafts.store import InputsDraft, new_token
from grnapp.prepare.inputs import Inputs
from grnapp.read.cells.files import Upload
from grnapp.ui import state
from grnapp.ui.chooser import Chooser, address_chooser
from grnapp.ui.data import lists, organism_offer, questions, session
from grnapp.ui.explorer.view import current_view
from grnapp.ui.regulators.opening import RESULTS
from grnapp.ui.regulators.samples import choose_use, doubts_on
from grnapp.ui.regulators.subject import Subject
from grnapp.ui.text import errors_shown, inert
from grnapp.wording import count_of, some_of

_GIVEN, _PLACE = "given-results", organism_offer.PLACE


def of_results() -> Subject | None:
    session.settle(_revise)
    if not (given := _given()):
        with st.container(width=860):
            st.markdown(
                "**What regulates the genes that changed?** Give a table of differential "
                "expression, or a list of genes. It needs no expression table and no run."
            )
            _choose_results()
            st.page_link(
                "pages/data.py",
                label="Or start from an expression table, for activity by group, time or cell type",
                icon=":material/table:",
            )
        return None
    chooser = address_chooser("results-asked")
    given, doubts = _by_open_run(given, chooser)
    answer, inputs = given.answer, given.draft.inputs
    edges = given.pack.title + " pack" if given.pack and not inputs.known else inputs.known
    source = "the run's targets" if given.run else _name(edges)
    label = f"**{inert(given.name)}**" + (f", with {inert(source)}" if answer else "")
    is_open = answer is None or session.problem() is not None
    with st.expander(label, expanded=is_open, key=f"given-{session.version()}-{is_open}"):
        _show_given(given)
    if answer is None:
        return None
    return Subject(
        chooser,
        given.name,
        Question(),
        answer,
        None,
        lambda: [answer.table],
        len(answer.table),
        given.descriptions,
        given.terms,
        [*given.cautions, *doubts],
    )


def _by_open_run(given: ResultsDraft, chooser: Chooser) -> tuple[ResultsDraft, list[str]]:
    """With the open run's targets if they are asked for, and any doubt about those."""
    run = state.current_run()
    if not (run and run.status == "finished"):
        return given, []
    row = st.container(horizontal=True, vertical_alignment="bottom")
    if not row.toggle(f"Use the targets of {inert(run.name)}", **chooser.bound("by-run", False)):
        return given, []
    view = current_view("Regulators")
    own = view.rankings.own
    with errors_shown():
        use = chooser.chosen("use")
        if uses := own.activities.uses:
            with row:
                use = choose_use(uses, use, partial(chooser.choose, "use"))
        with st.spinner("Scoring the regulators..."):
            targets = own.activities.targets(use if uses else None)
            scored = partial(given.by_targets_of, own.result, targets)
            return chooser.kept("by-run", (given, own, use), scored), doubts_on(use, view)
    return ResultsDraft(given.draft, given.results), []


def _given() -> ResultsDraft | None:
    """Those that the address names."""
    token, kept = state.recall(RESULTS), st.session_state.get(_GIVEN, (None, None))
    if kept[0] != token and token:
        draft = session.drafts().open(token)
        kept = token, draft and session.attempt(RESULTS, dict, lambda _: load_results(draft))
        st.session_state[_GIVEN] = kept
    return cast(ResultsDraft | None, kept[1])


def _revise(choices: session.Choices) -> ResultsDraft:
    """Each change has a draft of its own, so no other tab's is touched."""
    before = _given()
    inputs = before.draft.inputs if before else Inputs(())
    new = load_results(InputsDraft(inputs.choosing(**choices)), choices)
    session.drafts().save(token := new_token(), new.draft)
    st.session_state[_GIVEN] = token, new
    state.remember(RESULTS, token)
    session.next_version()
    return new


def _choose_results() -> None:
    key = f"results-{session.version()}"

    def use(upload: Upload) -> None:
        session.request(RESULTS, lambda: {"source": (session.drafts().keep(upload),)})

    def use_file() -> None:
        if file := st.session_state[f"{key}-file"]:
            use(Upload(file.name, file.getvalue()))

    left, right = st.columns(2, gap="medium")
    with left:
        st.file_uploader("A table of results", key=f"{key}-file", on_change=use_file)
        st.caption("From DESeq2, edgeR, limma or Seurat. Give all genes, not only those that pass.")
    with right, st.form(f"{key}-form", border=False):
        st.text_area("Or paste genes", key=key, placeholder="Names or ids, one a line or by commas")
        st.form_submit_button(
            "Use these genes", on_click=lambda: use(Upload(PASTED, st.session_state[key].encode()))
        )
    session.show_problem(RESULTS)


def _show_given(given: ResultsDraft) -> None:
    inputs, genes = given.draft.inputs, given.table.genes
    st.caption(inert(f"{count_of(len(genes), 'gene')}: {some_of(genes, 3)}. {given.notes}"))
    with st.container(gap="xsmall"):
        if given.pack:
            _in_use(f"{given.pack.title} pack", _PLACE)
            organism_offer.fold_credits(given.pack.about.sources)
        elif not given.run:
            organism_offer.offer_pack(given.table)
        questions.ask_or_explain(_PLACE)
        organism_offer.show_failures()
    if given.obstacle:
        st.warning(inert(given.obstacle), icon=":material/warning:")
    files = {} if given.run else {"known": "Your own known edges"}
    if given.is_selection or inputs.targets:
        usual = "the run's" if given.run else "all known targets"
        files["targets"] = f"The genes that were measured (by default, {usual})"
    for column, (name, title) in zip(st.columns(2, gap="medium"), files.items(), strict=False):
        with column:
            if file := getattr(inputs, name):
                _in_use(f"{title.partition(' (')[0]}: {_name(file)}", name)
            else:
                lists.uploader(name, title)
            questions.ask_or_explain(name)
    st.markdown("**Start again with other genes**")
    _choose_results()


def _in_use(title: str, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f":green[:material/check_circle:] **{inert(title)}**", width="stretch")
        st.button("Remove", key=f"remove-{name}", on_click=session.choose, args=[name, None])


def _name(given: object) -> str:
    return given.name if isinstance(given, Path) else f"the {given}"
