import io
import random
from pathlib import Path

import pandas as pd
import pytest

from grnapp.errors import InputError
from grnapp.read.cells.files import Upload
from grnapp.read.sample_sheet import UnpairedSheetError, read_sample_sheet

SAMPLES = ("a-1", "b-1", "c-1")


def noted(text, samples=SAMPLES, **how):
    return read_sample_sheet(Upload("sheet.csv", text.encode()), samples, **how)


def read(text, samples=SAMPLES, **how):
    return noted(text, samples, **how).value


def sheet_of(names):
    """Each name's place is its group. The rows are reversed, so that order cannot pair them."""
    return "name,group\n" + "".join(f"{name},g{i}\n" for i, name in [*enumerate(names)][::-1])


@pytest.mark.parametrize(
    "text",
    [
        "sample,batch\nc-1,NA\nother,3\na-1,01\nb-1,2\n",
        "batch;file\n01;out/A.1.sorted.bam\nNA;c.1.bam\n2;b.1.bam\n",
        "batch\nb-1\t2\na-1\t01\nc-1\tNA\n",
        "#Id\tLot\n#The id\tThe lot\n#STRING\tSTRING\n#1\t1\nID\tbatch\nb-1\t2\na-1\t01\nc-1\tNA\n",
        "#SampleID\tbatch\n#q2:types\tcategorical\nb-1\t2\na-1\t01\nc-1\tNA\n",
        "#Sample ID\tbatch\nb-1\t2\na-1\t01\nc-1\tNA\n",
        "About,About\nsample,batch\nb-1,2\na-1,01\nc-1,NA\n",
        "[Header]\nDate,1\n[Data]\nid,batch,lane\nb-1,2,1\na-1,01,1\nc-1,NA,2\n",
        "sample,c-1,a-1,b-1\nbatch,NA,01,2\ntissue,leaf,root,leaf\n",
    ],
)
def test_rows_follow_the_samples(text):
    assert read(text)["batch"].to_dict() == {"a-1": "01", "b-1": "2", "c-1": "NA"}


@pytest.mark.parametrize(
    "form",
    [
        "{}_ReadsPerGene.out.tab",
        "star/{}Aligned.sortedByCoord.out.bam",
        "salmon/{}/quant.sf",
        "{}_S7_L001_R1_001.fastq.gz",
        "X.home.me.bams.{}.markdup.bam",
        "FPKM.{}",
        "{} normalised signal",
    ],
)
def test_what_tools_add_to_names_is_ignored(form):
    names = ["ctrl_1", "ctrl_10", "ctrl_2", "heat_1"]
    long = [form.format(name) for name in names]
    for samples, listed in (names, long), (long, names):
        assert read(sheet_of(listed), samples)["group"].tolist() == ["g0", "g1", "g2", "g3"]


@pytest.mark.parametrize(
    ("samples", "listed"),
    [
        (["CD8._m1", "CD4._m1"], ["CD8+_m1", "CD4+_m1"]),
        (["cd8+_m1", "cd8-_m1"], ["CD8+_m1", "CD8-_m1"]),
        (["Apc....1", "Kras....1"], ["Apc+/- 1", "Kras+/- 1"]),
        (["WT1", "KO1"], ["wt_1", "ko_1"]),
        (["X1.a", "X2.a"], ["1-a", "2-a"]),
        (["GSM1234_leaf.CEL.gz", "GSM1235_root.CEL.gz"], ["GSM1234", "GSM1235"]),
    ],
)
def test_rewritten_names(samples, listed):
    assert read(sheet_of(listed), samples)["group"].tolist() == ["g0", "g1"]


@pytest.mark.parametrize(
    ("samples", "listed", "message"),
    [
        (["CD8._m1", "CD8._m1.1"], ["CD8-_m1", "CD8+_m1"], r"CD8\+_m1 and CD8-_m1 could each mean"),
        (["CD8._m1", "CD8._m1.1"], ["CD8+_m1"], "could mean CD8._m1, CD8._m1.1"),
        (["s1.bam", "s1.sorted.bam"], ["s1", "s2"], "s1 could mean s1.bam, s1.sorted.bam"),
        (["CD8+_m1", "CD8+_m2"], ["CD8-_m1", "CD8-_m2"], "none of the samples"),
        (["CD8+_m1", "CD8+_m2"], ["CD8_m1", "CD8_m2"], "none of the samples"),
        (["ctrl_a", "ctrl_b"], ["heat_a", "heat_b"], "none of the samples"),
        (["ctrl_1", "ctrl_2"], ["1", "2"], "none of the samples"),
        (["a", "a (2)"], ["a", "a"], "rows that differ"),
    ],
)
def test_a_doubtful_match_is_refused(samples, listed, message):
    with pytest.raises(InputError, match=message):
        read(sheet_of(listed), samples)


