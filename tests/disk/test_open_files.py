"""Whatever replaces, moves or deletes a file must cope with someone reading it."""

import ctypes
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import grnapp
from grnapp.disk import sharing
from grnapp.drafts.store import DraftStore, InputsDraft
from grnapp.export import check_output
from grnapp.prepare.inputs import Inputs
from grnapp.resources.examples import EXAMPLES
from grnapp.resources.organisms.installed import installed_packs, packs_folder
from grnapp.runs import Store, recipe_for
from grnapp.runs.computing import explained
from grnapp.runs.files import write_json

pytestmark = pytest.mark.usefixtures("windows")

IS_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")
RANKING = grnapp.Ranking(np.ones((1, 1), "f4"), ("a",), ("b",))


@pytest.fixture
def run():
    return Store().create(grnapp.load(EXAMPLES["small"].expression), recipe_for("pearson"))


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "newt").mkdir()
    (tmp_path / "newt" / "genes.tsv").write_text("id\tsymbol\n1\ta\n2\tb\n")
    (tmp_path / "newt" / "regulators.txt").write_text("a\nb\n")
    grnapp.add_pack(tmp_path / "newt")
    return packs_folder() / "newt" / "regulators.txt"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(sharing, "PATIENCE_SECONDS", 0.05)


def read_for_a_moment(path):
    threading.Timer(0.3, path.open("rb").close).start()


def test_a_run_is_changed_and_deleted_beside_a_reader(run):
    read_for_a_moment(run.folder / "run.json")
    assert Store().rename(run.id, "Heat").name == "Heat"
    run.attachments.save("note")
    read_for_a_moment(next(run.folder.glob("attachment-*")))
    run.attachments.delete("note")
    assert "note" not in run.attachments
    values = Store().open(run.id).data.values
    read_for_a_moment(run.folder / "data.json")
    Store().delete(run.id)
    assert not list(Store().root.iterdir())
    assert values.shape == (run.manifest.samples, run.manifest.genes)


def test_every_save_succeeds_while_a_page_polls(run):
    store, is_done = Store(), threading.Event()

    def poll():
        seen = set()
        while not is_done.wait(0.001):
            seen.add(store.open(run.id).name)
        return seen

    with ThreadPoolExecutor() as pool:
        polling = pool.submit(poll)
        try:
            saved = [store.rename(run.id, f"n{number}").name for number in range(100)]
        finally:
            is_done.set()
    assert saved == [f"n{number}" for number in range(100)]
    assert polling.result() & set(saved)


def test_a_save_that_waits_is_not_swept_away_by_another(tmp_path):
    (path := tmp_path / "a.json").write_bytes(b"old")
    reader = path.open("rb")

    def save_another_and_let_go():
        with reader:
            write_json(tmp_path / "b.json", 2)

    threading.Timer(0.3, save_another_and_let_go).start()
    write_json(path, 1)
    assert [each.read_bytes() for each in sorted(tmp_path.iterdir())] == [b"1", b"2"]


def test_a_run_is_not_called_damaged_while_its_file_is_being_replaced(run, monkeypatch):
    refused, really_open = set(), Path.open

    def open_at_the_second_try(path, *arguments, **options):
        if path not in refused:
            refused.add(path)
            raise PermissionError(13, "Permission denied")
        return really_open(path, *arguments, **options)

    run.attachments.save("note", 5)
    monkeypatch.setattr(Path, "open", open_at_the_second_try)
    opened = Store().open(run.id)
    assert opened.status != "damaged"
    assert opened.data.genes == run.data.genes
    assert opened.attachments.load("note").values == 5


def test_a_draft_is_saved_beside_a_reader(tmp_path):
    store, token = DraftStore(), "ab" * 6
    first, second = (InputsDraft(Inputs((tmp_path / name,))) for name in "xy")
    store.save(token, first)
    read_for_a_moment(next(tmp_path.rglob(f"{token}.json")))
    store.save(token, second)
    assert second.is_same(store.open(token))


def test_a_pack_is_replaced_and_removed_beside_a_reader(pack, tmp_path):
    (tmp_path / "newt" / "regulators.txt").write_bytes(b"b\n")
    read_for_a_moment(pack)
    grnapp.add_pack(tmp_path / "newt")
    assert pack.read_bytes() == b"b\n"
    read_for_a_moment(pack)
    grnapp.remove_pack("newt")
    assert not list(packs_folder().iterdir())


@pytest.mark.usefixtures("impatient")
def test_a_save_that_cannot_wait_any_longer_names_the_cause(run):
    with (run.folder / "run.json").open("rb"), pytest.raises(PermissionError) as failure:
        run.manifest.write(run.folder / "run.json")
    assert explained(failure.value).endswith("it is open in another program, or protected.")


@pytest.mark.skipif(IS_WINE, reason="unlike Windows, Wine moves a folder that has an open file")
@pytest.mark.usefixtures("impatient")
def test_a_run_or_pack_that_stays_open_stays_whole(run, pack):
    with pack.open("rb"), (run.folder / "run.json").open("rb"):
        with pytest.raises(grnapp.InputError, match="open in another program"):
            grnapp.remove_pack("newt")
        with pytest.raises(grnapp.InputError, match="open in another program"):
            Store().delete(run.id)
    assert list(installed_packs()) == ["newt"]
    assert Store().open(run.id).data.genes == run.data.genes


@pytest.mark.usefixtures("impatient")
def test_an_output_that_excel_holds_is_refused_beforehand(tmp_path):
    (out := tmp_path / "edges.csv").write_bytes(b"old")
    with out.open("rb"), pytest.raises(grnapp.InputError, match="open in another program"):
        check_output(out)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
    grnapp.save(RANKING, out)
    assert out.read_bytes() == b"regulator,target,score,rank\na,b,1,1\n"
