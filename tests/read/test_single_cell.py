import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from grnapp.data import limits
from grnapp.data.matrix import dense
from grnapp.errors import InputError
from grnapp.read.cells.files import Upload
from grnapp.read.expression.reading import read_dataset

GENES = ["TP53", "MYC", "SOX2", "GATA1", "JUN"]
COUNTS = np.random.default_rng(0).poisson(4, (8, 5)).astype(np.float32)
LOGGED = np.log1p(COUNTS)
SCALED = LOGGED - LOGGED.mean(axis=0)


def cells(values=COUNTS, layers=None, raw=None, index=GENES, **var):
    obs = pd.DataFrame({"type": list("aabbaabb")}, index=[f"cell{i}" for i in range(8)])
    data = anndata.AnnData(values, obs, pd.DataFrame(var, index=index), layers=layers)
    if raw is not None:
        data.raw = cells(raw)
    return data


def saved(data, folder):
    data.write_h5ad(folder / "cells.h5ad")
    return folder / "cells.h5ad"


@pytest.fixture(params=["in memory", "on disk"])
def read(request, tmp_path):
    def read(data, **options):
        return read_dataset(
            saved(data, tmp_path) if request.param == "on disk" else data, **options
        )

    return read


@pytest.mark.parametrize(
    ("data", "layer", "values"),
    [
        (cells(SCALED, {"a": LOGGED, "umis": sparse.csr_matrix(COUNTS)}), "umis", COUNTS),
        (cells(LOGGED, raw=COUNTS), "raw", COUNTS),
        (cells(SCALED, {"counts": COUNTS / 3}, raw=LOGGED), "counts", COUNTS / 3),
        (cells(SCALED, raw=sparse.csr_matrix(LOGGED)), "raw", LOGGED),
        (cells(None, {"counts": COUNTS, "logged": LOGGED}), "counts", COUNTS),
        (cells(COUNTS, {"counts": COUNTS + 1}), "X", COUNTS),
        (cells(LOGGED, {"unspliced": COUNTS, "detected": np.sign(COUNTS)}), "X", LOGGED),
        (cells(SCALED, {"errors": LOGGED}), "X", SCALED),
    ],
)
def test_counts_are_preferred(read, data, layer, values):
    dataset = read(data)
    assert dataset.layer == layer
    assert dataset.notes[0].startswith(f"Read the layer {layer}")
    np.testing.assert_array_equal(dense(dataset.values), values)


def test_raw_has_genes_of_its_own_and_x_can_be_chosen(read):
    data = cells(SCALED, raw=COUNTS)[:, :3].copy()
    assert (read(data).genes, read(data).layers) == (tuple(GENES), ("X", "raw"))
    np.testing.assert_array_equal(read(data, layer="X").values, SCALED[:, :3])
    with pytest.raises(InputError, match=r'no layer "counts". Choose one of: X, raw'):
        read(data, layer="counts")


@pytest.mark.parametrize(
    "kinds", [("GEX", "ADT"), ("Gene Expression", "Antibody Capture"), ("rna", "protein")]
)
def test_only_genes_are_kept(read, kinds):
    dataset = read(cells(modality=[kinds[0]] * 3 + [kinds[1]] * 2))
    assert dataset.genes == tuple(GENES[:3])


def test_biotypes_are_no_kinds_of_feature(read):
    assert len(read(cells(biotype=["mRNA"] * 3 + ["lncRNA"] * 2)).genes) == 5


@pytest.mark.parametrize("index", ["01234", "03578"])
def test_numbered_genes_take_the_symbols_under_any_heading(read, index):
    ids = [f"ENSG{i:011}" for i in range(5)]
    dataset = read(cells(index=list(index), genome=["hg38"] * 5, first=ids, second=GENES))
    assert dataset.genes == tuple(GENES)
    assert dataset.aliases[ids[1]] == "MYC"


def test_an_unknown_encoding_matters_only_where_it_is_needed(tmp_path):
    path = saved(cells(), tmp_path)
    with h5py.File(path, "r+") as file:
        file["obs/type"].attrs["encoding-type"] = "novel"
    dataset = read_dataset(path)
    assert (dataset.genes, dataset.annotations) == (tuple(GENES), {})
    assert "obs/type" in dataset.warnings[0]
    with h5py.File(path, "r+") as file:
        file["X"].attrs["encoding-type"] = "novel"
    with pytest.raises(InputError, match='stores X as "novel'):
        read_dataset(path)


def inflate(path, key, shape):
    with h5py.File(path, "r+") as file:
        if isinstance(file[key], h5py.Group):  # As pandas 3's text is saved.
            key += "/values"
        attributes, dtype = dict(file[key].attrs), file[key].dtype
        del file[key]
        file.create_dataset(key, shape, dtype, chunks=True).attrs.update(attributes)
    return path


@pytest.mark.parametrize(
    ("values", "key", "shape"),
    [
        (COUNTS, "X", (30_000, 30_000)),
        (COUNTS, "obs/_index", (2 * 10**9,)),
        (COUNTS, "obs/type/codes", (10**9,)),
        (sparse.csr_matrix(COUNTS), "X/indices", (10**9,)),
    ],
)
def test_an_h5ad_that_claims_more_than_it_holds(tmp_path, values, key, shape):
    with pytest.raises(InputError, match="claims"):
        read_dataset(inflate(saved(cells(values), tmp_path), key, shape))


