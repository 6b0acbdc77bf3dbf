import numpy as np
import pandas as pd
import pytest

from grnapp.read.expression.reading import AmbiguousOrientationError, Upload, read_dataset


def table(rows, columns):
    values = np.random.default_rng(0).random((len(rows), len(columns))).round(4)
    return pd.DataFrame(values, rows, columns)


def saved(frame, **options):
    return Upload("table.csv", frame.to_csv(**options).encode())


def numbered(stem, count):
    return [f"{stem}{i + 1}" for i in range(count)]


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize(
    ("genes", "samples"),
    [
        (numbered("G", 10), numbered("S", 10)),
        (["ATF3", "KLF4", "IRF7", "RELA", "CEBPB"], numbered("liver_", 40)),
        (numbered("ENSG0000000000", 5), ["HeLa", "a549", "u-87", "k562"]),
        (numbered("x", 5), numbered("GSM10000", 50)),
        (numbered("contig_", 400), list("abcdef")),
    ],
)
def test_names_and_shape_settle_it(genes, samples, transposed):
    frame = table(genes, samples)
    assert read_dataset(saved(frame.T if transposed else frame)).genes == tuple(genes)


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("shape", [(10, 10), (500, 10), (6, 50)])
def test_a_header_without_row_names_holds_genes(shape, index):
    frame = table(range(shape[0]), numbered("v", shape[1]))
    assert read_dataset(saved(frame, index=index)).values.shape == shape
    assert read_dataset(frame).values.shape == shape


def test_an_unclear_table_is_asked_about():
    frame = table(numbered("a", 12), numbered("b", 10))
    with pytest.raises(
        AmbiguousOrientationError, match=r"12 rows.*10 columns.*`genes_in`"
    ) as asked:
        read_dataset(saved(frame))
    assert asked.value.preview[0][:2] == ["", "b1"]
    assert asked.value.preview[1][:2] == ["a1", str(frame.iloc[0, 0])]
    assert read_dataset(saved(frame), genes_in="columns").genes[0] == "b1"
    assert read_dataset(saved(frame), regulators=["A3", "a4"]).genes[0] == "a1"


def test_samples_without_gene_names_are_asked_about():
    with pytest.raises(AmbiguousOrientationError):
        read_dataset(saved(table(range(50), numbered("sample", 5)), index=False))


def test_flipping_twice_restores_everything():
    dataset = read_dataset(Upload("t.csv", b"id,symbol,a,b\nE1,JUN,1,2\nE2,FOS,3,4\nE3,MYC,5,6\n"))
    flipped = dataset.flipped()
    assert (flipped.genes, flipped.genes_in) == (("a", "b"), "columns")
    assert flipped.values.tolist() == [[1, 2], [3, 4], [5, 6]]
    assert flipped.flipped().aliases["E1"] == "JUN"
