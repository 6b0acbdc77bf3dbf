"""Known edges, from the Data page to what is learned from them."""

import pandas as pd
from playwright.sync_api import expect

from grnapp.resources.examples import EXAMPLES
from tests.browser.test_shell import go_to, press, upload

EXAMPLE = EXAMPLES["rnaseq"]


def test_known_edges_are_learned_from_until_that_is_switched_off(server, page):
    def saved_edges():
        go_to(page, "Export")
        with page.expect_download() as download:
            page.locator(".st-key-download-csv button").first.click()
        return pd.read_csv(download.value.path())

    main, verdict = page.get_by_test_id("stMain"), page.locator(".st-key-explorer-verdict")
    size = page.locator(".explorer-sizes b").first
    page.goto(server.url())
    upload(page, "table", "counts.tsv", EXAMPLE.expression.read_text())
    upload(page, "regulators", "regulators.txt", EXAMPLE.regulators.read_text())
    expect(main).to_contain_text("80 of 80 matched")
    page.locator(".st-key-section-known summary").click()
    upload(page, "known-file", "known.tsv", EXAMPLE.known_edges.read_text())
    expect(page.get_by_role("radio", name="Learn from them")).to_be_checked()
    press(page, "Next: run a method")
    press(page, "Start the run")
    press(page, "Explore the network")
    expect(verdict).to_contain_text("recommended edges")
    expect(main).to_contain_text("Edges to keep")
    recommended = size.inner_text()
    edges = saved_edges()
    assert f"{len(edges):,}" == recommended
    assert edges["probability"].between(0.2, 1).all()

    new = edges[edges["status"] == "new"]
    assert 0 < len(new) < len(edges)
    page.get_by_text("Only new edges").click()
    expect(size).to_have_text(f"{len(new):,}")
    go_to(page, "Trust")
    page.get_by_text("Only score against them").click()
    expect(main).to_contain_text("How many edges are chance?")
    page.reload()
    expect(page.get_by_role("radio", name="Only score against them")).to_be_checked()
    expect(verdict).not_to_contain_text("recommended edges")
    page.get_by_text("Learn from them").click()
    expect(verdict).to_contain_text("recommended edges")
    expect(size).to_have_text(f"{len(new):,}")
    page.get_by_text("Only new edges").click()
    expect(size).to_have_text(recommended)
    pd.testing.assert_frame_equal(saved_edges(), edges)
