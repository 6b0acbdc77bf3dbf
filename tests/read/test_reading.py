import bz2
import gzip
import hashlib
import io
import lzma
import subprocess
import sys
import tarfile
import zipfile
from datetime import date

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import mmwrite

from grnapp.data import limits
from grnapp.errors import InputError
from grnapp.prepare.loading import load
from grnapp.read.expression.reading import SheetChoiceError, Upload, read_dataset

GENES = ["NA", "001", *(f"Gene{i}" for i in range(38))]
IDS = [f"ENSG{i:011}" for i in range(40)]
SAMPLES = [f"GSM1000{i:02}" for i in range(12)]
random = np.random.default_rng(0)
COUNTS = pd.DataFrame(
    random.poisson(np.outer(random.lognormal(-1, 2.5, 40), np.linspace(0.5, 2, 12))), GENES, SAMPLES
)
TSV = COUNTS.rename_axis("ID_REF").to_csv(sep="\t", lineterminator="\n")


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def workbook(**sheets):
    content = io.BytesIO()
    with pd.ExcelWriter(content, engine="xlsxwriter") as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name)
    return Upload("book.xlsx", content.getvalue())


def annotated():
    cells = pd.DataFrame(
        {"type": ["a", "b"] * 6}, index=pd.Index(SAMPLES, dtype=object), dtype=object
    )
    genes = pd.DataFrame({"gene_symbols": GENES}, index=pd.Index(IDS, dtype=object), dtype=object)
    return anndata.AnnData(sparse.csr_matrix(COUNTS.T.to_numpy()), cells, genes)


def h5ad(folder):
    annotated().write_h5ad(folder / "cells.h5ad")
    return folder / "cells.h5ad"


def loom(folder):
    with h5py.File(folder / "cells.loom", "w") as file:
        file["matrix"] = COUNTS.to_numpy()
        file["row_attrs/Gene"], file["row_attrs/Accession"] = GENES, IDS
        file["col_attrs/CellID"] = SAMPLES
    return folder / "cells.loom"


def tenx_h5(folder):
    matrix = sparse.csc_array(COUNTS.to_numpy())
    with h5py.File(folder / "cells.h5", "w") as file:
        for key in ("data", "indices", "indptr", "shape"):
            file[f"GRCh38/{key}"] = getattr(matrix, key)
        file["GRCh38/genes"], file["GRCh38/gene_names"] = IDS, GENES
        file["GRCh38/barcodes"] = SAMPLES
    return folder / "cells.h5"


def tenx_files():
    matrix = io.BytesIO()
    mmwrite(matrix, sparse.coo_array(np.vstack([COUNTS, np.full(12, 900)])))
    features = "".join(f"{i}\t{g}\tGene Expression\n" for i, g in zip(IDS, GENES, strict=True))
    return [
        Upload("matrix.mtx.gz", gzip.compress(matrix.getvalue())),
        Upload("features.tsv", f"{features}CD3\tCD3\tAntibody Capture\n".encode()),
        Upload("barcodes.tsv", "\n".join(SAMPLES).encode()),
    ]


def in_folder(files, folder):
    for file in files:
        (folder / file.name).write_bytes(file.content)
    return folder


def one_sample_files(line="{}\t{}\n", top="", bottom="__no_feature\t999\n"):
    return [
        Upload(
            f"{sample}.counts.txt",
            (top + "".join(line.format(*pair) for pair in column.items()) + bottom).encode(),
        )
        for sample, column in COUNTS.items()
    ]


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as tar:
        for file in files:
            entry = tarfile.TarInfo(f"run/{file.name}")
            entry.size = len(file.content)
            tar.addfile(entry, io.BytesIO(file.content))
    return Upload("run.tar.gz", content.getvalue())


def gct(version="#1.2\n40\t12\n"):
    frame = COUNTS.rename_axis("Description").reset_index().set_index(pd.Index(IDS, name="Name"))
    return Upload("a.gct", (version + frame.to_csv(sep="\t")).encode())


def series_matrix(table=TSV, end="!series_matrix_table_end\n"):
    traits = "\t".join(f'"tissue: {tissue}"' for tissue in ["liver", "lung"] * 6)
    text = f'!Series_title\t"A study"\n!Sample_characteristics_ch1\t{traits}\n'
    return Upload("GSE1.txt", f"{text}!series_matrix_table_begin\n{table}{end}".encode())


