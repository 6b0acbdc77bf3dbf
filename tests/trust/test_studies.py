import pytest

import grnapp
from grnapp.resources.simulator import simulate
from grnapp.trust.studies import plan_study, summarise

SIMULATION = simulate(40, 60)
DATA = grnapp.load(SIMULATION.expression)


def test_each_row_is_the_run_that_it_names():
    vary = {"draws": [4, 200], "components": [1, 3]}
    table = grnapp.study(DATA, "plsnet", vary, seeds=2, known=SIMULATION.edges)
    runs = [
        grnapp.infer(DATA, method="plsnet", settings={"draws": 4, "components": 3}, seed=seed)
        for seed in range(2)
    ]
    row = table.set_index(["draws", "components", "seed"]).loc["4", "3", 1]
    assert row["aupr"] == grnapp.evaluate(runs[1], SIMULATION.edges).aupr
    shared = set(runs[0].to_networkx(40).edges) & set(runs[1].to_networkx(40).edges)
    assert row["agreement"] == len(shared) / 40

    means = summarise(table).set_index(["draws", "components"])["agreement"]
    assert means["200"].min() > means["4"].max()


def test_a_varied_parameter_replaces_the_members_own_setting():
    plan = plan_study("nimefi", {"draws": [7]}, {"e-svr.draws": 100}, seeds=2)
    assert plan["7",].settings()["e-svr.draws"] == 7


@pytest.mark.parametrize(
    ("vary", "seeds"), [({}, 3), ({"draws": []}, 3), ({"draws": [5]}, 1), ({"draws": [5, 0]}, 3)]
)
def test_a_bad_plan_is_refused_before_any_run(vary, seeds):
    with pytest.raises(grnapp.InputError):
        plan_study("plsnet", vary, {}, seeds)


def test_a_study_takes_a_file_as_load_does(tmp_path):
    SIMULATION.expression.to_csv(path := tmp_path / "table.csv")
    tables = [grnapp.study(data, "plsnet", {"draws": [4]}) for data in (path, grnapp.load(path))]
    assert tables[0].equals(tables[1])
