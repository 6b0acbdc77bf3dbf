import json
import os
import shlex
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import grnapp
from grnapp.cli import app
from grnapp.data.saved_inputs import SavedInputs
from grnapp.export.repeating import repeat_of
from grnapp.methods.recipe import build_recipe
from grnapp.methods.saved_recipe import SavedRecipe
from grnapp.ranking.provenance import Inferred
from grnapp.read.gene_lists import parse_gene_list
from grnapp.resources.examples import EXAMPLES
from grnapp.runs import Store
from grnapp.runs.saved_data import read_data, write_data

SETTINGS = {
    "members": "plsnet,partial-correlation",
    "rule": "mean",
    "draws": 8,
    "plsnet.weight": 2.5,
    "partial-correlation.correction": "background",
}
RECIPE = SavedRecipe.of(build_recipe("consensus", SETTINGS))
ODD_NAME = "-my 'data' $(x);.tsv"


@pytest.fixture
def counts():
    return pd.read_csv(EXAMPLES["rnaseq"].expression, sep="\t", index_col=0).iloc[:150]


def pasted_list_and_batches(counts, path):
    counts.to_csv(path, sep="\t")
    sheet = pd.DataFrame({"sample": counts.columns, "=day's run": np.resize(["-1", "+/+"], 96)})
    return grnapp.load(
        path,
        regulators=parse_gene_list(", ".join([*counts.index[:12].str.lower(), "absent"])),
        targets=counts.index[5:40],
        sample_sheet=sheet,
        preparation=grnapp.Preparation(
            most_variable=60,
            normalise_depth=False,
            batch_column="=day's run",
            samples=tuple(counts.columns[10:]),
        ),
    )


def renamed_genes(counts, path):
    counts.T.to_csv(path, sep="\t")
    names = {gene: f"name {999 - place // 2}, b" for place, gene in enumerate(counts.index[:90])}
    return grnapp.load(path, regulators=counts.index[:20], gene_names=names)


def everything_listed(counts, path):
    counts.to_csv(path, sep="\t")
    preparation = grnapp.Preparation(most_variable=20)
    return grnapp.load(path, regulators=counts.index, preparation=preparation)


def numbered_genes(counts, path):
    counts.iloc[0] = 0
    counts.rename(index={counts.index[1]: counts.index[0]}).to_csv(path, sep="\t")
    preparation = grnapp.Preparation(merge_duplicates=False)
    return grnapp.load(path, regulators=counts.index[[0, 3, 4, 5]], preparation=preparation)


def samples_with_commas(counts, path):
    counts.columns = [f'wt, "rep" {number}' for number in range(96)]
    counts.to_csv(path, sep="\t")
    preparation = grnapp.Preparation(samples=tuple(counts.columns[10:]))
    return grnapp.load(path, regulators=counts.index[:12], preparation=preparation)


def one_group_of_many(counts, path):
    counts.to_csv(path, sep="\t")
    sheet = pd.DataFrame(
        {"type": ["B", "T, naive", "NK"] * 32, "donor": [1, 2, 3, 4] * 24}, counts.columns
    )
    preparation = grnapp.Preparation(
        keep={"type": "T, naive"}, leave_out={"donor": 1}, leave_out_samples=counts.columns[1]
    )
    return grnapp.load(path, sample_sheet=sheet, preparation=preparation)


def a_folder_for_each_sample(counts, path):
    files = [path.parent / sample / "quant.tsv" for sample in counts]
    for file, (_, column) in zip(files, counts.items(), strict=True):
        file.parent.mkdir()
        pd.DataFrame({"count": column, "other": column // 2}).to_csv(file)
    return grnapp.load(files, roles={"other": "values"})


def a_file_for_each_sample(counts, path):
    files = [path.with_name(f"{sample}.txt") for sample in counts.columns[:8]]
    for file in files:
        counts[file.stem].to_csv(file, sep="\t", header=False)
    return grnapp.load(files)


@pytest.mark.parametrize(
    "loaded",
    [
        pasted_list_and_batches,
        renamed_genes,
        everything_listed,
        numbered_genes,
        samples_with_commas,
        one_group_of_many,
        a_file_for_each_sample,
        a_folder_for_each_sample,
    ],
)
def test_the_command_gives_the_same_ranking(loaded, counts, tmp_path, monkeypatch):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    data = loaded(counts, tmp_path / ODD_NAME)
    ranking = grnapp.infer(data, settings=SETTINGS, seed=7)
    grnapp.save(ranking, "all.zip", top=20)
    with zipfile.ZipFile("all.zip") as archive:
        archive.extractall()
    repeat = repeat_of(ranking.provenance)
    assert not repeat.notes
    assert (tmp_path / "README.txt").read_text("utf-8").endswith(f"\n{repeat.command}\n")

    outcome = CliRunner().invoke(app, repeat.arguments[1:], catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    again = Store().list()[0].ranking()
    assert (again.regulators, again.targets) == (ranking.regulators, ranking.targets)
    np.testing.assert_array_equal(again.scores, ranking.scores)


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_a_shell_passes_on_exactly_the_arguments(network, tmp_path):
    inputs = SavedInputs([ODD_NAME], {"sheet": '`a` "b" $HOME\\ *'})
    data = replace(network.result.data, inputs=inputs)
    repeat = repeat_of(Inferred(data, RECIPE, 7, {}))
    echo = shlex.join([sys.executable, "-c", "import sys; print(*sys.argv[1:], sep='\\n')"])
    printed = subprocess.check_output(["sh", "-c", f"{echo} {repeat.command}"], cwd=tmp_path)
    assert printed.decode().splitlines() == repeat.arguments
    assert repeat.arguments[2] == f"./{ODD_NAME}"


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        ({"inputs": SavedInputs()}, "came from Python"),
        (
            {"genes": ("#a", "b"), "inputs": SavedInputs(["t"], lists={"targets": ["#a", "b"]})},
            "#a",
        ),
    ],
)
def test_what_the_command_cannot_repeat_is_said(changes, note, network):
    data = replace(network.result.data, inputs=SavedInputs(["data.tsv"]))
    assert not repeat_of(Inferred(data, RECIPE, 7, {})).notes
    assert note in " ".join(repeat_of(Inferred(replace(data, **changes), RECIPE, 7, {})).notes)


@pytest.mark.parametrize("loaded", [pasted_list_and_batches, renamed_genes, numbered_genes])
def test_a_run_that_kept_no_inputs_is_repeated_from_its_data(loaded, counts, tmp_path, monkeypatch):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    data = loaded(counts, tmp_path / "counts.tsv")
    write_data(tmp_path, data)
    saved = json.loads((tmp_path / "data.json").read_text())
    inputs, _ = saved.pop("inputs"), saved.pop("step_kinds")
    flags = {f"{name.removesuffix('s')}_list": True for name in inputs["lists"]}
    flags |= {"gene_names": True} if "gene_names" in inputs["tables"] else {}
    saved["options"] = inputs["choices"] | inputs["preparation"] | flags
    (tmp_path / "data.json").write_text(json.dumps(saved))

    old = read_data(tmp_path)
    assert [step.kind for step in old.steps[1:2]] == ["orientation"]
    repeat = repeat_of(Inferred(old, RECIPE, 7, {}))
    (tmp_path / "inputs").mkdir()
    for name, content in repeat.files.items():
        (tmp_path / name).write_bytes(content)
    CliRunner().invoke(app, repeat.arguments[1:], catch_exceptions=False)
    again = Store().list()[0].data
    assert (again.regulators, again.targets) == (data.regulators, data.targets)
    np.testing.assert_array_equal(again.values, data.values)
