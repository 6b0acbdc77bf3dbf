import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.activities.contrasts import Contrast
from grnapp.activities.question import usual_question
from grnapp.data.times import as_times
from grnapp.prepare.design.describing import design_phrase
from grnapp.prepare.design.names import columns_from_names
from grnapp.resources.simulator import simulate
from grnapp.runs import Store, recipe_for


def loaded(sheet=None, *, alike=None, samples=None, seed=0, **inputs):
    """Unrelated genes, which share a level among the samples that are `alike`."""
    size = len(next(iter(sheet.values())) if sheet else alike if samples is None else samples)
    random, samples = np.random.default_rng(seed), samples or [f"s{n}" for n in range(size)]
    values = random.normal(size=(size, 300))
    if alike is not None:
        values += 2 * random.normal(size=values.shape)[alike]
    table = pd.DataFrame(values, samples).add_prefix("g")
    sheet = sheet and pd.DataFrame({"sample": samples, **sheet})
    return grnapp.load(table, genes_in="columns", sample_sheet=sheet, **inputs)


def said(data):
    return design_phrase(data.design).replace("\N{MULTIPLICATION SIGN}", "x")


@pytest.mark.parametrize(
    ("sheet", "phrase", "units"),
    [
        ({"Condition": np.repeat(range(12), 3)}, "12 conditions x 3 replicates", 12),
        ({"tissue": ["leaf", "root"] * 20}, "2 conditions x 20 replicates", 40),
        (
            {"Patient ID": np.repeat(range(10), 2), "treatment": ["pre", "post"] * 10},
            "2 conditions x 10 replicates, from 10 subjects",
            10,
        ),
        (
            {
                "series": [1, 1, 1, 2, 2, 2] * 2,
                "drug": [*"aaaaaabbbbbb"],
                "Time (h)": [0, 1, 4] * 4,
            },
            "4 series over 3 time points from 0 to 4 h, in 2 conditions",
            4,
        ),
        (
            {"time": ["early", "late"] * 4, "batch": [*"xxxxyyyy"]},
            "2 conditions x 4 replicates, in 2 batches",
            2,
        ),
        ({"PseudoTime1": np.arange(40) / 7}, "40 cells, along pseudotime", 40),
        ({"RIN": np.arange(9) / 7}, "9 independent samples", 9),
    ],
)
def test_a_sheets_headings_give_the_design(sheet, phrase, units):
    data = loaded(sheet)
    assert (said(data), data.design.unit_count) == (phrase, units)


@pytest.mark.parametrize(
    ("cells", "heading", "times", "unit"),
    [
        (["0", "30 min", "1.5h", "45min"], "time", [0, 30, 90, 45], "min"),
        (["baseline", "Day3", "D-1", "d 10"], "visit", [0, 3, 1, 10], "d"),
        (["T0", "-2", "0,5", "NA"], "time_h", [0, -2, 0.5, np.nan], "h"),
    ],
)
def test_times_come_in_one_unit(cells, heading, times, unit):
    np.testing.assert_equal(as_times(cells, heading), (times, unit))


@pytest.mark.parametrize(
    ("names", "conditions"),
    [
        ("heat_1 heat_2 ctrl_1 ctrl_3 ctrl_4", "heat heat ctrl ctrl ctrl"),
        ("WT1 WT2 KO3 KO4", "WT WT KO KO"),
        ("T0-rep1 T0-rep2 T5-rep1 T5-rep2", "T0 T0 T5 T5"),
        ("a.A a.B b.A b.B", "a a b b"),
        ("sample_1 sample_2 sample_3 sample_4", ""),
        ("GSM101 GSM102 SRR7 SRR90", ""),
        ("s1_t0 s1_t50 s2_t0 s2_t50", ""),
    ],
)
def test_names_that_count_within_groups_are_replicates(names, conditions):
    assert list(columns_from_names(names.split()).get("condition", ())) == conditions.split()


def test_crossed_parts_of_the_names_are_two_conditions():
    names = [f"{a}_{b}_S{n}" for a in ("HeLa", "PC3") for b in ("drug", "DMSO") for n in (1, 2)]
    data = loaded(samples=names)
    assert said(data) == "4 conditions x 2 replicates"
    assert usual_question(data).contrast == Contrast("condition 2", "drug", "DMSO")
    assert "condition 2" not in columns_from_names(names[:6])


