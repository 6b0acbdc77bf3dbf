import pytest

import grnapp
from grnapp.read.edges.known import read_known_edges
from grnapp.resources.simulator import simulate
from grnapp.runs import Store, job_queue, recipe_for
from grnapp.runs.known import save_known_edges
from grnapp.runs.study import load_study, start_study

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
    assert load_study(run).table["aupr"].nunique() > 2


def test_a_study_has_what_was_typed_with_the_click_and_lapses(open_app, finished, download, words):
    run = finished("plsnet")
    save_known_edges(run, read_known_edges(SIMULATION.edges))
    app = open_app("study", run=run.id)
    app.text_input[0].set_value("5, 6")
    app.number_input[0].set_value(2)
    app.button(key="Parameter study").click().run()
    job_queue().find(run.id, "Parameter study").wait()
    expected = grnapp.study(run.data, "plsnet", {"draws": [5, 6]}, seeds=2, known=SIMULATION.edges)
    assert download(app.run(), "Every run as CSV").decode() == expected.to_csv(index=False)
    save_known_edges(run, read_known_edges(SIMULATION.edges[:5]))
    assert "known edges have changed" in words(app.run())
    assert b"aupr" not in download(app, "Every run as CSV")


def test_the_form_outlasts_a_reload_and_belongs_to_its_run(open_app, finished):
    def shown(app):
        return [each.value for each in (*app.selectbox, *app.text_input, *app.number_input)]

    run = finished("plsnet")
    app = open_app("study", run=run.id)
    usual = shown(app)
    app.selectbox[0].select("components").run()
    app.selectbox[1].select("draws").run()
    app.text_input[1].set_value("5, 6")
    app.number_input[0].set_value(4).run()
    expected = ["components", "draws", app.text_input[0].value, "5, 6", 4]
    assert shown(open_app("study", run=run.id)) == expected
    assert shown(open_app("study", run=finished("plsnet", {"components": 2}).id)) == usual


def test_a_parameter_cannot_be_varied_twice(open_app, words, finished):
    app = open_app("study", run=finished("plsnet").id)
    assert "varied twice" in words(app.selectbox[1].select("draws").run())


def test_a_study_that_was_cut_short_is_offered_again(open_app, press, words, finished):
    run = finished("plsnet")
    start_study(run, {"draws": ["1000000"]}, 2)
    job_queue().stop(timeout=60)
    app = open_app("study", run=run.id)
    assert "draws = 1000000** stopped" in words(app)
    assert "stopped" not in words(press(app, "Discard it"))


def test_a_bad_value_is_explained(open_app, words, finished):
    app = open_app("study", run=finished("plsnet").id)
    assert "draws=many cannot be used" in words(app.text_input[0].set_value("5, many").run())


def test_symbolic_regression_shows_a_genes_formulas(open_app, words, finished):
    app = open_app("genes", run=finished("symbolic", {"population": 100}).id)
    assert "Best formulas for" in words(app)
    assert app.dataframe[-1].value["Size"].iloc[0] == 1
