import numpy as np
import pytest

import grnapp
from grnapp.errors import InputError
from grnapp.read.expression.reading import read_dataset
from grnapp.resources.downloads import download_folder
from grnapp.resources.real_examples import REAL_EXAMPLES, get_example
from tests.resources.look_alikes import genome, simulation


def sheet_of(example):
    return [line.split("\t") for line in example.sample_sheet.read_text().splitlines()]


@pytest.mark.parametrize("name", REAL_EXAMPLES)
def test_an_example_loads_with_its_design_and_is_downloaded_once(mirror, name):
    real = REAL_EXAMPLES[name]
    example = get_example(real)
    data = grnapp.load(example.expression, sample_sheet=example.sample_sheet)
    assert sorted(row[0] for row in sheet_of(example)[1:]) == sorted(data.samples)
    assert get_example(real) == example
    assert mirror.asked == [each.address for each in (real.source, *real.source.needs)]


def test_the_design_of_the_time_course_comes_from_its_names(mirror):
    sheet = sheet_of(get_example(REAL_EXAMPLES["nitrate"]))
    assert sheet[:2] == [
        ["sample", "condition", "time", "replicate"],
        ["T0_1", "start", "0 min", "1"],
    ]
    assert ["C5_2", "KCl", "5 min", "2"] in sheet
    assert ["N120_3", "nitrate", "120 min", "3"] in sheet


def test_the_cells_keep_their_counts_and_types(mirror):
    example, genes = get_example(REAL_EXAMPLES["pbmc"]), genome("human")
    read, counts = read_dataset(example.expression), simulation().counts(depth=3, dispersion=0.3)
    assert list(read.genes) == list(genes.symbol)
    assert np.array_equal(read.values.toarray(), counts[genes.index])
    assert [row[1] for row in sheet_of(example)[:3]] == ["cell_type", "B", "NK"]


def test_a_deletion_is_named_as_the_table_names_its_gene(mirror):
    deleted = [row[-1] for row in sheet_of(get_example(REAL_EXAMPLES["precise"]))]
    assert deleted == ["deleted", *[""] * 58, "b0001", "b0001"]


def test_a_broken_download_leaves_no_example(mirror):
    mirror.answers[""] = "cut"
    with pytest.raises(InputError, match="Could not download"):
        get_example(REAL_EXAMPLES["pbmc"])
    assert not list(download_folder().iterdir())