@pytest.mark.parametrize("seed", range(5))
def test_names_that_r_rewrote_are_paired_rightly_or_refused(seed):
    draw, paired = random.Random(seed), 0
    for _ in range(40):
        names = [*{f"T{draw.choice('+- _')}{draw.choice('abcdefgh')}": 0 for _ in range(4)}]
        samples = [name.translate(str.maketrans("+- ", "...")) for name in names]
        samples = [
            s + f".{samples[:i].count(s)}" * (s in samples[:i]) for i, s in enumerate(samples)
        ]
        try:
            groups = read(sheet_of(names), samples)["group"].tolist()
        except InputError:
            continue
        paired += 1
        assert groups == [f"g{i}" for i in range(len(names))]
    assert paired > 15


def test_a_sample_that_the_sheet_lacks_is_blank_and_counted():
    sheet = noted("id,group\na-1,x\nc-1,y\n")
    assert sheet.value["group"].tolist() == ["x", "", "y"]
    assert "2 of 3 samples matched" in sheet.notes[0]
    assert sheet.warnings == ("The sample sheet lacks 1 sample: b-1.",)


def test_decimal_commas():
    assert read("id;time\na-1;0\nb-1;2,5\nc-1;NA\n")["time"].tolist() == ["0", "2.5", "NA"]


def test_a_sheet_without_a_header():
    assert read("c-1,z\na-1,x\nb-1,y\n")["Column 2"].tolist() == ["x", "y", "z"]


def test_row_numbers_do_not_name_numbered_samples():
    sheet = read(",mouse,group\n1,3,z\n2,1,x\n3,2,y\n", ["1", "2", "3"])
    assert sheet["group"].tolist() == ["x", "y", "z"]


def test_a_data_frame_indexed_by_numbered_samples():
    frame = pd.DataFrame({"group": list("zxy")}, [30, 10, 25])
    assert read_sample_sheet(frame, ["10", "25", "30"]).value["group"].tolist() == list("xyz")


def test_rows_are_paired_by_order_only_on_request():
    text = "Run,batch\nSRR1,x\nSRR2,y\nSRR3,z\n"
    with pytest.raises(UnpairedSheetError, match="pair_by_order") as question:
        read(text)
    assert question.value.pairs[:2] == [["Sample", "Run", "batch"], ["a-1", "SRR1", "x"]]
    sheet = noted(text, pair_by_order=True)
    assert sheet.value["batch"].tolist() == ["x", "y", "z"]
    assert "by the order" in sheet.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [("batch\n1\n2\n", "2 rows below its header"), (sheet_of(SAMPLES), "in other rows")],
)
def test_an_order_that_cannot_be_right(text, message):
    with pytest.raises(InputError, match=message):
        read(text, pair_by_order=True)


def test_a_workbook_gives_the_sheet_that_names_the_samples():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.DataFrame([[1, 2, 3], [4, 5, 6]], ["TP53", "MYC"], SAMPLES).to_excel(
            book, sheet_name="a"
        )
        pd.DataFrame({"group": list("xyz")}, SAMPLES).to_excel(book, sheet_name="design")
    sheet = read_sample_sheet(Upload("all.xlsx", file.getvalue()), SAMPLES)
    assert sheet.value["group"].tolist() == ["x", "y", "z"]
    assert "all.xlsx, sheet design" in sheet.notes[0]


@pytest.mark.parametrize("name", ["workspace.RData", "seurat5.rds", "deseq.rds"])
def test_a_sheet_from_r(name):
    sheet = read_sample_sheet(Path(__file__).parent / "r_files" / name, ["s3", "s1"])
    assert sheet.value["group"].tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sample,batch\nx,1\ny,1\nz,2\n", "names none of the samples"),
        ("sample,batch\na-1,1\n", "names only 1 of 3 samples"),
        ("id,batch\na-1,1\na-1,2\nb-1,1\nc-1,1\n", "rows that differ for the sample a-1"),
        ("one,other\na-1,b-1\nb-1,c-1\nc-1,a-1\n", "both name the samples"),
    ],
)
def test_a_sheet_that_does_not_fit(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_titles_pair_with_the_names_of_geos_files():
    titles = ["WT_1", "WT_2", "KO_1"]
    samples = [f"GSM10000{i}_{title}" for i, title in enumerate(titles)]
    assert list(read(sheet_of(titles), samples)["group"]) == ["g0", "g1", "g2"]
    with pytest.raises(UnpairedSheetError):
        read(sheet_of("123"), [f"GSM10000{i}_{i}" for i in (1, 2, 3)])
