import numpy as np
import pytest

import grnapp
from grnapp.resources.examples import EXAMPLES
from grnapp.trust.groups import groups_in, splits_of

GROUPS = ["control"] * 60 + ["treated"] * 40


@pytest.mark.parametrize("shift", [0, 3])
def test_groups_with_one_network_show_no_more_than_chance(prepared, regulons, shift):
    values = regulons(100)
    values[60:] += shift * np.random.default_rng(1).choice([-1, 1], 66)
    found = grnapp.check(prepared(values, 6, GROUPS), method="clr").compare("group", top=60)
    assert found.samples == 40
    assert found.p_value > 0.05
    assert not found.changed_regulators
    assert set(found.statuses) <= {"shared", "undecided"}


def test_a_planted_rewiring_is_found(prepared, regulons):
    counts = []
    for seed in range(6):
        values = regulons(100, seed=seed)
        values[60:, 6:16] += values[60:, [1]] - values[60:, [0]]  # From g000 to g001.
        checks = grnapp.check(prepared(values, 6, GROUPS))
        found = checks.compare("group", top=60)
        assert found.p_value == 0.05
        assert set(found.changed_regulators) == {"g000", "g001"}
        edges = found.edge_table()
        for group, regulator in ("control", "g000"), ("treated", "g001"):
            named = edges[edges["status"] == f"only {group}"]
            is_true = (named["regulator"] == regulator) & named["target"].between("g006", "g015")
            counts.append([is_true.sum(), (~is_true).sum()])
    true, false = np.sum(counts, axis=0)
    assert true > 5 * len(counts)
    assert false <= 0.05 * (true + false)
    assert found.regulator_table()["targets_control"].sum() == 60
    assert {"only control", "shared", "neither"} <= set(checks.to_pandas(200)["condition"])


def test_the_others_do_not_seem_changed_when_one_regulator_loses_its_targets(prepared):
    named = []
    for seed in range(4):
        random = np.random.default_rng(seed)
        values = random.normal(size=(100, 110))
        values[:, 10:] = np.tile(values[:, :10], 10) + 0.6 * values[:, 10:]
        values[60:, 0] = random.normal(size=40)
        named += grnapp.check(prepared(values, 10, GROUPS)).compare("group").changed_regulators
    assert named == ["g000"] * 4


def test_a_large_hub_that_is_cut_loose_is_named_among_many_regulators(prepared):
    random = np.random.default_rng(0)
    values = random.normal(size=(60, 800))
    values[:, 160:] = np.tile(values[:, :4], 160) + 0.7 * values[:, 160:]
    values[30:, 0] = random.normal(size=30)
    found = grnapp.check(prepared(values, 150, ["a"] * 30 + ["b"] * 30)).compare("group")
    assert found.changed_regulators == ["g000"]


@pytest.mark.parametrize(
    ("column", "groups", "message"),
    [
        ("batch", None, "no column 'batch'"),
        ("group", None, r"Name two different groups.*a \(8\), b \(8\), c \(4\)"),
        ("group", ("a", "a"), "Name two different"),
        ("group", ("a", "c"), "at least 6 samples"),
    ],
)
def test_groups_that_cannot_be_compared_are_refused(prepared, regulons, column, groups, message):
    data = prepared(regulons(20), 6, list("a" * 8 + "b" * 8 + "c" * 4))
    assert groups_in(data) == {"group": {"a": 8, "b": 8}}
    with pytest.raises(grnapp.InputError, match=message):
        grnapp.check(data, method="pearson").compare(column, groups)


def is_silent(found):
    return found.p_value > 0.05 and set(found.statuses) <= {"shared", "undecided"}


@pytest.mark.parametrize("seed", range(3))
def test_a_noisier_group_is_not_rewired(prepared, regulons, seed):
    values = regulons(100, seed)
    values[60:] += 1.5 * np.random.default_rng(seed).normal(size=(40, 66))
    assert is_silent(grnapp.check(prepared(values, 6, GROUPS), method="clr").compare("group"))


def test_the_example_whose_treatment_only_moves_levels_is_not_rewired():
    files = EXAMPLES["rnaseq"]
    data = grnapp.load(
        files.expression, regulators=files.regulators, sample_sheet=files.sample_sheet
    )
    assert is_silent(grnapp.check(data, method="clr").compare("condition"))


@pytest.mark.parametrize("heading", ["condition", "donor", "series"])
def test_units_dealt_at_random_differ_only_if_rewired(prepared, regulons, heading):
    units = np.arange(160) // 4
    values = regulons(40)[units] + 0.3 * regulons(160, 1)

    def compared():
        data = prepared(values, 6, columns={heading: units, "arm": units % 2})
        return grnapp.check(data, method="clr").compare("arm", top=60)

    assert is_silent(compared())
    rewired = units % 2 == 1
    values[rewired, 6:16] += (values[:, [1]] - values[:, [0]])[rewired]
    assert compared().p_value == 0.05


def test_pairs_are_swapped_within_pairs_and_no_split_comes_twice(prepared, regulons):
    donors = np.r_[np.arange(12) // 2, 6]
    data = prepared(regulons(13), 6, list("ab" * 6 + "a"), columns={"donor": donors})
    splits, random = splits_of(data, "group", ("a", "b"))[1], np.random.default_rng(0)
    chosen = splits.chosen(random)
    sides = np.array(list(splits.sides(chosen, random)))
    assert chosen.tolist() == list(range(12))
    assert sides[0].tolist() == [0, 1] * 6
    assert np.all(sides[:, ::2] != sides[:, 1::2])
    assert len(np.unique(sides ^ sides[:, :1], axis=0)) == len(sides) == 2**5


def test_cells_are_compared_by_donor_or_with_a_narrower_claim(prepared, regulons):
    def compared(donors):
        columns = {"pseudotime": np.arange(96) / 7, "donor": np.arange(96) * donors // 96}
        data = prepared(regulons(96), 6, ["a"] * 48 + ["b"] * 48, columns=columns)
        return grnapp.check(data, method="pearson").compare("group")

    assert "The splits move whole subjects" in str(compared(8))
    assert "these cells only" in str(compared(1))
    with pytest.raises(grnapp.InputError, match="from 3 subjects in each group"):
        compared(6)


def test_one_course_in_each_condition_cannot_be_compared(prepared, regulons):
    data = prepared(regulons(48), 6, ["a"] * 24 + ["b"] * 24, columns={"time": np.arange(48) % 8})
    with pytest.raises(grnapp.InputError, match="from 1 independent unit in each group"):
        grnapp.check(data, method="pearson").compare("group")
