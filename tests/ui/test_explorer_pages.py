"""The explorer in its odd states. tests/browser drives it in the usual ones."""

import json

import numpy as np
import pandas as pd
import pytest

from grnapp.data.prepared import PreparedData
from grnapp.ranking.grades import Grades
from grnapp.ranking.learned import LearnedRanking
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.read.edges.known import read_known_edges
from grnapp.runs import Run, Store, job_queue, recipe_for
from grnapp.runs.known import save_known_edges

GENES = tuple("abcdef")
PAGES = {
    "network": {"edge-table": [True], "node-table": [True], "curves": [True]},
    "genes": {"genes-tab": ["Predictors", "Modules", "Enrichment"]},
    "degrees": {"degree-axes": ["Linear"]},
    "compare": {"compare-tab": ["Agreement", "Combine", "Import"]},
    "direction": {"direction-tab": ["Each edge"]},
    "evaluation": {},
}
ONE_EDGE, ALL_TIED = np.eye(6, k=5), 1 - np.eye(6)
DISTINCT = ALL_TIED * np.arange(1, 37).reshape(6, 6)


@pytest.fixture
def run_with(open_app, monkeypatch):
    """A finished run whose result has the given scores."""

    def make(scores, known=(("a", "f"), ("b", "c"))):
        values = np.random.default_rng(0).normal(size=(20, 6)).astype(np.float32)
        data = PreparedData(values, GENES, tuple(map(str, range(20))), GENES, GENES)
        run = Store().create(data, recipe_for("pearson"))
        job_queue().submit(run).wait()
        save_known_edges(run, read_known_edges(pd.DataFrame(known, columns=["tf", "target"])))
        member = Ranking(np.float32(DISTINCT), GENES, GENES)
        ranking = Ranking(np.float32(scores), GENES, GENES, members={"pearson": member})
        monkeypatch.setattr(Run, "ranking", lambda run: ranking)
        return run

    return make


def tour(app, words):
    """What each page says, over all its tabs."""
    said = {}
    for page, switches in PAGES.items():
        said[page] = words(app.switch_page(f"pages/{page}.py").run())
        for key, values in switches.items():
            for value in values:
                if "explorer" in app.session_state:
                    app.session_state["explorer"].choose(key, value)
                if key == "curves":
                    app.session_state[key] = value
                said[page] += words(app.run())
    return said


def widget(widgets, label):
    return next(each for each in widgets if each.label == label)


def test_with_no_result_every_page_points_to_the_data(open_app, words):
    assert all("No network yet" in text for text in tour(open_app(), words).values())


def test_a_result_without_edges(open_app, run_with, words):
    said = tour(open_app(run=run_with(0 * ONE_EDGE).id), words)
    assert all("no evidence for any edge" in text for text in said.values())


def test_one_edge(open_app, run_with, words):
    app = open_app(run=run_with(ONE_EDGE).id)
    said = tour(app, words)
    assert "All 1 edge," in said["network"]
    assert "a and its 1 target" in said["genes"]
    assert "**1** of the 1 edges" in said["evaluation"]
    for kind in "score", "density", "per-target", "per-regulator":
        widget(app.selectbox, "Cut by").set_value(kind).run()
        assert len(app.session_state["explorer"].network) == 1


def test_only_new_edges_outlast_a_reload_and_the_known_edges(open_app, run_with, words):
    run = run_with(DISTINCT, [("f", "e"), ("a", "b")])
    widget(open_app("network", run=run.id).toggle, "Only new edges").set_value(True).run()
    app = open_app("export", run=run.id)
    assert "--only-new" in app.code[0].value
    said = tour(app, words)
    assert "All 5 edges" in said["network"]
    assert "cannot judge only new ones" in said["evaluation"]
    assert "can be judged" not in said["evaluation"]
    save_known_edges(run, None)
    assert "All 6 edges" in tour(app, words)["network"]


