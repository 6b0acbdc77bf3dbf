import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.activities.contrasts import Contrast
from grnapp.activities.one_regulator import OneRegulator
from grnapp.activities.question import Question, restored_question, usual_question
from grnapp.analysis.regulators import Activities
from grnapp.plots.activity import group_heat_map, shortlist_bars
from tests.activities import made_up


def loaded(table, sheet, edges=made_up.EDGES):
    return grnapp.load(table, genes_in="rows", sample_sheet=sheet, known=edges)


def answered(data):
    return Activities(data, data.known).answered(usual_question(data))


@pytest.mark.parametrize("conditions", [("drug", "salt"), ("salt", "drug")])
def test_a_course_sets_the_treated_against_the_control_at_each_time(conditions):
    found = answered(loaded(*made_up.course(conditions)))
    assert str(found.question) == "drug against salt, at each time"
    leaders = found.answer.leaders
    marked = [(leaders.regulators[r], c) for r, c in np.argwhere(leaders.fdr <= 0.05)]
    assert marked == [("R0", 0), ("R1", 1)]
    assert [found.answer.place_of(name) for name in ("R0", "R1")] == [0, 1]

    cells, dots = group_heat_map(found.answer).data
    assert cells.z[dots.y[1], dots.x[1]] == found.answer.tables[1]["activity"][0]


@pytest.mark.parametrize(
    ("columns", "asked"),
    [
        ({"condition": ["drug"] * 9 + ["mock"] * 6}, "drug against mock"),
        ({"tissue": ["leaf", "root", "seed"] * 5}, "each tissue against the rest"),
        ({"time": [0, 1, 2, 4, 8] * 3}, "each time against the rest"),
        (
            {"condition": ["heat", "cold", "salt"] * 5, "time": [0] * 6 + [1] * 9},
            "each condition against the rest",
        ),
        ({"batch": ["a", "b", "c"] * 5}, "each sample against the average one"),
    ],
)
def test_other_designs(columns, asked):
    table, sheet = made_up.course()
    assert str(usual_question(loaded(table, pd.DataFrame(columns, sheet.index)))) == asked


@pytest.mark.parametrize(
    "saved",
    [None, 3, {}, {"contrast": {"column": "gone"}}, {"contrast": None, "use": [], "along": 1}],
)
def test_a_question_that_does_not_fit_gives_way_to_the_usual(saved):
    data = loaded(*made_up.course())
    assert restored_question(data, saved) == usual_question(data)


def test_a_contrast_from_elsewhere_wins_unless_the_question_holds_it():
    data = loaded(*made_up.course())
    activities = Activities(data, data.known)
    held = Contrast("condition", "drug", "salt", (("time", "60"),))
    assert activities.question(held) == activities.question()
    other = Contrast("time", "60", "10")
    assert activities.question(other) == Question(other)


def test_figures_say_when_a_repressor_would_be_misread():
    edges = made_up.EDGES.assign(sign=np.where(made_up.EDGES["regulator"] == "R0", "", "+"))
    answer = answered(loaded(*made_up.course(), edges)).answer
    for figure in group_heat_map(answer), shortlist_bars(answer, 0):
        assert [name for name in figure.layout.yaxis.ticktext if "†" in name] == ["R0†"]
        assert figure.data[-1].name.startswith("† Signs unknown")


def test_neighbours_are_those_that_share_its_targets():
    twin = made_up.EDGES[:5].assign(regulator="twin")
    found = answered(loaded(*made_up.course(), pd.concat([made_up.EDGES, twin])))
    near = OneRegulator("R0", found.answer, 0, found.activity).neighbours
    assert near.partners == ["twin"]
    assert set(np.array(near.targets)[near.shares[0]]) == set(twin["target"])
