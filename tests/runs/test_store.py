import io
import json
import os
import zipfile
from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest

from grnapp.errors import InputError
from grnapp.inference.running import run_recipe
from grnapp.runs import DamagedRunError, Store, recipe_for


def test_a_reopened_run_holds_what_was_computed(store, run, data, recipe):
    reopened, direct = store.open(run.id), run_recipe(data, recipe, seed=3)
    assert (reopened.status, reopened.seed, reopened.recipe.build()) == ("finished", 3, recipe)
    assert recipe_for(reopened.recipe.name, reopened.recipe.settings) == recipe
    pd.testing.assert_frame_equal(reopened.ranking().to_pandas(), direct.to_pandas())
    for name, member in direct.members.items():
        assert np.array_equal(reopened.ranking().members[name].scores, member.scores)
        assert reopened.ranking().members[name].directed == member.directed


def test_every_field_of_the_data_is_kept(store, data, recipe):
    saved = store.open(store.create(data, recipe).id).data
    assert np.array_equal(saved.values, data.values)
    pd.testing.assert_frame_equal(saved.sample_sheet, data.sample_sheet)
    # Known edges and gene sets can change, so a run keeps them apart from its data.
    for name in {field.name for field in fields(data)} - {
        "values",
        "sample_sheet",
        "known",
        "prior",
        "gene_sets",
    }:
        assert getattr(data, name), f"The fixture leaves {name} empty."
        assert getattr(saved, name) == getattr(data, name)


@pytest.mark.parametrize("correction", ["none", "hub"])
def test_a_single_method_is_saved(store, data, finish, correction):
    recipe = recipe_for("partial-correlation", {"correction": correction})
    ranking = store.open(finish(store.create(data, recipe)).id).ranking()
    assert np.array_equal(ranking.scores, run_recipe(data, recipe).scores)
    assert not ranking.members


def test_remixing_equals_a_new_run(run, data, recipe):
    settings = recipe.settings() | {"rule": "best", "plsnet.correction": "background"}
    remixed = run.remix(rule="best", corrections={"plsnet": "background"})
    fresh = run_recipe(data, recipe_for("consensus", settings), seed=3)
    assert np.array_equal(remixed.scores, fresh.scores)
    assert np.array_equal(run.remix().scores, run.ranking().scores)
    assert not np.array_equal(run.remix(weights={"plsnet": 1}).scores, run.ranking().scores)
    assert run.remix(["plsnet"]).method == "plsnet"
    for members in [], ["plsnet", "genie3"]:
        with pytest.raises(InputError, match="finished members"):
            run.remix(members)


def test_newest_stands_for_the_owners_last_run(store, run, data, recipe):
    assert store.open("newest").id == run.id
    later = store.create(data, recipe)
    assert store.open("newest").id == later.id
    with pytest.raises(InputError, match="no saved run 'newest'"):
        Store(store.root, owner="a visitor").open("newest")


def test_list_rename_and_delete(store, run, data, recipe):
    second = store.create(data, recipe, name=" a\nb ")
    assert [each.name for each in store.list()] == ["a b", run.name]
    assert store.disk_used() == run.disk_used + second.disk_used > data.values.nbytes
    store.rename(run.id, "../new")
    assert store.open(run.id).name == "../new"
    with pytest.raises(InputError, match="empty"):
        store.rename(run.id, " ")
    store.delete(run.id)
    store.delete(second.id)
    assert not list(store.root.iterdir())


@pytest.mark.parametrize("run_id", ["", ".", "..", "../runs", "missing"])
def test_an_id_is_never_a_path(store, run, run_id):
    with pytest.raises(InputError, match="no saved run"):
        store.delete(run_id)
    assert store.list()


def test_visitors_reach_only_their_own_runs(store, run, data, recipe):
    ann, bob = Store(store.root, owner="secret-a"), Store(store.root, owner="secret-b")
    hers = ann.create(data, recipe)
    assert [each.id for each in ann.list()] == [hers.id]
    assert (bob.list(), bob.disk_used(), len(store.list())) == ([], 0, 2)
    file = io.BytesIO()
    for act in bob.open, bob.delete, lambda i: bob.rename(i, "x"), lambda i: bob.pack(i, file):
        for other in hers, run:
            with pytest.raises(InputError, match="no saved run"):
                act(other.id)
    ann.pack(hers.id, file)
    assert b"secret-a" not in zipfile.ZipFile(file).read("run.json")
    assert bob.unpack(file).owner == "secret-b"


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": 1}', b"\xff\x00"])
def test_a_damaged_run_is_reported_and_the_others_open(store, run, data, recipe, content):
    broken = store.create(data, recipe)
    (broken.folder / "run.json").write_bytes(content)
    assert [each.id for each in store.list()] == [run.id]
    assert "damaged" in store.damaged()[broken.id]
    assert not Store(store.root, owner="visitor").damaged()
    store.delete(broken.id)
    assert not store.damaged()


@pytest.mark.parametrize(
    "name", ["result.npy", "result.json", "member-2-corrected.npy", "data.npy"]
)
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_cut_file_is_named(store, run, name, kept):
    content = (run.folder / name).read_bytes()
    (run.folder / name).write_bytes(content[: int(len(content) * kept)])
    reopened = store.open(run.id)
    with pytest.raises(DamagedRunError, match=name):
        _ = reopened.ranking(), reopened.data


@pytest.mark.parametrize(
    "name", ["result.npy", "data.npy", "data.json", "member-1.json", "member-2.npy"]
)
@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_run_that_is_not_whole_says_so_and_is_not_packed(store, run, name, is_deleted, tmp_path):
    assert run.status == "finished"
    path = run.folder / name
    path.unlink() if is_deleted else path.write_bytes(path.read_bytes()[:-4])
    assert run.status == "damaged"
    assert name in run.error
    with pytest.raises(DamagedRunError, match=name):
        store.pack(run.id, tmp_path / "run.zip")
    assert not list(tmp_path.glob("*run.zip*"))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_other_accounts_cannot_read_runs(store, run):
    assert not (store.root.stat().st_mode | run.folder.stat().st_mode) & 0o077


def test_a_newer_format_asks_for_an_upgrade(store, run):
    (run.folder / "run.json").write_text(json.dumps({"format": 3}))
    assert "Upgrade grnapp" in store.damaged()[run.id]


def test_runs_match_by_data_recipe_and_seed(store, run, data, recipe):
    assert [each.id for each in store.matching(data, recipe, 3)] == [run.id]
    assert not store.matching(data, recipe, 4)
    assert not store.matching(
        data, recipe_for("consensus", recipe.settings() | {"rule": "best"}), 3
    )
    for change in {"values": data.values + 1}, {"targets": data.genes}, {"sample_sheet": None}:
        assert not store.matching(replace(data, **change), recipe, 3)


def test_attachments(store, run):
    names = ["../Tool's <ranking>", "known", "Known"]
    for number, name in enumerate(names):
        run.attachments.save(name, {"number": number}, {"ranks": np.arange(number)})
    attachments = store.open(run.id).attachments
    assert list(attachments) == sorted(names)
    assert attachments.load("Known").values == {"number": 2}
    with pytest.raises(ValueError, match="allow_pickle"):
        attachments.save("Known", None, {"objects": np.array([{}])})
    assert attachments.load("Known").arrays["ranks"].tolist() == [0, 1]
    attachments.delete("Known")
    assert attachments.load("Known") is None
    assert "known" in attachments
