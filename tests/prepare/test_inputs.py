import inspect
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import grnapp
from grnapp import InputError, Preparation
from grnapp.cli import app
from grnapp.prepare.groups import batch_columns
from grnapp.prepare.inputs import DECLARED, Inputs, label_of, option_of
from grnapp.read.cells.files import Upload
from grnapp.read.expression.naming import name_of_files
from grnapp.runs import Store
from grnapp.wording import some_of

CELLS = [f"cell{number}" for number in range(24)]
TABLE = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 24)), list("ABCDEFGHI"), CELLS)
TABLE.index.name = "gene"
SHEET = pd.DataFrame({"type": ["B", "CD4 T", "NK"] * 8, "a=b": ["x=1", "y"] * 12}, CELLS)


def samples(**choices):
    data = grnapp.load(TABLE, sample_sheet=SHEET, preparation=Preparation(**choices))
    return [int(cell.removeprefix("cell")) for cell in data.samples]


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "grnapp", *arguments], capture_output=True, text=True
    )


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    TABLE.to_csv("table.csv")
    SHEET.to_csv("sheet.csv", index_label="sample")


def test_groups_are_alternatives_within_a_column_and_conditions_across_columns():
    assert samples(keep={"type": "CD4 T"}) == samples(keep="type = CD4 T") == [*range(1, 24, 3)]
    assert samples(keep={"type": ["B", "NK"], "a=b": "x=1"}) == [0, 2, 6, 8, 12, 14, 18, 20]
    assert samples(leave_out=["type=B", "a=b=y"], leave_out_samples="cell2") == [
        4,
        8,
        10,
        14,
        16,
        20,
        22,
    ]
    assert samples(samples=CELLS[:9], leave_out={"type": "B"}) == [1, 2, 4, 5, 7, 8]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"keep": "type=T"}, 'No sample has "T".*B, CD4 T, NK'),
        ({"leave_out": "donor=d1"}, "Choose among type, a=b"),
        ({"leave_out_samples": "s7"}, "no sample named s7"),
        ({"keep": "type=B", "leave_out": "type=B"}, "0 samples left"),
    ],
)
def test_a_choice_that_cannot_be_met_is_named(choices, cause):
    with pytest.raises(InputError, match=cause) as refused:
        samples(**choices)
    assert refused.value.culprit == list(choices)[-1]


def test_a_sheet_need_only_describe_the_samples_that_were_chosen():
    data = grnapp.load(TABLE, sample_sheet=SHEET[:6], preparation=Preparation(samples=CELLS[:6]))
    assert list(data.sample_sheet["type"]) == list(SHEET["type"][:6])


def test_measurements_are_not_groups():
    columns = {
        "cluster": [str(n % 30) for n in range(90)],
        "day": ["0", "2.5", "7"] * 30,
        "n_genes": [str(45 + n % 30) for n in range(90)],
        "share": [str(n % 30 / 100) for n in range(90)],
        "barcode": [f"c{n}" for n in range(90)],
    }
    assert batch_columns(columns) == ["cluster", "day"]


def test_the_command_adds_up_choices_and_saves_them(files):
    choices = "keep=type=B,type=NK", "leave_out_samples=cell0", "leave_out_samples=cell2"
    arguments = ["infer", "table.csv", "--sample-sheet", "sheet.csv", "--method", "pearson"]
    arguments += ["-o", "out.csv", *(f"--prepare={choice}" for choice in choices)]
    assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
    data = Store().list()[0].data
    assert data.samples == tuple(cell for n, cell in enumerate(CELLS) if n > 2 and n % 3 != 1)
    assert "Kept only 16 samples where type is B or NK." in map(str, data.steps)


@pytest.mark.parametrize("name", DECLARED)
def test_each_input_is_an_option_and_an_argument(name):
    assert name in inspect.signature(grnapp.load).parameters
    for subcommand in "infer", "study":
        assert f"{option_of(name)} " in CliRunner().invoke(app, [subcommand, "--help"]).output


@pytest.mark.parametrize("name", ["regulators", "gene_names", "sample_sheet", "known"])
def test_no_output_replaces_an_input(name, files):
    arguments = ["table.csv", option_of(name), "sheet.csv", "-o", "sheet.csv"]
    for subcommand in ["infer"], ["study", "--vary", "seed=1,2"]:
        with pytest.raises(InputError, match="input"):
            CliRunner().invoke(app, [*subcommand, *arguments], catch_exceptions=False)


def test_each_front_end_words_the_remedy(files):
    TABLE.set_axis(list("pqrstuvwx")).iloc[:, :8].set_axis(list("abcdefgh"), axis=1).to_csv("t.csv")
    assert "with --genes-in." in command("inspect", "t.csv").stderr
    with pytest.raises(InputError, match=r"with `genes_in`\.") as refused:
        grnapp.load("t.csv")
    assert refused.value.worded(label_of).endswith("with Swap genes and samples.")


def test_a_new_file_is_not_read_like_the_one_before():
    inputs = Inputs("a.xlsx", sheet="main", regulators=["A"]).choosing(most_variable=5)
    assert inputs.choosing(source="b.csv").choices == {"regulators": ["A"], "most_variable": 5}


def test_a_shortened_list_can_end_a_sentence():
    assert (some_of("abc", 3), some_of("abcde", 3)) == ("a, b, c", "a, b, c and 2 more")
    assert not some_of(["x" * 50]).endswith(".")


@pytest.mark.parametrize(
    ("names", "called"),
    [
        (["barcodes.tsv.gz", "features.tsv.gz", "matrix.mtx.gz"], "10x data"),
        (["GSM1_b_barcodes.tsv", "GSM1_b_genes.tsv", "GSM1_b_matrix.mtx"], "GSM1_b (10x data)"),
        (["liver_10.txt", "liver_11.txt"], "liver (2 sample files)"),
    ],
)
def test_several_files_are_named_as_a_whole(names, called):
    assert name_of_files(names) == called


def test_other_files_are_read_against_the_data_and_say_how():
    listed = Upload("tfs.csv", b"id,gene,Is TF?\nx1,A,yes\nx2,B,no\nx3,C,yes\n")
    edges = pd.DataFrame({"tf_symbol": "p", "tf_id": "A", "target_symbol": "q", "target_id": ["D"]})
    data = grnapp.load(TABLE, regulators=listed, sample_sheet=SHEET[:20], known=edges)
    assert (data.regulators, data.inputs.lists["regulators"]) == (("A", "C"), ("A", "C"))
    assert data.known.genes == ("A", "D")
    steps = " ".join(map(str, data.steps))
    assert "20 of 24 samples matched" in steps
    assert '1 gene without a yes in "Is TF?"' in steps


def test_gene_names_let_a_list_of_ids_meet_a_table_of_names():
    names = Upload("names.csv", b"id,name\nENSG00001,A\nENSG00002,B\n")
    data = grnapp.load(TABLE, regulators=["ENSG00002"], gene_names=names)
    assert (data.regulators, data.genes[:2]) == (("B",), ("A", "B"))
