"""The main job by clicks alone. The `page` fixture fails on any request that leaves loopback."""

import igraph
from playwright.sync_api import expect

import grnapp
from grnapp.resources.examples import EXAMPLES


def test_from_the_example_to_a_downloaded_graphml(server, page):
    def press(label):
        page.get_by_role("button", name=label).first.click()

    page.goto(server.url())
    press("Small network")
    press("Next: run a method")
    press("Start the run")
    press("Explore the network")

    picture, example = page.locator(".viewer"), EXAMPLES["small"]
    analysis = grnapp.check(example.expression, known=example.known_edges)
    analysis.chance()  # The app checks it unasked, and then recommends no more edges than beat it.
    expect(page.locator(".st-key-explorer-verdict")).to_contain_text(analysis.verdict.reasons[-1])
    expect(picture).to_have_attribute("data-edges", str(len(analysis.cut("recommended"))))
    page.get_by_role("spinbutton", name="Exactly").fill("60")
    page.keyboard.press("Enter")
    expect(picture).to_have_attribute("data-edges", "60")
    on_screen = picture.evaluate("frame => frame.viewer.drawing.nodes")

    page.get_by_test_id("stSidebar").get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        press("GraphML")
    assert download.value.suggested_filename == "small_expression_network.graphml"

    graph = igraph.Graph.Read_GraphML(str(download.value.path()))
    wanted = analysis.to_pandas(60)
    assert graph.is_directed()
    found = [(e.source_vertex["name"], e.target_vertex["name"], e["rank"]) for e in graph.es]
    assert found == list(wanted[["regulator", "target", "rank"]].itertuples(index=False, name=None))
    places = {gene["name"]: (gene["x"], -gene["y"]) for gene in graph.vs}
    assert places == {gene["name"]: (gene["x"], gene["y"]) for gene in on_screen}
