import pandas as pd
from playwright.sync_api import expect

from grnapp.runs.known import load_known_edges
from tests.browser.test_shell import press, upload


def test_chance_arrives_by_itself_and_the_checks_reach_the_downloads(server, page):
    page.goto(server.url("network", run=server.add_run(is_checked=False).id))
    expect(page.locator(".st-key-explorer-verdict")).to_contain_text("beat shuffled genes")

    page.get_by_role("link", name="Why?").click()
    cut = page.get_by_role("button", name="Cut at 5% chance:")
    cut.click()
    expect(cut).to_contain_text("check")
    page.get_by_role("button", name="Measure stability").click()
    expect(page.get_by_text("stay above the cut-off")).to_be_visible()

    page.get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        page.locator(".st-key-download-csv button").first.click()
    edges = pd.read_csv(download.value.path())
    assert 0.04 < edges["chance"].max() <= 0.05
    assert edges["stability"][:20].mean() > edges["stability"][-20:].mean()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    assert b"share of chance edges within 5%" in download.value.path().read_bytes()


def test_rewiring_takes_the_sample_sheet_that_a_run_lacks(server, page):
    def give(groups):
        sheet = pd.DataFrame({"sample": run.data.samples, "diet": groups})
        upload(page, "late-sheet", "diets.csv", sheet[::-1].to_csv(index=False))

    main, run = page.get_by_test_id("stMain"), server.add_run(method="pearson")
    diets = [("lean", "rich")[n % 2] for n in range(len(run.data.samples))]
    page.goto(server.url("rewiring", run=run.id))
    give("lean")
    expect(main).to_contain_text("marks two groups")
    give(diets)
    press(page, "Run again with this sheet")
    press(page, "Compare the two networks")
    expect(main).to_contain_text("No predictor changed more than chance")
    again = server.store.list()[0]
    assert list(again.data.sample_sheet["diet"]) == diets
    assert (again.ranking().scores == run.ranking().scores).all()
    assert len(load_known_edges(again)) == len(load_known_edges(run))
    assert server.store.open(run.id).data.sample_sheet is None
