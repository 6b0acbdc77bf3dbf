"""The Export page, and the two HTML files that it gives."""

import zipfile

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import grnapp
from grnapp.export import FORMATS
from grnapp.export.repeating import repeat_of
from grnapp.runs.added import save_ranking
from tests.browser.test_figures import saved

NAMES = ["<img src=x onerror=alert(1)>", "</script><!--", "{{ 7 * 7 }}", "=1+1", "遺伝子", "a'b"]


@pytest.fixture(scope="module")
def run(server):
    values = np.random.default_rng(0).normal(size=(len(NAMES), 40))
    table = pd.DataFrame(values, NAMES, [f"<img src=y>{number}" for number in range(40)])
    known = pd.DataFrame({"regulator": NAMES[:1] * 2 + NAMES[3:4], "target": NAMES[2:5]})
    data = grnapp.load(table, genes_in="rows")
    settings = {"members": "pearson,spearman"}
    return server.add_run(data, settings=settings, known=known, name="</title><img src=z>")


@pytest.fixture
def open_offline(browser, run, tmp_path):
    """Opens an export from the disk. Any other request, console error or dialog is a fault."""
    context, faults = browser.new_context(offline=True), []

    def open_file(format):
        path = tmp_path / "page.html"
        grnapp.save(grnapp.Analysis.of_run(run, known=None), path, top=None, format=format)
        own = path.as_uri(), "blob:"
        context.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page = context.new_page()
        page.goto(path.as_uri())
        expect(page.locator(".viewer")).to_have_attribute("data-edges", "30")
        expect(page.locator("h1")).to_have_text(run.name)
        assert not page.locator("img").count()
        return page

    yield open_file
    context.close()
    assert not faults


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click()
    return download.value.path()


def test_the_network_works_offline(open_offline):
    page = open_offline("network")
    page.get_by_label("Find a gene").fill(NAMES[1])
    marked = "({viewer}) => [...viewer.marked].map((id) => viewer.nodes.get(id).name)"
    assert page.locator(".viewer").evaluate(marked) == [NAMES[1]]
    page.get_by_label("Find a gene").fill("absent")
    expect(page.locator("output")).to_have_text("Not in this picture")
    assert saved(page, "PNG").startswith(b"\x89PNG")


def test_the_report_works_offline_and_its_command_copies_as_one_line(open_offline, run):
    page = open_offline("report")
    expect(page.locator(".js-plotly-plot .cartesianlayer")).to_have_count(5)
    assert set(NAMES) <= set(page.locator("td").all_text_contents())
    page.locator("pre").click()
    command = repeat_of(run.ranking().provenance).command
    assert page.evaluate("getSelection().toString()").strip() == command
    assert b"Number of genes" in saved(page.locator("figure:has(.chart)").nth(1), "SVG")
    assert page.pdf().startswith(b"%PDF")


def test_the_page_offers_every_format_at_either_extent(server, page, run):
    page.goto(server.url("export", run=run.id))
    offered = FORMATS.keys() - {"functions"}  # This run has no gene sets.
    expect(page.locator("[class*=st-key-download-] button")).to_have_count(len(offered))
    assert len(pd.read_csv(downloaded(page, "CSV"))) == len(NAMES)
    page.get_by_role("radio", name="Whole ranking").click()
    expect(page.get_by_test_id("stMain")).to_contain_text("30 edges")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    assert len(pd.read_csv(downloaded(page, "CSV"))) == 30
    with zipfile.ZipFile(downloaded(page, "Download everything")) as archive:
        assert len(pd.read_csv(archive.open("edges.csv"))) == len(NAMES)
        assert b"<h2>Known edges</h2>" in archive.read("report.html")


def test_a_report_describes_the_ranking_that_is_explored(server, page):
    run = server.add_run(settings={"members": "pearson,spearman"})
    save_ranking(run, "Elsewhere", run.ranking())
    page.goto(server.url("export", run=run.id))

    def explore(title):
        page.get_by_role("combobox", name="Ranking").click()
        page.get_by_role("option", name=title).first.click()

    explore("Elsewhere")
    expect(page.locator("code")).to_contain_text("ranking:Elsewhere")
    assert "read from Elsewhere" in downloaded(page, "Download the report").read_text("utf-8")
    explore("Spearman")
    expect(page.locator("code")).to_contain_text("member:spearman")
    report = downloaded(page, "Download the report").read_text("utf-8")
    assert "members=spearman<" in report
    assert "not finished" not in report


def test_a_click_acts_on_what_was_typed_just_before_it(server, page):
    page.goto(server.url("export", run=server.add_run().id))
    field, button = page.get_by_label("Exactly"), page.get_by_role("button", name="CSV")
    for count in 50, 20, 70:
        field.fill(str(count))
        assert len(pd.read_csv(downloaded(page, "CSV"))) == count

    downloads = []
    page.on("download", lambda download: downloads.append(download))
    field.fill("-5")
    button.click()
    expect(page.get_by_text("Enter 0 or more.")).to_be_visible()
    expect(button).to_be_disabled()
    field.fill("5")
    field.press("Enter")
    assert len(pd.read_csv(downloaded(page, "CSV"))) == 5
    assert len(downloads) == 1