def test_indices_beyond_a_sparse_matrix_are_refused(tmp_path):
    path = saved(cells(sparse.csr_matrix(COUNTS)), tmp_path)
    with h5py.File(path, "r+") as file:
        file["X/indices"][0] = 10**9
    with pytest.raises(InputError, match="damaged"):
        read_dataset(path)


@pytest.mark.parametrize(
    ("key", "shape"), [("matrix", (200_000, 400_000)), ("row_attrs/Gene", (2 * 10**9,))]
)
def test_a_loom_that_claims_more_than_it_holds(tmp_path, key, shape):
    with h5py.File(tmp_path / "cells.loom", "w") as file:
        file["matrix"], file["row_attrs/Gene"] = COUNTS.T, GENES
        file.create_group("col_attrs")
    with pytest.raises(InputError, match="claims"):
        read_dataset(inflate(tmp_path / "cells.loom", key, shape))


KINDS = ["Gene Expression"] * 2 + ["Peaks"] * 3


def tenx_h5(folder):
    values = sparse.csr_array(COUNTS)
    with h5py.File(folder / "cells.h5", "w") as file:
        file.create_group("matrix").update(
            {key: getattr(values, key) for key in ("data", "indices", "indptr")}
            | {"shape": (5, 8), "barcodes": list("abcdefgh"), "features/feature_type": KINDS}
            | {"features/id": GENES, "features/name": GENES}
        )
    return folder / "cells.h5"


def tenx_files(entries=1):
    features = "".join(f"{g}\t{g}\t{kind}\n" for g, kind in zip(GENES, KINDS, strict=True))
    matrix = f"%%MatrixMarket matrix coordinate integer general\n5 3 {entries}\n1 1 4\n"
    parts = {"matrix.mtx": matrix, "features.tsv": features, "barcodes.tsv": "a\nb\nc\n"}
    return [Upload(name, text.encode()) for name, text in parts.items()]


def with_labels(features, barcodes):
    labels = {"features.tsv": features, "barcodes.tsv": barcodes}
    return [tenx_files()[0], *(Upload(name, text.encode()) for name, text in labels.items())]


@pytest.mark.parametrize(
    ("header", "row"),
    [('"x"\n', '"{}" "{}"\n'), (",0\n", "{},{}\n"), ("", "{}\t{}\n"), ("barcode\n", "{1}\n")],
)
def test_tenx_labels_that_went_through_r_or_pandas(header, row):
    features, barcodes = (
        header + "".join(row.format(*each) for each in enumerate(names, 1))
        for names in (GENES, ["a|1", "b|1", "c|1"])
    )
    dataset = read_dataset(with_labels(features, barcodes))
    assert (dataset.genes, dataset.samples) == (tuple(GENES), ("a|1", "b|1", "c|1"))


def test_one_barcode_too_many_is_not_taken_for_a_header():
    with pytest.raises(InputError, match="from the same folder"):
        read_dataset(with_labels("\n".join(GENES), "AAAC\nAAAG\nAAAT\nAACA\n"))


def test_a_tenx_file_without_kinds_of_feature(tmp_path):
    with h5py.File(path := tenx_h5(tmp_path), "r+") as file:
        del file["matrix/features/feature_type"]
    assert read_dataset(path).genes == tuple(GENES)


def test_a_loom_with_barcodes_and_escaped_letters(tmp_path):
    with h5py.File(tmp_path / "cells.loom", "w") as file:
        file["matrix"], file["row_attrs/Gene"] = COUNTS.T, ["TGF&#946;1", "A&lt", *GENES[2:]]
        file["col_attrs/barcode"] = list("abcdefgh")
    dataset = read_dataset(tmp_path / "cells.loom")
    assert (dataset.genes[:2], dataset.samples[0]) == (("TGFβ1", "A&lt"), "a")


@pytest.mark.parametrize("key", ["matrix/indptr", "matrix/barcodes", "matrix/features/name"])
def test_a_tenx_file_that_claims_more_than_it_holds(tmp_path, key):
    with pytest.raises(InputError, match="claims"):
        read_dataset(inflate(tenx_h5(tmp_path), key, (2 * 10**9,)))


def test_a_matrix_market_file_that_claims_more_than_it_holds():
    with pytest.raises(InputError, match="claims 1,000,000,000 entries"):
        read_dataset(tenx_files(entries=10**9))


def test_peaks_do_not_count_towards_the_limit(tmp_path, monkeypatch):
    sources = [tenx_files(), tenx_h5(tmp_path), saved(cells(feature_types=KINDS), tmp_path)]
    monkeypatch.setattr(limits, "MAX_GENES", 2)
    for source in sources:
        assert read_dataset(source).genes == ("TP53", "MYC")
    monkeypatch.setattr(limits, "MAX_GENES", 1)
    for source in sources:
        with pytest.raises(InputError, match="has 2 genes"):
            read_dataset(source)
