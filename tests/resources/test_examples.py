import pandas as pd
import pytest

from grnapp.resources.examples import EXAMPLES, write_examples


def files_of(example):
    paths = [example.expression, example.regulators, example.sample_sheet, example.known_edges]
    return [path for path in paths if path is not None]


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_an_examples_files_belong_together(example):
    expression = pd.read_csv(example.expression, sep="\t", index_col="gene")
    edges = pd.read_csv(example.known_edges, sep="\t")
    assert "Simulated" in example.description
    assert f"{len(expression):,} genes in {expression.shape[1]} samples" in example.description
    assert {*edges.regulator, *edges.target} <= set(expression.index)
    if example.regulators:
        assert set(edges.regulator) <= set(example.regulators.read_text().split())
    if example.sample_sheet:
        sheet = pd.read_csv(example.sample_sheet, sep="\t")
        assert list(sheet["sample"]) == list(expression.columns)
        assert (pd.crosstab(sheet.condition, sheet.batch) == 16).all(axis=None)


def test_the_shipped_files_are_what_the_simulator_writes(tmp_path):
    write_examples(tmp_path)
    shipped = [path for example in EXAMPLES.values() for path in files_of(example)]
    assert {path.name for path in shipped} == {path.name for path in tmp_path.iterdir()}
    for path in shipped:
        # Compared as a boolean: pytest takes minutes to describe how two long texts differ.
        same = path.read_text() == (tmp_path / path.name).read_text()
        assert same, f"{path.name} is stale: run python -m grnapp.resources.examples"
