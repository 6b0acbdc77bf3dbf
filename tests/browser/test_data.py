"""What only a browser shows of the Data page: history, keys, and a server that restarts."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.test_shell import go_to, press, upload


def table(seed):
    values = np.random.default_rng(seed).normal(size=(8, 12))
    genes, samples = [f"GENE{n}" for n in range(8)], [f"s{n}" for n in range(12)]
    return pd.DataFrame(values, genes, samples).to_csv(index_label="gene")


def pick(page, box, option):
    # A click while its section unfolds would scroll, which closes the list.
    page.wait_for_function(
        "!document.getAnimations().some(a => a.effect.target.matches('details'))"
    )
    page.locator(f".st-key-prepare-{box} input").click()
    page.get_by_role("option", name=option).click()


def test_back_and_a_restart_show_the_latest_table(page, start_server, restart):
    main, server = page.get_by_test_id("stMain"), start_server("grnapp", "--no-browser")
    page.goto(server.url())
    upload(page, "table", "first.csv", table(0))
    upload(page, "regulators", "tfs.txt", "GENE1\nGENE2\n")
    expect(main).to_contain_text("2 of 2 matched")
    press(page, "Next: run a method")
    expect(main).to_contain_text("Start the run")
    go_to(page, "Data")
    expect(main).to_contain_text("File: first.csv")
    page.reload()
    page.get_by_text("Load other data").click()
    upload(page, "table", "second.csv", table(1))
    expect(main).to_contain_text("File: second.csv")
    page.go_back()
    page.reload()
    expect(main).to_contain_text("second.csv")
    go_to(page, "Data")
    page.wait_for_url("**/?*data=*")
    address = page.url
    page.goto("about:blank")
    restart(server)
    page.goto(address)
    expect(main).to_contain_text("File: second.csv")
    expect(main).to_contain_text("2 of 2 matched")
    page.goto("about:blank")


def test_escape_keeps_a_choice_and_a_typed_error_stops_the_next_step(server, new_page):
    page = new_page(viewport={"width": 1366, "height": 2600})  # Scrolling closes a list of options.
    main = page.get_by_test_id("stMain")
    page.goto(server.url())
    press(page, "RNA-seq counts")
    page.get_by_text("Choose samples").click()
    pick(page, "keep", "condition: treated")
    expect(main).to_contain_text("Kept only 48 samples where condition is treated")
    for _ in range(2):
        page.keyboard.press("Escape")
    page.get_by_text("Undo or add steps").click()
    pick(page, "batch_column", "batch")
    expect(main).to_contain_text("within the 3 batches")
    page.locator(".st-key-prepare-batch_column input").click()
    for _ in range(2):
        page.keyboard.press("Escape")

    page.locator(".st-key-prepare-most_variable input").fill("1")
    press(page, "Next: run a method")
    expect(main).to_contain_text("Enter 2 or more")
    expect(page.get_by_role("button", name="Next: run a method")).to_be_disabled()
    expect(main).to_contain_text("within the 3 batches")
    expect(main).to_contain_text("Kept only 48 samples")
