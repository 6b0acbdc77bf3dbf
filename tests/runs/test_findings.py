import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.read.edges.known import read_known_edges
from grnapp.resources.simulator import simulate
from grnapp.runs import Store, job_queue, recipe_for
from grnapp.runs.known import save_known_edges

SIMULATION = simulate(40, 30, regulators=10, treated=15, seed=2)


@pytest.fixture
def run(tmp_path):
    sheet = pd.DataFrame({"group": list("a" * 15 + "b" * 15)}, SIMULATION.expression.index)
    data = grnapp.load(SIMULATION.expression, sample_sheet=sheet)
    run = Store(tmp_path).create(data, recipe_for("plsnet", {"draws": 8}), seed=3)
    save_known_edges(run, read_known_edges(SIMULATION.edges))
    with pytest.raises(grnapp.InputError, match="no result yet"):
        grnapp.Analysis.of_run(run)
    job_queue().submit(run).wait()
    return run


def test_findings_travel_with_a_run_and_match_python(run, tmp_path):
    unsaved = grnapp.check(
        run.data, known=SIMULATION.edges, method="plsnet", settings={"draws": 8}, seed=3
    )
    for checks in grnapp.Analysis.of_run(run), unsaved:
        checks.chance(1), checks.stability(2), checks.draws(), checks.tune()
        checks.compare("group")
    assert {"chance", "stability", "draws", "learning", "conditions"} < set(run.attachments)

    store = Store(tmp_path)
    store.pack(run.id, tmp_path / "run.zip")
    reopened = grnapp.Analysis.of_run(store.unpack(tmp_path / "run.zip"))
    table = reopened.to_pandas(50)
    assert list(table)[-4:] == ["chance", "stability", "rank_tuned", "condition"]
    pd.testing.assert_frame_equal(table, unsaved.to_pandas(50))
    assert reopened.summary(50) == unsaved.summary(50)


def test_learning_is_dropped_when_the_known_edges_change(run):
    grnapp.Analysis.of_run(run).tune()
    assert grnapp.Analysis.of_run(run).findings.learning
    save_known_edges(run, read_known_edges(SIMULATION.edges[1:]))
    assert grnapp.Analysis.of_run(run).findings.learning is None


def test_the_saved_form_is_fixed_and_damage_counts_as_unchecked(run):
    curve = {"counts": np.array([30, 1600]), "shares": np.array([0.04, 1.0])}
    run.attachments.save("chance", {"shuffles": 1}, curve)
    outside = {"regulators": np.array([99]), "targets": np.array([0])}
    run.attachments.save("stability", {"samples": 15}, outside)
    findings = grnapp.Analysis.of_run(run).findings
    assert findings.chance.count_at(run.ranking()) == 30
    assert findings.stability is None


def test_a_share_that_ignored_the_design_is_kept_with_a_caution(run):
    curve = {"counts": np.array([30, 1600]), "shares": np.array([0.04, 1.0])}
    run.attachments.save("chance", {"shuffles": 1}, curve)
    analysis = grnapp.Analysis.of_run(run)
    assert "as if all samples were independent" in analysis.cut("chance").cautions[0]
    analysis.chance(1)
    reopened = grnapp.Analysis.of_run(run)
    assert reopened.findings.chance.allows_for == ("group",)
    assert "as if" not in " ".join(reopened.doubts)