def test_a_gene_lists_its_known_edges_below_the_cutoff(open_app, run_with):
    app = open_app("genes", run=run_with(DISTINCT, [("f", "e"), ("a", "f")]).id)
    table = app.segmented_control(key="side-f").set_value("Its known edges").run().dataframe[0]
    assert table.value[["regulator", "kept", "status"]].to_numpy().tolist() == [
        ["f", True, "known, supported here"],
        ["a", False, "known, supported here"],
    ]


def test_a_learned_ranking_is_cut_by_probability(open_app, run_with, words, monkeypatch):
    run, prior = run_with(DISTINCT), Edges(np.array([5]), np.array([4]))
    scores = np.float32(DISTINCT / 40)
    ranking = LearnedRanking(
        scores, GENES, GENES, prior=prior, prior_signs=np.array([-1]), grades=Grades(*[0.5] * 9)
    )
    monkeypatch.setattr(Run, "ranking", lambda run: ranking)
    app = open_app("network", run=run.id)
    assert "Score" not in widget(app.selectbox, "Cut by").options
    widget(app.selectbox, "Cut by").set_value("probability").run()
    widget(app.number_input, "Exactly").set_value(0.8).run()
    assert "probability 0.875, known repression" in words(open_app("genes", run=run.id))
    assert "All 4 edges" in tour(app, words)["network"]


def test_all_tied_scores(open_app, run_with, words):
    said = tour(open_app(run=run_with(ALL_TIED).id), words)
    assert all("among 30 edges with tied scores. It keeps 6" in text for text in said.values())


def test_a_cutoff_that_keeps_nothing(open_app, run_with, words):
    app = open_app("network", run=run_with(DISTINCT).id)
    said = tour(widget(app.number_input, "Exactly").set_value(0).run(), words)
    assert "no edge to draw" in said["network"]
    assert "keeps no edge" in said["genes"]


def test_known_edges_of_other_genes(open_app, run_with, words):
    said = tour(open_app(run=run_with(DISTINCT, [("x", "y"), ("y", "z")]).id), words)
    assert "No known edge joins" in said["evaluation"]


def test_the_size_is_kept_across_kinds_rankings_and_tabs(open_app, run_with):
    run = run_with(DISTINCT / 100)
    app = open_app("degrees", run=run.id)
    widget(app.number_input, "Exactly").set_value(11).run()
    for label, value in ("Cut by", "density"), ("Cut by", "score"), ("Ranking", "member:pearson"):
        widget(app.selectbox, label).set_value(value).run()
        assert len(app.session_state["explorer"].network) == 11
    view = open_app("genes", run=run.id).session_state["explorer"]
    assert (view.key, view.rule.kind, len(view.network)) == ("member:pearson", "score", 11)


def test_an_absent_gene_can_be_brought_in(open_app, run_with, words, press):
    app = open_app("genes", run=run_with(np.diag([5, 4, 3, 2, 1], k=1)).id)
    widget(app.number_input, "Exactly").set_value(1).run()
    assert "e has no edge at this cut-off" in words(app.text_input("gene").input("E").run())
    assert "0 targets and 1 predictor" in words(press(app, "Keep 4 edges"))


def test_only_runs_on_the_same_data_are_offered(open_app):
    def finished(seed, method):
        values = np.random.default_rng(seed).normal(size=(20, 6)).astype(np.float32)
        data = PreparedData(values, GENES, tuple(map(str, range(20))), GENES, GENES)
        run = Store().create(data, recipe_for(method), name=f"{method} {seed}")
        job_queue().submit(run).wait()
        return run

    own, kin, _ = finished(0, "pearson"), finished(0, "spearman"), finished(1, "spearman")
    app = open_app("degrees", run=own.id)
    assert widget(app.selectbox, "Ranking").options[1:] == ["spearman 0"]
    widget(app.selectbox, "Ranking").set_value(f"run:{kin.id}").run()
    Store().delete(kin.id)
    assert app.run().session_state["explorer"].key == "result"


