"""How the result depends on the method's parameters."""

from functools import partial

import pandas as pd
import streamlit as st

from grnapp.methods.describing import describe_recipe
from grnapp.plots.study import study_figure
from grnapp.runs import Run
from grnapp.runs.study import load_study, run_study
from grnapp.trust.studies import MEASURES, listed_values, plan_study, suggested_values, summarise
from grnapp.ui import state
from grnapp.ui.explorer.figures import show_figure
from grnapp.ui.text import errors_shown, inert
from grnapp.ui.trust import tasks

TASK = "Parameter study"
READING = {
    "aupr": "higher means more known edges near the top. A flat line means that the setting hardly "
    "matters. Bars span the seeds.",
    "auroc": "higher is better, and 0.5 is chance. Bars span the seeds.",
    "agreement": "the share of the best edges that other seeds find too. At 1, the seed does not "
    "matter; that does not make the edges right.",
}


def set_up(run: Run) -> None:
    fields = describe_recipe(run.recipe.build())
    keys = [*(key for key in fields if key not in ("members", "rule")), *fields.keys() & {"rule"}]
    vary = {}
    for place, label in enumerate(["Parameter", "Second parameter"]):
        left, right = st.columns(2)
        key = left.selectbox(
            label,
            keys,
            index=None if place else 0,
            placeholder="None",
            format_func=lambda key: f"{fields[key]['title']} ({key})",
            key=f"study-{run.id}-{place}",
            persist_state="session",
        )
        if key:
            text = right.text_input(
                "Values, separated by commas",
                ", ".join(suggested_values(fields[key])),
                help=inert(fields[key]["description"]),
                key=f"study-{run.id}-{place}-{key}",
                persist_state="session",
            )
            vary[key] = listed_values(text)
    seeds = st.number_input("Seeds for each setting", 2, 20, 3, width=200)
    with errors_shown():
        runs = seeds * len(plan_study(run.recipe.name, vary, run.recipe.settings, seeds))
        work = partial(run_study, run, vary, seeds)
        label = f"Start {runs} runs"
        tasks.offer(run, TASK, label, lambda _, monitor: work(monitor), runs=runs, kind="primary")


def show(table: pd.DataFrame) -> None:
    measures = [measure for measure in MEASURES if measure in table]
    for column, measure in zip(st.columns(max(2, len(measures))), measures, strict=False):
        with column:
            show_figure(study_figure(table, measure), READING[measure], name=f"study-{measure}")
    if "aupr" not in measures:
        st.caption("Add known edges on the Evaluation page, and a new study measures accuracy too.")
    with st.expander("The means as a table"):
        st.dataframe(summarise(table).round(3).rename(columns=MEASURES), hide_index=True)


st.title("Parameter study", anchor=False)
run = state.require_run()
st.markdown(
    f"Run **{inert(run.recipe.title)}** again on the same data with other settings, to see which "
    "of them matter. Your network stays as it is."
)
with st.container(border=True, width=960):
    set_up(run)
if (table := load_study(run)) is not None:
    show(table)
