"""The design on the Data page."""

import numpy as np
import pandas as pd

import grnapp
from grnapp.drafts.typed_sheet import as_file, sheet_to_fill
from grnapp.prepare.inputs import Inputs
from grnapp.prepare.loading import load_inputs
from grnapp.read.cells.files import Upload

NAMES = [f"{group}_{n}" for group in ("heat", "cold", "salt", "none") for n in "123"]


def expression(samples=NAMES, values=None):
    values = np.random.default_rng(0).normal(size=(40, len(samples))) if values is None else values
    table = pd.DataFrame(values, [f"GENE{n}" for n in range(len(values))], samples)
    return Upload("table.csv", table.rename_axis("gene").to_csv().encode())


def give(app, box, file):
    (uploader,) = (each for each in app.file_uploader if each.key.startswith(box))
    return uploader.upload(file.name, file.content).run()


def test_a_correction_outlasts_a_restart_and_can_be_undone(open_app, restart, words):
    app = give(open_app(), "table", expression())
    assert "4 conditions x 3 replicates, which count as 4 independent units" in words(app)
    app.selectbox(key="design-condition").set_value("batch").run()
    app = restart(app)
    assert "12 independent samples, in 4 batches" in words(app)

    app.selectbox(key="design-condition").set_value("time").run()
    assert "holds no numbers" in app.error[0].value
    assert app.selectbox(key="design-condition").value == "batch"
    app.button(key="undo-design").click().run()
    assert "4 conditions x 3 replicates" in words(app)


def test_a_table_of_other_samples_starts_with_a_design_of_its_own(open_app, words):
    app = give(open_app(), "table", expression())
    app.selectbox(key="design-condition").set_value("batch").run()
    give(app, "table", expression([f"{group}_{n}" for group in ("wt", "ko") for n in "1234"]))
    assert "2 conditions x 4 replicates" in words(app)


def test_typed_groups_become_a_sheet_that_keeps_what_was_known():
    sheet = sheet_to_fill(load_inputs(Inputs(expression())))
    assert list(sheet) == ["condition", "replicate", "time", "subject", "batch"]
    sheet["subject"] = ["m1 ", "007", "c, d"] * 4
    data = grnapp.load(expression(), sample_sheet=as_file(sheet))
    assert list(data.sample_sheet) == ["condition", "replicate", "subject"]
    assert data.design.columns["subject"][:3] == ("m1", "007", "c, d")
    assert data.design.roles["subject"] == "subject"
    assert as_file(sheet[["time", "batch"]]) is None


def test_the_page_asks_whether_levels_are_depth(open_app, press, words):
    random = np.random.default_rng(0)
    response = np.abs(random.normal(1, 0.5, (1200, 1))) * (np.arange(30) % 2)
    means = random.lognormal(6, 1, (1200, 1)) * random.lognormal(0, 0.25, 30) * np.exp(response)
    samples = [f"sample{n}" for n in range(30)]
    app = give(open_app(), "table", expression(samples, random.poisson(means)))
    assert "only responsive ones" in words(app)
    press(app, "Responsive genes: do not")
    assert app.selectbox(key="prepare-normalise_depth").value is False
