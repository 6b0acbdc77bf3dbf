"""What a reader of the report takes away."""

import html
import re

import pytest

import grnapp
from grnapp.export.report import findings
from grnapp.export.report.methods import methods_of
from grnapp.resources.examples import EXAMPLES
from tests.activities import made_up


def network_of(table, sheet):
    data = grnapp.load(table, genes_in="rows", sample_sheet=sheet)
    return grnapp.check(data, known=made_up.EDGES).cut("all")


def sections_of(network, folder):
    grnapp.save(network, folder / "r.html", format="report")
    page = html.unescape((folder / "r.html").read_text("utf-8"))
    return dict(re.findall(r"(?s)<h2>([\w -]+)</h2>(.*?)</section>", page))


@pytest.fixture(scope="module")
def course():
    return network_of(*made_up.course())


def test_it_opens_with_the_regulators_that_pass_and_the_verdict(course, tmp_path):
    title, first = next(iter(sections_of(course, tmp_path).items()))
    assert title == "In short"
    assert set(re.findall(r"\bR\d+", first)) == {"R0", "R1"}
    assert str(course.verdict) in first


def test_each_group_is_given_only_the_regulators_that_rise_in_it(tmp_path):
    table, sheet = made_up.course()
    groups = (sheet["condition"] + sheet["time"].astype(str)).to_frame("condition")[3:12]
    table.iloc[made_up.EARLY, 9:12] += 2
    network = network_of(table[groups.index], groups)
    assert (
        network.answered.answer.table.query("regulator == 'R0' & activity < 0")["fdr"].min() < 0.05
    )
    first = sections_of(network, tmp_path)["In short"]
    assert "<li>drug60: R1</li>" in first


def test_regulators_that_fail_are_grey(course, tmp_path):
    table = sections_of(course, tmp_path)["Active regulators"]
    rows = re.findall(r'<tr class="(\w*)"><td[^>]*>(\w+)', table)
    assert [name for kind, name in rows if kind != "faint"] == ["R0", "R1"]
    assert len(rows) == 24


def test_new_and_known_edges_each_have_a_table():
    small = EXAMPLES["small"]
    network = grnapp.check(small.expression, known=small.known_edges).cut("all")
    _, new, known = (part.table for part in findings.top_section(network))
    edges = network.edge_table()
    statuses = edges["status"][edges["known"]][:15]
    assert list(known["supported here"]) == list(statuses == "known, supported here")
    assert known["supported here"].any()
    assert list(new["rank"]) == list(edges["rank"][~edges["known"]][:15])
    assert list(known["rank"]) == list(edges["rank"][edges["known"]][:15])


def test_a_course_too_short_to_lag_is_still_told_how_it_was_scored(course):
    paragraph = methods_of(course).paragraph
    assert "were not modelled" in paragraph
    assert "An edge's score was" in paragraph
