import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grnapp.errors import InputError
from grnapp.read.expression.reading import Upload, read_dataset

GENES = ("TP53", "MYC", "SOX2")
SAMPLES = ("s1", "s2", "s3", "s4")
VALUES = [[1.5, 2, 3.25, 4], [5, 6.5, 7, 8], [9, 10, 11.75, 1200]]
BODY = "TP53,1.5,2,3.25,4\nMYC,5,6.5,7,8\nSOX2,9,10,11.75,1200\n"
CLEAN = "gene,s1,s2,s3,s4\n" + BODY


def read(text, encoding="utf-8", **options):
    return read_dataset(Upload("table.txt", text.encode(encoding)), **options)


SAME_TABLE = {
    "tabs": CLEAN.replace(",", "\t"),
    "aligned spaces": "  " + CLEAN.replace(",", "   "),
    "bars": CLEAN.replace(",", "|"),
    "padded": CLEAN.replace(",", " , "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "thousands points": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "titles": 'Table S1, part 2\n# made by "x\n\n' + CLEAN + "\nValues are TPM\n",
    "padded title": "Table S1,,,,\n,,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "R's short header": "s1,s2,s3,s4\n" + BODY,
    "empty corner": '"","s1","s2","s3","s4"\n' + BODY,
    "commented header": "# a remark\n#" + CLEAN,
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "trailing delimiters below": "gene,s1,s2,s3,s4\n" + BODY.replace("\n", ",\n"),
    "row numbers": "".join(f"{i or ''},{line}\n" for i, line in enumerate(CLEAN.split())),
    "groups above": ",control,control,heat,heat\n" + CLEAN,
    "numbered rows above": "group,a,a,b,b\nrep,1,2,1,2\n" + CLEAN,
    "a row of batches": "gene,s1,s2,s3,s4\nBatch,1,1,2,2\n" + BODY,
    "totals": CLEAN + "Total,15.5,18.5,22,1212\n",
    "repeated header": CLEAN.replace("MYC", "gene,s1,s2,s3,s4\nMYC"),
    "long": "gene,sample,tpm\n"
    + "".join(
        f"{g},{s},{VALUES[i][j]}\n" for i, g in enumerate(GENES) for j, s in enumerate(SAMPLES)
    ),
}


@pytest.mark.parametrize("way", SAME_TABLE)
def test_the_same_table_saved_another_way(way):
    dataset = read(SAME_TABLE[way])
    assert (dataset.genes, dataset.samples) == (GENES, SAMPLES)
    assert dataset.values.T.tolist() == VALUES


NAMES = ["NA", "nan", "None", "001", "2310009E13", "Müller", "l(2)gl", "a b", "a,b", "β-cat", "5'x"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    genes=st.lists(st.sampled_from(NAMES), min_size=2, unique=True),
    samples=st.integers(2, 9),
    seed=st.integers(0, 1000),
    delimiter=st.sampled_from(",;\t "),
    decimal=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    transposed=st.booleans(),
)
def test_what_is_written_is_read_back(
    genes, samples, seed, delimiter, decimal, encoding, ending, quoting, transposed
):
    genes = [gene for gene in genes if encoding != "cp1252" or "β" not in gene] + ["TP53"]
    names = [f"sample{i}" for i in range(samples)]
    values = np.random.default_rng(seed).normal(0, 50, (len(genes), samples)).round(2)
    rows = [["id", *names]]
    rows += [[g, *(str(v).replace(".", decimal) for v in values[i])] for i, g in enumerate(genes)]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting)
    writer.writerows(zip(*rows, strict=True) if transposed else rows)
    dataset = read(text.getvalue(), encoding)
    assert (dataset.genes, dataset.samples) == (tuple(genes), tuple(names))
    assert np.array_equal(dataset.values.T, values.astype(np.float32))


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(
            st.integers(0, len(CLEAN)), st.integers(0, 20), st.text(',;\t"#\n 1.x-', max_size=4)
        ),
        max_size=5,
    )
)
def test_a_damaged_file_is_read_or_refused_with_a_message(edits):
    text = CLEAN
    for place, removed, added in edits:
        text = text[:place] + added + text[place + removed :]
    try:
        dataset = read(text)
    except InputError as error:
        refusal = str(error)
    else:
        refusal = None
        assert dataset.values.shape == (len(dataset.samples), len(dataset.genes))
    assert refusal is None or "table.txt" in refusal


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("gene,s1,s2\n", "no rows of numbers"),
        (CLEAN.replace("6.5", "high"), r'line 3, column 3 \(s2\): "high" is not a number'),
        (CLEAN.replace("6.5", "-Inf"), "MYC in s2 is infinite"),
        (CLEAN.replace("6.5", "1e99"), "MYC in s2 is infinite"),
        (CLEAN[:-12], "line 4: 3 cells where other lines have 5"),
        (CLEAN + "MYCN", "line 5 with a name and no values"),
        (CLEAN.replace("MYC", '"MYC'), "line 3: a cell never ends"),
        ("G1,G2\n#DIV/0!,2.5\n1.5,3\n2.5,1\n", 'line 2, column 1 .*"#DIV/0!"'),
        ("gene,s1,s2\n,1.5,2\n,3,4.5\n", "column of gene names is empty"),
        ("gene;s1;s2\n" + "g;1.234;567\n" * 12, "1.234 could be a decimal number or 1234"),
        ("gene;s1;s2\ng;1.472;567\nh;20;301\n", "1.472 could be a decimal number or 1472"),
        ("gene;s1;s2\n" + "g;12;567\n" * 400 + "h;1.472;3\n", "1.472 could be"),
        ("%PDF-1.4\n1 2 3", "not a table"),
        ("<!DOCTYPE html>\n<p>404</p>", "not a table"),
    ],
)
def test_bad_input_names_the_place(text, message):
    with pytest.raises(InputError, match=f"table.txt.*{message}"):
        read(text)