def test_a_reload_shows_the_same_choices_and_places(open_app, run_with):
    run = run_with(DISTINCT)
    app = open_app("network", run=run.id)
    widget(app.number_input, "Exactly").set_value(25).run()
    app.text_input(key="found").set_value("b").run()
    app.switch_page("pages/degrees.py").run().multiselect(key="compared").set_value([]).run()
    before = app.session_state["explorer"]

    again = open_app("network", run=run.id)
    after = again.session_state["explorer"]
    assert again.text_input(key="found").value == "b"
    assert list(after.comparison().values()) == ["result"]
    assert after.layout_of(after.network).is_like(before.layout_of(before.network))
    assert not after.layout_of(after.network).is_like(after.network.layout())


def test_another_tabs_choices_arrive_with_the_next_page_and_its_files_at_once(
    open_app, run_with, words, download
):
    run = run_with(DISTINCT)
    first, second = open_app("export", run=run.id), open_app("evaluation", run=run.id)
    widget(second.number_input, "Exactly").set_value(9).run()
    assert download(first, "download-csv").count(b"\n") == 1 + 6
    assert widget(first.switch_page("pages/evaluation.py").run().number_input, "Exactly").value == 9
    second.file_uploader[0].upload("three.csv", b"tf,target\na,b\nb,c\nc,d\n").run()
    assert "three.csv: 3 edges" in words(first.run())


def test_an_import_is_shown_beside_all_known_edges_and_with_its_notes(open_app, run_with, words):
    app = open_app("compare", run=run_with(DISTINCT, [*map(tuple, ["af", "ae", "fe", "bc"])]).id)
    app.session_state["explorer"].choose("compare-tab", "Import")
    app.run().file_uploader[0].upload("short.csv", b"tf,target\na,f\nf,e\ne,a\n").run()
    assert any(
        "(4 edges)" in each.label for each in app.switch_page("pages/degrees.py").run().button
    )
    widget(app.selectbox, "Ranking").set_value("result").run()
    assert "there are no scores" in words(app.switch_page("pages/evaluation.py").run())


def test_an_import_is_renamed_everywhere_and_its_name_goes_with_it(open_app, run_with):
    run = run_with(DISTINCT)
    app = open_app("compare", run=run.id)
    app.session_state["explorer"].choose("compare-tab", "Import")
    app.run().file_uploader[0].upload("v2_final.csv", b"tf,target\na,f\nf,e\n").run()
    widget(app.text_input, "Name in figures").set_value("GRNBoost2").run()
    other_tab = open_app("degrees", run=run.id)
    assert "GRNBoost2" in other_tab.get("plotly_chart")[0].proto.spec
    assert "v2_final" not in other_tab.get("plotly_chart")[0].proto.spec
    widget(app.button, "Remove").click().run()
    app.file_uploader[0].upload("v2_final.csv", b"tf,target\na,f\n").run()
    assert widget(app.text_input, "Name in figures").value == "v2_final.csv"


def test_members_ranks_are_hidden_until_asked_for(open_app, run_with):
    def is_hidden():
        return json.loads(app.dataframe[0].proto.columns)["rank_pearson"].get("hidden", False)

    app = open_app("genes", run=run_with(DISTINCT).id)
    assert is_hidden()
    widget(app.toggle, "Show each method's rank").set_value(True).run()
    assert not is_hidden()


@pytest.mark.parametrize("page", ["rewiring", "study"])
def test_the_verdict_stands_on_pages_without_a_cut_off(page, open_app, run_with, words):
    app = open_app(page, run=run_with(DISTINCT).id)
    assert app.session_state["explorer"].analysis.verdict.headline in words(app)


def test_a_default_run_is_compared_with_plain_correlation_at_once(open_app):
    values = np.random.default_rng(0).normal(size=(40, 6)).astype(np.float32)
    data = PreparedData(values, GENES, tuple(map(str, range(40))), GENES, GENES)
    run = Store().create(data, recipe_for("adaptive"))
    job_queue().submit(run).wait()
    app = open_app(run=run.id).switch_page("pages/compare.py").run()
    assert app.selectbox(key="against-result").options == ["Plain correlation"]
    assert not app.info
    baseline = app.session_state["explorer"].rankings["correlation"].ranking
    np.testing.assert_allclose(baseline.scores, abs(np.corrcoef(values.T)) * ALL_TIED, atol=1e-5)
