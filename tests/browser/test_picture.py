"""The picture as it is painted, since its data can be right while the canvas is not."""

import pytest
from playwright.sync_api import expect

import grnapp
from grnapp.resources.examples import EXAMPLES

# The edges that have no ink at some point along the line between their two genes.
UNPAINTED = """({ viewer }) => {
  const canvas = viewer.canvas.querySelector("canvas");
  const ratio = canvas.width / canvas.clientWidth;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const isInked = (x, y) => [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => {
    const pixel = (Math.round(y * ratio) + dy) * canvas.width + Math.round(x * ratio) + dx;
    return data[4 * pixel + 3] > 60;
  }));
  const [spots, { clientWidth, clientHeight }] = [viewer.spots(), canvas];
  const isInside = ({ x, y }) => x > 0 && y > 0 && x < clientWidth && y < clientHeight;
  return viewer.drawing.edges.filter(({ from, to, dashes }) => {
    const [a, b] = [spots.get(from), spots.get(to)];
    const along = (share) => isInked(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y));
    return !dashes && [a, b].every(isInside) && ![0.3, 0.5, 0.7].every(along);
  }).map(({ id }) => id);
}"""
# Every frame is read, because a second one hides the fault.
WATCH = f"""(frame) => frame.viewer.network.on("afterDrawing", () => {{
  frame.unpainted = [...frame.unpainted ?? [], ...({UNPAINTED})(frame)];
  frame.painted = JSON.stringify(frame.viewer.drawing.nodes.map(({{ x, y }}) => [x, y]));
}})"""


@pytest.fixture
def run(server):
    example = EXAMPLES["rnaseq"]
    return server.add_run(grnapp.load(example.expression, regulators=example.regulators))


def test_every_edge_joins_its_genes_after_each_kind_of_new_layout(server, run, page):
    picture = page.locator(".viewer")

    def after(action):
        before = picture.evaluate("frame => frame.painted")
        action()
        changed = "([frame, before]) => frame.painted !== before"
        page.wait_for_function(changed, arg=[picture.element_handle(), before])
        assert picture.evaluate("frame => frame.unpainted") == []

    def enter(label, text):
        page.get_by_label(label, exact=True).fill(text)
        page.get_by_label(label, exact=True).press("Enter")

    def explore_a_member():
        page.get_by_role("combobox", name="Ranking").click()
        page.get_by_role("option", name="ENNET").click()

    page.goto(server.url("network", run=run.id))
    expect(picture).to_have_attribute("data-edges", "300")
    enter("Find genes", run.ranking().to_pandas(300)["target"][299])
    picture.evaluate(WATCH)
    picture.evaluate("frame => frame.viewer.network.redraw()")
    after(page.get_by_role("radio", name="1 step").click)
    after(page.get_by_role("radio", name="Whole network").click)
    after(lambda: enter("Exactly", "400"))
    after(page.get_by_role("button", name="Tidy up").click)
    after(explore_a_member)