def test_missing_values_in_their_many_spellings():
    dataset = read("gene,a,b,c\nG1,NA,,1.5\nG2,null,2,#N/A\nG3,3,n/a,-\nG4,NA,NA,NA\n")
    assert np.isnan(dataset.values).sum(axis=0).tolist() == [2, 2, 2, 3]


def test_a_sample_that_starts_with_gaps_is_still_a_sample():
    rows = "".join(f"G{i},{'NA' if i < 400 else 1.5},2.5,3\n" for i in range(500))
    assert read("gene,a,b,c\n" + rows).samples == ("a", "b", "c")


def test_feature_counts_positions_are_not_samples():
    rows = "".join(f"g{i}\t1\t10\t90\t+\t81\t{i}\t7\n" for i in range(400))
    text = "# Program:featureCounts\nGeneid\tChr\tStart\tEnd\tStrand\tLength\ta.bam\tb.bam\n"
    dataset = read(text + rows + "last\tX;X\t1;5\t3;9\t+;+\t8\t1\t2\n")
    assert dataset.samples == ("a.bam", "b.bam")
    assert dataset.values[:, -1].tolist() == [1, 2]


def test_symbols_are_shown_and_ids_stay_as_aliases():
    dataset = read(
        "id,EntrezGeneID,gene_name,description,a,b\nENSG00000000001,100287102,TP53,a protein,1,2\n"
        "ENSG00000000002,4609,,an enzyme,3,4\nENSG00000000003,17,JUN,a factor,5,6\n"
    )
    assert dataset.genes == ("TP53", "ENSG00000000002", "JUN")
    assert dataset.samples == ("a", "b")
    assert dataset.aliases["ENSG00000000001"] == dataset.aliases["100287102"] == "TP53"


@pytest.mark.parametrize("corner", ["", "gene,", "ID,", ","])
def test_numbers_can_name_genes(corner):
    dataset = read(f"{corner}s1,s2\n7157,1,2\n0460,3,4\n100287102,5,6\n")
    assert dataset.genes == ("7157", "0460", "100287102")


def test_numbers_can_name_samples():
    assert read("id,15,15,30\nABF1,1,2,3\nACE2,4,5,6\n").samples == ("15", "15 (2)", "30")


def test_a_table_without_a_header_keeps_its_first_gene():
    assert read(BODY).genes == GENES


def test_rows_of_text_describe_the_samples():
    dataset = read("gene,s1,s2,s3,s4\ngroup,a,a,b,b\n" + BODY)
    assert dataset.sample_sheet["group"].tolist() == ["a", "a", "b", "b"]


def test_columns_that_describe_samples_are_not_genes():
    dataset = read(
        "sample,tissue,batch,IDS,run\n#1,liver,1,0.5,2\n#2,lung,2,1.5,3\n#3,lung,2,1,3\n"
    )
    assert (dataset.genes, dataset.samples) == (("IDS", "run"), ("#1", "#2", "#3"))
    assert dataset.annotations == {"tissue": ("liver", "lung", "lung"), "batch": ("1", "2", "2")}


def test_names_that_became_dates_are_pointed_out():
    assert "2-Sep" in read(CLEAN.replace("MYC", "2-Sep")).warnings[0]


def test_genes_that_look_like_numbers_can_head_columns():
    assert read("001,NA,2310009E13,TP53\n1.5,2,3,1\n2.5,3,1,1\n").genes[:2] == ("001", "NA")
    assert read("A,B\n1,2\n2,5\n3,1\n4,4\n").genes == ("A", "B")


def test_a_name_that_starts_like_a_comment_keeps_its_row():
    assert read(CLEAN.replace("MYC", "![a](b)")).genes == ("TP53", "![a](b)", "SOX2")
