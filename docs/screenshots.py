"""Follows both tutorials in Chromium, saves their pictures, and prints the tables that they end in.

python -m docs.screenshots

It downloads the two examples and their packs, so it needs the internet or GRNAPP_MIRROR.
"""

import shutil
import tempfile
from pathlib import Path

import pandas as pd
from playwright.sync_api import Page, sync_playwright

from benchmarks.interface import serving

IMAGES = Path(__file__).with_name("images")
PATIENCE_MS = 120_000
DRAWING_MS = 2500
"""Figures are drawn, and the network's layout settles, after the script has ended."""


def settle(page: Page) -> None:
    page.wait_for_timeout(DRAWING_MS)
    page.wait_for_selector("[data-test-script-state=notRunning]")


def press(page: Page, label: str) -> None:
    page.get_by_role("button", name=label).first.click()
    settle(page)


def choose(page: Page, label: str, option: str) -> None:
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def open_tab(page: Page, name: str) -> None:
    page.get_by_role("tab", name=name).click()
    settle(page)


def photograph(page: Page, name: str) -> None:
    page.mouse.move(1400, 10)
    settle(page)
    page.screenshot(path=IMAGES / f"{name}.png")


def save_figure(page: Page, name: str) -> None:
    press(page, "Save figure")
    with page.expect_download() as download:
        press(page, "One column as SVG")
    download.value.save_as(IMAGES / f"{name}.svg")


def download_table(page: Page) -> pd.DataFrame:
    with page.expect_download() as download:
        press(page, "CSV")
    return pd.read_csv(download.value.path())


def follow_time_course(page: Page) -> pd.DataFrame:
    for label in "Arabidopsis after nitrate", "Download and open", "Next: run a method":
        press(page, label)
    press(page, "Start the run")
    press(page, "See the regulators")
    photograph(page, "nitrate-regulators")
    table = download_table(page)

    open_tab(page, "One regulator")
    choose(page, "Regulator", "NLP7")
    choose(page, "Time", "20 min")
    photograph(page, "nitrate-nlp7")
    save_figure(page, "nitrate-figure")

    page.get_by_test_id("stSidebarNav").get_by_text("Network", exact=True).click()
    photograph(page, "nitrate-network")
    return table[table.group.str.contains(" 20 min")].head(3)


def follow_single_cells(page: Page) -> pd.DataFrame:
    for label in "Human blood cells", "Download and open", "Find active regulators":
        press(page, label)
    page.locator(".js-plotly-plot").first.wait_for()
    photograph(page, "blood-regulators")
    table = download_table(page)

    open_tab(page, "One regulator")
    choose(page, "Regulator", "SPI1")
    choose(page, "Cell type", "CD14+ Mono")
    save_figure(page, "blood-figure")
    page.get_by_role("radio", name="Targets").click()
    photograph(page, "blood-targets")
    return table.groupby("group", sort=False).head(2)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as url,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        for follow in follow_time_course, follow_single_cells:
            page = browser.new_page(viewport={"width": 1440, "height": 960})
            page.set_default_timeout(PATIENCE_MS)
            page.goto(url)
            print(follow(page).to_csv(index=False))


if __name__ == "__main__":
    main()
