import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.engine import memory
from grnapp.network.cutoff import Cutoff
from grnapp.read.edges.known import read_known_edges
from grnapp.resources.simulator import simulate
from grnapp.runs import Store, job_queue, recipe_for
from grnapp.runs.known import save_known_edges, use_known_edges
from grnapp.ui.trust import tasks

SIMULATION = simulate(60, 60, regulators=12, seed=4)
RECIPE = recipe_for("consensus", {"rounds": 20})


@pytest.fixture
def finished(open_app):
    def make(table=SIMULATION.expression, recipe=RECIPE, **options):
        run = Store().create(grnapp.load(table, genes_in="columns", **options), recipe)
        job_queue().submit(run).wait()
        return run

    return make


def settled(app):
    for job in job_queue().active():
        job.wait()
    return app.run()


def test_noise_is_called_out_on_the_network_page_unasked(open_app, finished, words):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 50))).add_prefix("gene")
    app = settled(open_app("network", run=finished(noise).id))
    assert "Do not rely on these edges: too many could be chance" in words(app)
    assert "Nothing beats chance" in words(app.switch_page("pages/trust.py").run())


@pytest.mark.parametrize("limit", ["_CHEAP_SECONDS", "_CHEAP_BYTES"])
def test_a_costly_chance_level_waits_to_be_asked(open_app, finished, press, monkeypatch, limit):
    monkeypatch.setattr(tasks, limit, 0)
    run = finished()
    app = settled(open_app("trust", run=run.id))
    assert grnapp.Analysis.of_run(run).findings.chance is None
    settled(press(app, "Estimate chance edges"))
    count = grnapp.Analysis.of_run(run).findings.chance.count_at(run.ranking())
    press(app, f"Cut at 5% chance: {count:,} edges")
    assert len(app.session_state["explorer"].network) == count > 20


def test_a_chance_level_that_cannot_fit_is_skipped_and_says_so(
    open_app, finished, words, monkeypatch
):
    run = finished()
    monkeypatch.setattr(memory, "memory_available", lambda: 1000)
    app = settled(open_app("network", run=run.id))
    assert "The chance check was skipped: too little memory is free." in words(app)
    assert job_queue().find(run.id, tasks.CHANCE) is None
    assert "GB of memory" in words(app.switch_page("pages/trust.py").run())
    assert "Estimate chance edges" not in [button.label for button in app.button]


def test_a_cut_off_keeps_its_reason_until_it_is_moved(open_app, finished):
    run = finished()
    save_known_edges(run, read_known_edges(SIMULATION.edges))
    settled(open_app("trust", run=run.id)).button(key="cut-precise").click().run()
    view = open_app("export", run=run.id).session_state["explorer"]
    assert "a precision of at least 50%" in view.network.reason
    view.cut(Cutoff("edges", 10))
    assert "set by the user" in view.network.reason


def test_checks_filter_learn_and_add_draws(open_app, finished, press, words):
    run = finished()
    save_known_edges(run, read_known_edges(SIMULATION.edges))
    app = open_app("trust", run=run.id)
    for label in "Measure stability", "Check the ensemble":
        settled(press(app, label))

    view = app.session_state["explorer"]
    everything = view.network.edge_table()
    app.segmented_control(key="stable").set_value(0.7).run()
    assert 0 < len(view.network) == (everything["stability"] >= 0.7).sum() < len(everything)

    app.radio(key="learn").set_value(True).run()
    assert view.result.ranking.method == "learned"
    assert "from counting each regulator's known targets" in words(app)
    press(app.switch_page("pages/trust.py").run(), "Show that ranking")
    settled(press(app, "Add draws"))
    larger, _ = Store().list()
    assert larger.finished
    assert larger.recipe.settings["ennet.rounds"] == 80