@pytest.mark.parametrize("form", ["{}_r{}_t{}", "{}-Rep{}-{}h", "{} replicate {} day{}"])
def test_a_replicate_that_goes_through_the_times_is_one_series(form):
    names = [form.format(a, n, t) for a in ("cold", "heat") for n in (1, 2, 3) for t in range(1, 9)]
    design = loaded(samples=names).design
    assert (design.unit_count, list(design.times)) == (6, list(range(1, 9)) * 6)
    assert set(design.columns["condition"]) == {"cold", "heat"}
    technical = [f"{a}_r{n}_t{t}" for a in ("cold", "heat") for n in (1, 2, 3) for t in (1, 2)]
    assert "time" not in columns_from_names(technical)


def test_names_give_times_only_with_a_unit():
    names = [f"{drug}_{time}_{n}" for drug in "ab" for time in ("30min", "2h") for n in (1, 2)]
    assert (
        said(loaded(samples=names))
        == "2 conditions at 2 time points from 0.5 to 2 h x 2 replicates"
    )


@pytest.mark.parametrize("seed", range(5))
def test_near_copies_are_found_with_no_sheet_and_only_where_there_are_some(seed):
    alike = np.random.default_rng(seed).permutation(np.repeat(range(12), 3))
    data = loaded(alike=alike, seed=seed)
    assert len(set(zip(alike, data.design.units, strict=True))) == data.design.unit_count == 12
    assert "36 samples make 12 independent units" in data.warnings[0]
    independent = simulate(100, 36, regulators=10, seed=seed).expression
    assert said(grnapp.load(independent)) == "36 independent samples"


def test_an_unfamiliar_heading_counts_only_if_its_groups_are_alike():
    sheet = {"Herkunft": np.arange(40) % 2, "Kiste": np.arange(40) // 20}
    assert loaded(sheet, alike=sheet["Herkunft"]).design.roles == {"Herkunft": "condition"}
    sheet = {"drug": np.arange(40) % 2, "Tier": np.arange(40) // 2}
    assert loaded(sheet, alike=sheet["Tier"]).design.roles["Tier"] == "subject"


def test_the_user_corrects_it_and_a_run_keeps_it(tmp_path):
    sheet = {"group": np.arange(40) // 4, "cage": np.arange(40) // 2}
    data = loaded(sheet, design={"group": "none", "cage": "subject"})
    assert said(data) == "40 samples, from 20 subjects"
    assert data.inputs.choices["design"] == ["group=none", "cage=subject"]
    run = Store(tmp_path).create(data, recipe_for("pearson"))
    assert run.data.design == data.design
    for wrong, cause in (
        ("cage=box", "no part of a design"),
        ("box=batch", "no sample-sheet column"),
    ):
        with pytest.raises(grnapp.InputError, match=cause):
            loaded(sheet, design=[wrong])


def test_names_show_the_replicates_within_a_sheets_large_groups():
    names = [f"{tissue}{site}_{n}" for tissue in ("leaf", "root") for site in "ABCD" for n in "123"]
    sheet = {"tissue": [name[:4] for name in names]}
    assert loaded(sheet, samples=names).design.unit_count == 8
    assert loaded(sheet, samples=names, design={"stem of the name": "none"}).design.unit_count == 24


@pytest.mark.parametrize(("donors", "units"), [(["a"] * 12, 12), (list("abcd") * 3, 4)])
def test_seurats_origins_are_subjects_if_there_are_several(donors, units):
    assert loaded({"orig.ident": donors}).design.unit_count == units


def test_time_is_told_by_a_unit_in_the_heading_or_the_names():
    hours = [0, 1, 2, 4, 8, 16]
    assert list(loaded({"Zeit (h)": hours}).design.times) == hours
    assert loaded({"age (years)": hours, "S.Score": hours}).design.times is None
    assert columns_from_names(["101M", "104M", "110M", "123M"]) == {}
    design = loaded(samples=[f"{line}_t{hour}h" for line in ("wt", "ko") for hour in hours]).design
    assert list(design.times) == hours * 2
    assert design.columns["condition"] == ("wt",) * 6 + ("ko",) * 6
