import numpy as np

from tests.read.made_up import ANNOTATIONS, clean_table

random = np.random.default_rng(1)
TABLE = clean_table(random, "counts", "groups")


def upload(app, *files):
    (box,) = (each for each in app.file_uploader if each.key.startswith("table"))
    return box.set_value([(name, text.encode(), "text/csv") for name, text in files]).run()


def role_of(app, heading):
    (radio,) = (each for each in app.radio if each.key.endswith(f"-{heading}"))
    return radio


def samples(app):
    return app.session_state["loaded"].dataset.samples


def test_a_click_answers_the_question_and_another_changes_a_role(open_app, words):
    table = TABLE.assign(Laenge=ANNOTATIONS["length"](random, TABLE))
    app = upload(open_app(), ("a.csv", table.to_csv()))
    assert "whether the column Laenge is a sample" in words(app)
    app.button(key="roles-0").click().run()
    assert samples(app) == tuple(TABLE)

    role_of(app, "ctrl_1").set_value("left out").run()
    assert samples(open_app(**app.query_params)) == tuple(TABLE)[1:]
    role_of(app, "gene").set_value("sample").run()
    assert "is not a number" in words(app)
    assert role_of(app, "gene").value == "gene name"

    (undo,) = (button for button in app.button if button.label == "Undo my changes")
    undo.click().run()
    app.button(key="roles-1").click().run()
    assert samples(app) == tuple(table)


def test_uploads_of_one_name_are_not_named_after_where_they_are_kept(open_app, words):
    app = upload(open_app(), *(("quant.sf", TABLE[[name]].to_csv()) for name in TABLE))
    assert "Several files are called quant.sf" in words(app)
