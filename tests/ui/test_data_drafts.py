"""The Data page is a function of its inputs, whatever led to them."""

import os
import random
import time

import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.drafts.store import KEPT_DAYS, DraftStore
from grnapp.read.cells.files import Upload
from grnapp.ui import state

GENES = [f"GENE{number}" for number in range(30)]
CELLS = [f"cell{number}" for number in range(60)]
SHEET = pd.DataFrame(
    {
        "sample": CELLS,
        "type": np.resize(["B", "CD4 T", "NK"], 60),
        "donor": np.resize(["d1", "d1", "d2", "d3"], 60),
        "n_genes": np.resize(np.arange(45, 65), 60),
    }
)


def counts(seed):
    values = np.random.default_rng(seed).poisson(30, size=(30, 60))
    return Upload(
        f"counts{seed}.csv",
        pd.DataFrame(values, GENES, CELLS).rename_axis("gene").to_csv().encode(),
    )


FILES = {
    "sample_sheet": Upload("sheet.csv", SHEET.to_csv(index=False).encode()),
    "regulators": Upload("tfs.txt", "\n".join(GENES[:6]).encode()),
    "targets": Upload("targets.txt", "\n".join(GENES[4:12]).encode()),
}


def give(app, box, file):
    (uploader,) = (each for each in app.file_uploader if each.key.startswith(box))
    return uploader.upload(file.name, file.content).run()


def shown(app):
    return app.session_state["loaded"].prepared


@pytest.fixture
def app(open_app):
    return give(give(open_app(), "table", counts(0)), "sample_sheet", FILES["sample_sheet"])


def test_each_choice_of_samples_is_undone_alone(app, words):
    keep, leave_out = "prepare-keep", "prepare-leave_out"
    assert not [option for option in app.multiselect(key=keep).options if "n_genes" in option]
    app.multiselect(key=keep).select("type=CD4 T").run()
    app.multiselect(key="prepare-leave_out_samples").select("cell7").run()
    assert app.multiselect(key=leave_out).value == []
    app.multiselect(key=leave_out).select("donor=d1").run()
    app.multiselect(key=leave_out).unselect("donor=d1").run()
    assert set(shown(app).samples) == set(CELLS[1::3]) - {"cell7"}
    assert "**Chosen:** Kept only 20 samples where type is CD4 T." in words(app)


def test_the_address_outlasts_a_restart_and_a_new_table(app, restart, open_app, words):
    address = dict(app.query_params)
    app = give(restart(app), "table", counts(1))
    assert app.query_params == address
    assert "counts1.csv" in words(restart(app))
    assert "Load other data" not in [each.label for each in open_app().expander]


def test_a_new_start_offers_the_last_data_to_its_owner(app, open_app, monkeypatch):
    app.toggle(key="prepare-log_transform").set_value(False).run()
    fresh = open_app()
    assert "counts0" in fresh.button(key="continue").label
    fresh.button(key="continue").click().run()
    assert shown(fresh).inputs.preparation == {"log_transform": False}
    monkeypatch.setattr(state, "owner", lambda: "visitor")
    assert "continue" not in [button.key for button in open_app().button]


def test_a_click_acts_on_what_its_tab_shows(app, open_app, restart):
    second = give(open_app(**app.query_params), "table", counts(1))
    app.toggle(key="prepare-log_transform").set_value(False).run()
    for tab in app, restart(app):
        assert shown(tab).source == "counts0.csv"
        assert shown(tab).inputs.preparation == {"log_transform": False}
    assert shown(restart(second)).source == "counts1.csv"
    assert not shown(restart(second)).inputs.preparation


def test_visitors_neither_see_nor_evict_each_other_s_data(open_app, monkeypatch):
    def visit(name, **address):
        monkeypatch.setattr(state, "owner", lambda: name)
        return open_app(**address)

    address = dict(give(visit("first"), "table", counts(0)).query_params)
    for number in range(1, 10):
        other = visit(f"visitor{number}", **address)
        assert "loaded" not in other.session_state
        give(other, "table", counts(number))
    assert shown(visit("first", **address)).source == "counts0.csv"


def test_a_file_that_changes_or_goes_is_noticed(open_app, press, words, tmp_path):
    path = tmp_path / "counts.csv"
    path.write_bytes(counts(0).content)
    app = open_app()
    app.text_input(key="table-path").set_value(str(path))
    give(press(app, "Open"), "regulators", FILES["regulators"])
    path.write_bytes(counts(1).content)
    assert shown(open_app(**app.query_params)).checksum == grnapp.load(path).checksum
    path.unlink()
    app = open_app(**app.query_params)
    assert "Cannot open" in words(app)
    assert len(shown(give(app, "table", counts(1))).regulators) == 6


