import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.errors import InputError
from grnapp.resources import downloads
from grnapp.resources.examples import EXAMPLES
from grnapp.ui.data import lists

RNASEQ = EXAMPLES["rnaseq"]


def table(genes, samples, corner="gene"):
    values = np.random.default_rng(0).normal(size=(len(genes), len(samples)))
    return pd.DataFrame(values, pd.Index(genes, name=corner), samples)


def upload(app, box, name, content):
    (uploader,) = (each for each in app.file_uploader if each.key.startswith(box))
    content = content if isinstance(content, bytes) else content.encode()
    return uploader.upload(name, content).run()


def prepared(app):
    return app.session_state["loaded"].prepared


@pytest.fixture
def app(open_app):
    return open_app().button(key="example-rnaseq").click().run()


def test_an_example_is_prepared_as_by_the_function_and_survives_a_refresh(app, open_app, words):
    expected = grnapp.load(RNASEQ.expression, regulators=RNASEQ.regulators)
    assert "1,000 genes x 96 samples" in words(app)
    assert "80 of 80 matched" in words(app)
    again = prepared(open_app(**app.query_params))
    assert np.array_equal(again.values, expected.values)
    assert again.regulators == expected.regulators
    assert list(again.sample_sheet) == ["condition", "batch"]


def test_bad_input_leaves_the_data_and_does_not_spoil_the_next_file(app, words):
    before = prepared(app)
    upload(app, "table", "bad.csv", "gene,a,b,c,d\nA,1,2,3,4\nB,1,oops,3,5\nC,2,2,1,4\n")
    assert "oops" in app.error[0].value
    upload(app, "targets", "mouse.txt", "Nope1\nNope2\n")
    assert "None of the 2 targets" in words(app)
    upload(app, "gene_names", "names.csv", "x,y\nz,w\n")
    assert "None of the ids" in words(app)
    assert prepared(app) is before

    upload(app, "table", "good.csv", table(list("ABC"), list("vwxyz")).to_csv())
    assert not app.error
    assert prepared(app).regulators == ("A", "B", "C")
    assert app.session_state["loaded"].inputs.known_edges is None


def test_an_unclear_orientation_is_asked_about(open_app, words):
    app = upload(open_app(), "table", "t.csv", table(list("pqrst"), list("abcde"), "").to_csv())
    assert "Where are the genes in t.csv?" in words(app)
    app.button(key="genes-in-columns").click().run()
    assert prepared(app).genes == tuple("abcde")


def test_a_workbook_by_path_asks_for_its_sheet(open_app, press, tmp_path, words):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        table(list("ABC"), list("xy")).to_excel(book, sheet_name="pilot")
        table(list("DEF"), list("vwxyz")).to_excel(book, sheet_name="main")
    app = open_app()
    app.text_input(key="table-path").set_value(f'"{tmp_path / "book.xlsx"}"')
    press(press(app, "Open"), "pilot")
    assert app.error
    press(press(app, "Change my answer"), "main")
    assert prepared(app).genes == ("D", "E", "F")


def test_flipping_twice_brings_the_lists_back(app, press, words):
    assert "96 genes x 1,000 samples" in words(press(app, "Swap genes and samples"))
    assert "80 of 80 matched" in words(press(app, "Swap genes and samples"))


def test_pasted_names_are_matched_under_either_name(open_app, press, words):
    app = upload(open_app(), "table", "t.csv", table(["g1", "g2", "g3"], list("vwxyz")).to_csv())
    upload(app, "gene_names", "names.csv", "g1,TP53\ng2,MYC\n")
    app.text_area(key="regulators-text").set_value("tp53, g2, absent")
    assert "2 of 3 matched" in words(press(app, "Use these regulators"))
    assert app.code[0].value == "absent"
    assert prepared(app).regulators == ("TP53", "MYC")
    app.button(key="remove-regulators").click().run()
    assert "no regulator list" in words(app)


def test_a_list_is_downloaded_only_on_a_click(open_app, press, words, monkeypatch):
    asked = []

    def offline(file):
        asked.append(file)
        raise InputError("Not online.")

    monkeypatch.setattr(lists, "fetch", offline)
    app = open_app().button(key="example-small").click().run()
    assert not asked
    assert "Not online." in words(press(app, "Mouse"))
    assert asked == [downloads.REGULATOR_LISTS["mouse"]]


def test_steps_can_be_undone_and_redone(app, press, words):
    before = prepared(app).values
    app.toggle(key="prepare-log_transform").set_value(False).run()
    assert "Took log2" not in words(app)
    app.multiselect(key="left-out-groups").select("condition: treated").run()
    assert set(prepared(app).sample_sheet["condition"]) == {"control"}
    app.multiselect(key="left-out-groups").select("condition: control").run()
    assert app.error
    assert app.multiselect(key="left-out-groups").value == ["condition: treated"]
    assert np.array_equal(prepared(press(app, "Back to the defaults")).values, before)


def test_batches_go_with_their_sample_sheet(app, words):
    app.selectbox(key="prepare-batch_column").select("batch").run()
    assert "3 batches" in words(app)
    app.button(key="remove-sample_sheet").click().run()
    assert not app.error
    assert "3 batches" not in words(app)