def test_two_conditions_are_compared_or_ask_for_a_sheet(open_app, finished, press, words):
    recipe = recipe_for("pearson")
    assert "has no sample sheet" in words(open_app("rewiring", run=finished(recipe=recipe).id))
    sheet = pd.DataFrame({"diet": ["![x](y)", "lean"] * 30}, SIMULATION.expression.index)
    app = open_app("rewiring", run=finished(recipe=recipe, sample_sheet=sheet).id)
    settled(press(app, "Compare the two networks"))
    assert "No predictor changed more than chance" in words(app)
    assert "![x](y) with lean" in words(app)
    assert "![x]" not in app.subheader[0].value
    assert len(app.dataframe[0].value)


def test_too_few_units_are_explained_with_no_figure_and_no_error(open_app, finished, words):
    sheet = pd.DataFrame(
        {"condition": np.arange(12) // 3, "arm": np.arange(12) // 6},
        SIMULATION.expression.index[:12],
    )
    run = finished(SIMULATION.expression[:12], sample_sheet=sheet)
    app = settled(open_app("trust", run=run.id))
    assert "cannot be estimated: the 12 samples make 4 independent units" in words(app)
    assert "Stability needs at least 6 independent units" in words(app)
    assert not app.error
    assert not job_queue().find(run.id, tasks.CHANCE)
    assert "cannot be judged from 2 independent units" in words(open_app("rewiring", run=run.id))


@pytest.fixture
def filtered(open_app, finished):
    run = finished()
    grnapp.Analysis.of_run(run).stability()
    app = settled(open_app("network", run=run.id))
    app.segmented_control(key="stable").set_value(0.9).run()
    view = app.session_state["explorer"]
    assert 0 < len(view.network) < len(view.network.unfiltered)
    return app, view


def test_the_filtered_network_is_the_same_under_each_kind_of_cut_off(filtered):
    app, view = filtered
    before = view.network.edge_table()
    for kind in "score", "density", "per-target", "edges":
        app.selectbox(key="cut-by").set_value(kind).run()
        assert kind == "per-target" or view.network.edge_table().equals(before)


def test_a_gene_that_the_filter_hides_can_be_brought_in(filtered, press, words):
    app, view = filtered
    hidden = np.setdiff1d(view.network.unfiltered.graph.nodes, view.network.graph.nodes)[0]
    app.text_input(key="found").set_value(view.result.genes[hidden]).run()
    assert "none is stable enough" in words(app)
    press(app, "Keep 60 edges, stable or not")
    assert hidden in view.network.graph.nodes


@pytest.mark.parametrize("is_learnable", [False, True])
def test_a_cut_by_chance_keeps_its_reason_when_known_edges_are_added(
    open_app, finished, download, is_learnable
):
    run = finished()
    app = settled(open_app("trust", run=run.id))
    next(each for each in app.button if each.label.startswith("Cut at 5% chance")).click().run()
    uploader = app.switch_page("pages/evaluation.py").run().file_uploader[0]
    known = SIMULATION.edges if is_learnable else SIMULATION.edges[:15]
    uploader.upload("known.csv", known.to_csv(index=False).encode()).run()
    assert app.radio(key="learn").disabled != is_learnable
    assert ("Learned" in " ".join(app.selectbox(key="explored").options)) == is_learnable
    report = download(app.switch_page("pages/export.py").run(), "download-report").decode()
    assert "<h2>Known edges</h2>" in report
    assert "chance edges within 5%" in report.partition("<h2>Methods</h2>")[2]


def test_missing_values_are_no_group(open_app, finished):
    sheet = pd.DataFrame(
        {"sample": SIMULATION.expression.index, "diet": ["none", "NA", "fat"] * 20}
    )
    app = open_app("rewiring", run=finished(recipe=recipe_for("pearson"), sample_sheet=sheet).id)
    assert app.selectbox(key="Compare").options == ["fat (20 samples)", "none (20 samples)"]


def test_direction_is_judged_on_expression_alone(open_app, finished, words):
    run = finished(SIMULATION.expression)
    use_known_edges(run, read_known_edges(SIMULATION.edges), learn=True)
    app = open_app("direction", run=run.id)
    assert app.selectbox(key="explored").value == "learned"
    assert "**Consensus** points the right way" in words(app)