def soft_dataset():
    subset = f"^SUBSET = 1\n!subset_description = 0 min\n!subset_sample_id = {SAMPLES[1]}\n"
    text = f"^DATABASE = Geo\n{subset}!subset_type = time\n^DATASET = GDS1\n#ID_REF = id\n"
    return Upload("GDS1.soft", f"{text}!dataset_table_begin\n{TSV}!dataset_table_end\n".encode())


def soft_family():
    text = "^SERIES = GSE1\n"
    for sample, column in COUNTS.items():
        rows = "".join(f"{gene}\tP\t{value}\n" for gene, value in column.items())
        text += f"^SAMPLE = {sample}\n!sample_table_begin\nID_REF\tCALL\tVALUE\n{rows}"
        text += "!sample_table_end\n"
    return Upload("GSE1_family.soft", text.encode())


WAYS = {
    "gzip": lambda _: Upload("a.tsv.gz", gzip.compress(TSV.encode())),
    "bzip2": lambda _: Upload("a.tsv.bz2", bz2.compress(TSV.encode())),
    "xz": lambda _: Upload("a.tsv.xz", lzma.compress(TSV.encode())),
    "zip": lambda _: Upload("a.zip", zipped({"x/a.tsv": TSV, "__MACOSX/x/._a.tsv": "\0"})),
    "Excel": lambda _: workbook(about=pd.DataFrame({"note": ["by us"]}), counts=COUNTS),
    "Parquet": lambda _: Upload("a.parquet", COUNTS.to_parquet()),
    "DataFrame": lambda _: COUNTS.T,
    "DataFrame of text": lambda _: COUNTS.astype(str).rename_axis("gene").reset_index(),
    "AnnData": lambda _: annotated(),
    "h5ad": h5ad,
    "gzipped h5ad": lambda folder: Upload("a.h5ad.gz", gzip.compress(h5ad(folder).read_bytes())),
    "loom": loom,
    "10x h5": tenx_h5,
    "10x files": lambda _: tenx_files(),
    "10x folder": lambda folder: in_folder(tenx_files(), folder),
    "10x tar": lambda _: tarred(tenx_files()),
    "HTSeq": lambda _: one_sample_files()[::-1],
    "HTSeq folder": lambda folder: in_folder(one_sample_files(), folder),
    "STAR": lambda _: one_sample_files("{}\t{}\t0\t1\n", "N_unmapped\t9\t9\t9\n", ""),
    "salmon": lambda _: one_sample_files("{}\t90\t0.5\t{}\n", "Name\tLength\tTPM\tNumReads\n", ""),
    "GCT": lambda _: gct(),
    "series matrix": lambda _: series_matrix(),
    "SOFT dataset": lambda _: soft_dataset(),
    "SOFT family": lambda _: soft_family(),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_format_gives_the_same_prepared_values(way, tmp_path):
    expected = load(Upload("a.tsv", TSV.encode()))
    found = load(WAYS[way](tmp_path))
    assert (found.genes, found.samples) == (expected.genes, tuple(SAMPLES))
    assert np.array_equal(found.values, expected.values)
    assert len(found.checksum) == 64


def test_files_bring_their_sample_sheets(tmp_path):
    assert read_dataset(series_matrix()).annotations["tissue"][:2] == ("liver", "lung")
    assert read_dataset(soft_dataset()).annotations["time"][:2] == ("", "0 min")
    cells = read_dataset(h5ad(tmp_path))
    assert not isinstance(cells.values, np.ndarray)
    assert cells.sample_sheet.loc[SAMPLES[1], "type"] == "b"


def test_both_colours_of_a_series_describe_its_samples():
    file = series_matrix()
    second = "\t".join(["!Sample_characteristics_ch2", *["tissue: pool"] * 12]).encode()
    content = file.content.replace(b"!series_matrix_table_b", second + b"\n!series_matrix_table_b")
    described = read_dataset(Upload(file.name, content)).annotations
    assert (described["tissue"][0], described["tissue_ch2"][0]) == ("liver", "pool")


@pytest.mark.parametrize(
    ("piece", "count", "message"),
    [
        (b"\n", 11_000_000, "too many rows"),
        (b"\n", 5_000_000, "millions of lines that are empty"),
        (b"1.5,", 9_000_000, "a line of over 32 MB"),
        (b"1.5,", 1_100_000, "too many rows or columns"),
    ],
)
def test_endless_lines_are_refused(piece, count, message):
    with pytest.raises(InputError, match=message):
        read_dataset(Upload("a.csv", piece * count))


def test_the_empty_rest_of_a_sheet_is_no_fault():
    text = TSV + "\t\n" * (2**20 - 41)
    assert read_dataset(Upload("a.tsv", text.encode())).values.shape == (12, 40)


def test_gct_with_sample_annotations():
    text = "#1.3\n2\t2\t1\t1\nid\tsymbol\ta\tb\ndose\tna\t1\t10\np1\tJUN\t1\t2\np2\tFOS\t3\t4\n"
    dataset = read_dataset(Upload("a.gct", text.encode()))
    assert (dataset.genes, dataset.annotations) == (("JUN", "FOS"), {"dose": ("1", "10")})


def test_two_genes_that_excel_gave_one_date_stay_apart():
    counts = (COUNTS + 20).rename({"Gene1": "1-Mar", "Gene2": "1-Mar"}).rename_axis("gene")
    data = load(Upload("counts.csv", counts.to_csv().encode()))
    assert {"1-Mar", "1-Mar (2)"} <= set(data.genes)
    assert any("into dates (1-Mar)" in warning for warning in data.warnings)


def test_a_workbook_with_several_tables_is_asked_about():
    book = workbook(first=COUNTS, second=COUNTS[:5].rename({"001": date(2020, 9, 2)}))
    with pytest.raises(SheetChoiceError, match="`sheet`") as asked:
        read_dataset(book)
    assert asked.value.sheets == ("first", "second")
    second = read_dataset(book, sheet="second")
    assert (len(second.genes), second.genes_in) == (5, "rows")
    assert "into dates (2020-09-02)" in second.warnings[0]
    with pytest.raises(SheetChoiceError, match='no sheet "third"'):
        read_dataset(book, sheet="third")


@pytest.mark.parametrize("way", ["gzip", "xz", "zip", "Excel", "Parquet", "gzipped h5ad", "GCT"])
def test_a_file_that_is_cut_short_is_refused(way, tmp_path):
    file = WAYS[way](tmp_path)
    with pytest.raises(InputError, match="cut short"):
        read_dataset(Upload(file.name, file.content[: len(file.content) // 2]))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("no such file.tsv", "Cannot open no such file.tsv"),
        (series_matrix(TSV.split("\n")[0] + "\n"), "supplementary files"),
        (series_matrix(end=""), "cut short"),
        (gct("#1.2\n41\t12\n"), "declares 41 genes"),
        (tenx_files()[0], "no features.tsv"),
        ([*tenx_files()[:2], Upload("barcodes.tsv", b"AAAC\n")], "from the same folder"),
        ([Upload("a.tsv", TSV.encode()), Upload("b.tsv", TSV.encode())], "each holds one sample"),
        (Upload("a.h5", b"\x89HDF\r\n\x1a\n123"), "a.h5 cannot be read"),
        (Upload("a.rds", gzip.compress(b"X\n\0\0\0\3\0\4")), "a.rds cannot be read as an R file"),
        (pd.DataFrame({"G1": [1, "high", 3], "G2": [1, 2, 3]}), 'row 2, column G1: "high"'),
        (pd.DataFrame(), "no expression values"),
        (np.ones((5, 5)), "ndarray is none of them"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(InputError, match=message):
        read_dataset(source)


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"a.tsv": content})])
def test_a_small_archive_that_unpacks_to_too_much(pack, monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks to too much"):
        read_dataset(Upload("small", pack(b"0" * 2**23)))


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_SAMPLES", "MAX_GENES", "MAX_DENSE_VALUES"])
def test_limits(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(InputError, match="limit"):
        read_dataset(Upload("a.tsv", TSV.encode()))


def test_a_plain_table_is_recorded_and_needs_no_heavy_library(tmp_path):
    path = tmp_path / "a.tsv"
    path.write_bytes(TSV.encode())
    dataset = read_dataset(path)
    assert (dataset.source, dataset.checksum) == ("a.tsv", hashlib.sha256(TSV.encode()).hexdigest())
    code = "import sys, grnapp; grnapp.load(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, path], text=True).split()
    assert not {"pandas", "scipy", "h5py", "pyarrow", "clevercsv"} & set(modules)
