from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_shell import press


def test_a_poll_never_undoes_a_click(start_server, page):
    script = str(Path(__file__).with_name("polling_page.py"))
    options = "--server.address=127.0.0.1", "--server.headless=true"
    quiet = "--browser.gatherUsageStats=false"
    server = start_server("streamlit", "run", script, *options, quiet, port_option="--server.port")
    page.goto(server.url())
    press(page, "Renew")
    history = page.get_by_test_id("stText")
    expect(history).to_contain_text("settled")
    assert history.inner_text() == "old new, settled"
    page.get_by_test_id("stRadio").get_by_text("old").click()
    expect(history).to_have_text("old new old, settled")
