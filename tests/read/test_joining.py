"""Long tables, and samples in files of their own."""

import io
import shutil
from datetime import date

import numpy as np
import pandas as pd
import pytest

from grnapp.errors import InputError
from grnapp.read.expression.reading import ColumnRoleError, Upload, read_dataset
from tests.read.made_up import NAMINGS, assert_holds, counts, saved

random = np.random.default_rng(0)
SAMPLES = NAMINGS["groups"](6)
GENES = [f"ENSG{i:011}" for i in range(30)]
COUNTS = pd.DataFrame(counts(random, 30, 6) + 10, GENES, SAMPLES)
LONG = COUNTS.rename_axis("g").reset_index().melt("g", var_name="s", value_name="v")


@pytest.mark.parametrize("sample", ["variable", "name", "Tissue", "cell_type", "Probe_Nr"])
@pytest.mark.parametrize("order", ["gsv", "sgv", "vsg"])
@pytest.mark.parametrize("index", [False, True])
def test_a_long_table_is_known_by_its_repeats(sample, order, index):
    table = LONG[list(order)].rename(columns={"g": "Gen", "s": sample, "v": "Wert"})
    assert_holds(read_dataset(saved(table, index=index)), COUNTS)
    assert_holds(read_dataset(table), COUNTS)


def test_a_long_table_brings_its_sample_sheet_and_best_measure():
    table = LONG.assign(tpm=LONG.v / 7, dose=LONG.s.str[-1].astype(int), arm=LONG.s.str[:4])
    dataset = read_dataset(saved(table.rename(columns={"v": "count"}), index=False))
    assert_holds(dataset, COUNTS)
    assert dataset.annotations == {"dose": tuple("123123"), "arm": ("ctrl",) * 3 + ("heat",) * 3}
    with pytest.raises(ColumnRoleError, match="which column holds the values: v, w"):
        read_dataset(LONG.assign(w=LONG.v / 7))
    assert_holds(read_dataset(LONG.assign(w=LONG.v / 7), roles="v=values"), COUNTS)


def test_a_condition_and_a_replicate_together_name_a_sample():
    table = LONG.assign(s=LONG.s.str[:4], rep=LONG.s.str[-1].astype(int))
    assert_holds(read_dataset(saved(table, index=False)), COUNTS)
    with pytest.raises(InputError, match="several rows for the same g and s"):
        read_dataset(table.drop(columns="rep"))


def test_a_word_in_a_long_table_is_refused_even_in_its_first_row():
    text = LONG.to_csv(index=False).replace(",ctrl_1,", ",ctrl_1,about ", 1)
    with pytest.raises(InputError, match=r"about \d+. is not a number"):
        read_dataset(Upload("long.csv", text.encode()))


def test_absent_pairs_are_zero_only_where_zeros_are_never_listed():
    sparse = LONG.assign(v=LONG.v % 4)
    found = read_dataset(sparse[sparse.v > 0])
    assert_holds(found, (COUNTS % 4).loc[list(found.genes), list(found.samples)])
    for table in LONG, sparse:
        assert np.isnan(read_dataset(table[:-1]).values[-1, -1])


def write(folder, path, **columns):
    for sample, values in COUNTS.items():
        file = folder / path.format(sample)
        file.parent.mkdir(parents=True, exist_ok=True)
        named = {key.format(sample): make(values) for key, make in columns.items()}
        pd.DataFrame(named).rename_axis("Name").to_csv(file, sep="\t")


def length(values):
    return pd.Series(range(900, 930), values.index)


def salmon(folder):
    write(folder, "{}/quant.sf", Length=length, TPM=lambda v: v / 7, NumReads=lambda v: v)
    write(folder, "{}/aux_info/ambig_info.tsv", UniqueCount=lambda v: v + 1)
    (folder / "ctrl_1" / "cmd_info.json").write_text("{}")


def feature_counts(folder):
    write(folder, "{}.txt", Start=length, Length=length, **{"bam/{}.bam": lambda v: v})
    for sample in SAMPLES:
        (folder / f"{sample}.txt.summary").write_text("Status\ta.bam\nAssigned\t9\n")


FOLDERS = {
    "salmon": salmon,
    "featureCounts": feature_counts,
    "deeper": lambda f: write(f, "{}_quant/out/abundance.tsv", est_counts=lambda v: v, tpm=length),
    "StringTie": lambda f: write(
        f, "{}.gene_abund.tab", Coverage=lambda v: v * 3, FPKM=lambda v: v / 2, TPM=lambda v: v
    ),
    "unknown tool": lambda f: write(f, "{}/Ergebnis.txt", Laenge=length, Anzahl=lambda v: v),
    "STAR's names": lambda f: write(f, "{}_ReadsPerGene.out.tab", n=lambda v: v),
}


@pytest.mark.parametrize("tool", FOLDERS)
def test_a_folder_of_samples_is_joined_zipped_or_not(tool, tmp_path):
    FOLDERS[tool](tmp_path / "run")
    assert_holds(read_dataset(tmp_path / "run"), COUNTS)
    assert_holds(
        read_dataset(shutil.make_archive(tmp_path / "all", "zip", tmp_path, "run")), COUNTS
    )


def test_files_of_one_name_need_their_folders(tmp_path):
    salmon(tmp_path)
    paths = sorted(tmp_path.glob("*/quant.sf"), reverse=True)
    assert_holds(read_dataset(paths), COUNTS)
    assert_holds(read_dataset(paths, roles="TPM=values"), COUNTS / 7)
    with pytest.raises(InputError, match=r"Several files are called quant\.sf"):
        read_dataset([Upload(path.name, path.read_bytes()) for path in paths])


@pytest.mark.parametrize("row", [0, 5])
def test_a_row_that_excel_shows_as_dates_is_named(row):
    table = COUNTS.astype(object).rename({GENES[row]: date(2023, 9, 2)}).rename_axis("gene")
    table.iloc[row] = [date(1900, 6, day) for day in range(1, 7)]
    content = io.BytesIO()
    table.to_excel(content, engine="xlsxwriter")
    with pytest.raises(InputError, match=r"is a date.*format the cells as Number"):
        read_dataset(Upload("a.xlsx", content.getvalue()))


@pytest.mark.parametrize("index", [False, True])
def test_stacked_files_of_one_sample_are_a_long_table(index):
    table = LONG.set_axis(["target_id", "sample", "est_counts"], axis=1).assign(tpm=LONG["v"] / 7)
    assert_holds(read_dataset(saved(table, index=index)), COUNTS)


@pytest.mark.parametrize("packed", [False, True])
def test_a_sample_folder_without_its_result_is_named(tmp_path, packed):
    runs = tmp_path / "all" / "salmon"
    for sample in SAMPLES:
        (runs / sample / "logs").mkdir(parents=True)
        (runs / sample / "logs" / "salmon_quant.log").write_text("started")
        COUNTS[sample].rename("NumReads").rename_axis("Name").to_csv(runs / sample / "quant.sf")

    def read():
        folder = runs.parent
        return read_dataset(shutil.make_archive(folder, "zip", folder) if packed else folder)

    assert not read().warnings
    (runs / "heat_2" / "quant.sf").unlink()
    assert len(read().samples) == 5
    assert read().warnings == (
        "These folders have no file like quant.sf, so give no sample: heat_2.",
    )
