import ast
from pathlib import Path

import pytest

import grnapp
from grnapp.drafts.store import DraftStore
from grnapp.export import check_output
from grnapp.paths import bundle_root
from grnapp.read.cells.files import Upload


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a?b.csv", r"does not allow '\?'"),
        ("at 12:30.csv", "does not allow ':'"),
        ("Con.csv", "keeps the name Con"),
        ("nul.csv.gz", "keeps the name nul"),
    ],
)
def test_an_output_that_windows_cannot_name_is_refused_beforehand(name, cause, tmp_path):
    with pytest.raises(grnapp.InputError, match=cause):
        check_output(tmp_path / name)
    check_output(tmp_path / "control.csv")
    assert not list(tmp_path.iterdir())


def test_a_path_is_refused_beforehand_only_if_it_is_too_long_for_windows(tmp_path, monkeypatch):
    really_open = Path.open

    def open_if_short(path, *arguments):
        if len(str(path)) > 259:
            raise FileNotFoundError(2, "No such file or directory")
        return really_open(path, *arguments)

    monkeypatch.setattr(Path, "open", open_if_short)
    longest = "x" * (259 - len(str(tmp_path / ".csv"))) + ".csv"
    check_output(tmp_path / longest)
    with pytest.raises(grnapp.InputError, match="too long for Windows"):
        check_output(tmp_path / f"x{longest}")


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize(
    ("name", "kept_as"),
    [
        ("TGFβ 10µM.csv", "TGFβ 10µM.csv"),
        ("12:30 a?.csv", "12_30 a_.csv"),
        ("aux.csv", "_aux.csv"),
        ("counts.", "counts_"),
        ("GSM1_" + "é" * 200 + "_matrix.mtx.gz", f"GSM1_{'é' * 22}_{'é' * 17}_matrix.mtx.gz"),
    ],
    ids=["ordinary", "marks", "device", "dot", "long"],
)
def test_an_upload_is_kept_under_a_name_that_windows_allows(name, kept_as):
    kept = DraftStore().keep(Upload(name, b"text"))
    assert (kept.name, kept.read_bytes()) == (kept_as, b"text")


@pytest.mark.usefixtures("windows")
def test_a_pack_may_be_named_as_a_device_is(tmp_path):
    (tmp_path / "genes.tsv").write_text("id\tsymbol\n1\ta\n2\tb\n")
    (tmp_path / "regulators.txt").write_text("a\nb\n")
    grnapp.add_pack(tmp_path, "aux")
    assert [path.name for path in (tmp_path / "home" / "organisms").iterdir()] == ["_aux"]
    grnapp.remove_pack("aux")


def test_no_text_file_is_left_to_the_systems_encoding():
    sources = [*bundle_root().glob("grnapp/**/*.py"), *bundle_root().glob("pages/*.py")]
    calls = [
        f"{path.name}: {ast.unparse(node)}"
        for path in sources
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).endswith((".read_text", ".write_text"))
    ]
    assert calls
    assert [call for call in calls if "'utf-8'" not in call] == []
