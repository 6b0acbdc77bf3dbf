import pytest

import grnapp
from grnapp.read.edges.known import read_known_edges
from grnapp.resources.simulator import simulate
from grnapp.runs import Store, job_queue, recipe_for
from grnapp.runs.known import save_known_edges
from grnapp.runs.study import load_study

SIMULATION = simulate(20, 40)


@pytest.fixture
def finished(open_app):
    def run(method, settings=None):
        made = Store().create(grnapp.load(SIMULATION.expression), recipe_for(method, settings))
        job_queue().submit(made).wait()
        return made

    return run


@pytest.mark.parametrize("method", ["consensus", "plsnet", "pearson"])
def test_the_suggested_study_runs_and_is_drawn(open_app, press, finished, method):
    run = finished(method)
    save_known_edges(run, read_known_edges(SIMULATION.edges))
    app = press(open_app("study", run=run.id), "Start 9 runs")
    job_queue().find(run.id, "Parameter study").wait()
    assert len(app.run().get("plotly_chart")) == 3
    assert load_study(run)["aupr"].nunique() > 2


def test_a_bad_value_is_explained(open_app, words, finished):
    app = open_app("study", run=finished("plsnet").id)
    assert "draws=many cannot be used" in words(app.text_input[0].set_value("5, many").run())


def test_symbolic_regression_shows_a_genes_formulas(open_app, words, finished):
    app = open_app("genes", run=finished("symbolic", {"population": 100}).id)
    assert "Best formulas for" in words(app)
    assert app.dataframe[-1].value["Size"].iloc[0] == 1