def test_unused_drafts_are_cleared_and_used_ones_stay(app, open_app, restart, tmp_path):
    abandoned = give(open_app(), "table", counts(1))
    folder, long_ago = tmp_path / "home" / "drafts", time.time() - (KEPT_DAYS + 1) * 86400
    for path in folder.glob("*/*"):
        os.utime(path, (long_ago, long_ago))
    restart(app).toggle(key="prepare-log_transform").set_value(False).run()
    assert {path.name for path in folder.rglob("*.csv")} == {"counts0.csv", "sheet.csv"}
    assert "loaded" not in restart(abandoned).session_state
    assert os.name == "nt" or folder.stat().st_mode & 0o077 == 0


def test_offering_a_draft_does_not_prolong_its_life(app, open_app, tmp_path):
    kept = [*(tmp_path / "home" / "drafts").glob("*/*")]
    earlier = int(time.time()) - (KEPT_DAYS - 1) * 86400
    for path in kept:
        os.utime(path, (earlier, earlier))
    assert "counts0" in open_app().button(key="continue").label
    assert {path.stat().st_mtime for path in kept} == {earlier}


@pytest.mark.parametrize("name", ["../../up.csv", "/up.csv", "..", ""])
def test_an_upload_stays_in_its_folder(name, tmp_path, monkeypatch):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path))
    kept = DraftStore("someone").keep(Upload(name, b"text")).resolve()
    assert kept.parent.parent == tmp_path.resolve() / "drafts" / "someone"
    assert kept.read_bytes() == b"text"


PICKS = {
    "keep": ["type=B", "type=CD4 T", "donor=d2"],
    "leave_out": ["donor=d1", "donor=d2", "type=B"],
    "leave_out_samples": CELLS[:5],
}
SETTINGS = {
    "log_transform": ("toggle", [True, False]),
    "normalise_depth": ("selectbox", [None, True, False]),
    "scale": ("selectbox", ["auto", "counts", "logged"]),
    "batch_column": ("selectbox", [None, "donor", "type"]),
    "most_variable": ("number_input", [None, 5, 20]),
}


def act(app, files, choices, chance):
    """Makes one random change on the page, and returns the inputs that the user now wants."""
    name = chance.choice(["source", "regulators", "targets", *PICKS, *PICKS, *SETTINGS])
    if name == "source":
        table = counts(chance.randrange(3))
        give(app, "table", table)
        return files | {"source": table}, choices
    if name in FILES:
        if files.get(name):
            app.button(key=f"remove-{name}").click().run()
        else:
            give(app, name, FILES[name])
        return files | {name: None if files.get(name) else FILES[name]}, choices
    if name in PICKS:
        now, pick = choices.get(name, []), chance.choice(PICKS[name])
        value = [each for each in now if each != pick] if pick in now else [*now, pick]
        app.multiselect(key=f"prepare-{name}").set_value(value).run()
    else:
        kind, values = SETTINGS[name]
        value = chance.choice(values)
        widget = getattr(app, kind)(key=f"prepare-{name}")
        widget.set_value("" if kind == "selectbox" and value is None else value).run()
    return files, choices | {name: value}


@pytest.mark.parametrize("seed", range(4))
def test_any_path_of_choices_gives_what_python_gives(seed, app, open_app, restart):
    chance = random.Random(seed)
    files, choices = {"source": counts(0), "sample_sheet": FILES["sample_sheet"]}, {}
    expected = grnapp.load(**files)
    for _ in range(20):
        before = expected.inputs
        new_files, new_choices = act(app, files, choices, chance)
        try:
            expected = grnapp.load(**new_files, preparation=grnapp.Preparation(**new_choices))
        except grnapp.InputError:
            assert app.error
        else:
            # An earlier refusal stays in view until something changes.
            assert not app.error or expected.inputs == shown(app).inputs == before
            files, choices = new_files, new_choices
        if chance.random() < 0.3:
            app = restart(app) if chance.random() < 0.5 else open_app(**app.query_params)
        np.testing.assert_array_equal(shown(app).values, expected.values)
        for name in "genes", "samples", "regulators", "targets", "steps", "warnings", "inputs":
            assert getattr(shown(app), name) == getattr(expected, name), name
