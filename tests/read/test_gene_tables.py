"""Lists and tables of names whose columns are chosen by the data."""

import random
import string
from pathlib import Path

import pytest

from grnapp.data.gene_matching import GenePool
from grnapp.read.cells.files import Upload
from grnapp.read.gene_lists import parse_gene_list, read_gene_tables
from grnapp.read.gene_names import read_gene_names
from grnapp.read.gene_sets import read_gene_sets

SYMBOLS = ("TP53", "MYC", "SOX2", "GATA1", "JUN", "FOS", "EGFR", "ACTB")
IDS = tuple(f"ENSG{i:011}" for i in range(100, 108))
ENTREZ = ("7157", "4609", "6657", "2623", "3725", "2353", "1956", "60")
FAMILIES = ("p53", "bHLH", "JUN", "JUN", "bZIP", "bZIP", "bHLH", "bZIP")


def table(columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return Upload("list.tsv", "".join("\t".join(map(str, row)) + "\n" for row in rows).encode())


def chosen(columns, genes, role="regulators"):
    return read_gene_tables(table(columns)).choose(GenePool(genes), role)


def shuffled_under_any_headings(columns, seed):
    draw = random.Random(seed)
    draw.shuffle(columns)
    return {"".join(draw.choices(string.ascii_lowercase, k=7)): column for column in columns}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("genes", [SYMBOLS, IDS, ENTREZ])
def test_the_column_that_matches_is_the_list(genes, seed):
    columns = [SYMBOLS, IDS, ENTREZ, FAMILIES, [f"{each}.1" for each in ENTREZ], range(1, 9)]
    listed = chosen(shuffled_under_any_headings(columns, seed), (*genes, "1", "2", "3"))
    assert listed.value == genes
    assert "from the column" in listed.notes[0]


def test_a_familiar_heading_gives_way_to_a_match():
    assert chosen({"TF_ID": [f"{i}-t1" for i in IDS], "Gene_ID": IDS}, IDS).value == IDS


def test_regulators_beside_their_targets():
    columns = {"target": SYMBOLS, "TF": ["TP53", "MYC"] * 4}
    assert chosen(columns, SYMBOLS).value == ("TP53", "MYC")
    assert chosen(columns, SYMBOLS, "targets").value == SYMBOLS


@pytest.mark.parametrize("heading", ["Is TF?", "is_tf", "isTF", "TF", "Regulator?", "keep"])
@pytest.mark.parametrize("words", [("Yes", "No"), ("TRUE", "FALSE"), (1, 0), ("x", "")])
def test_a_flag_is_honoured(heading, words):
    flags = [words[0]] * 5 + [words[1]] * 3
    listed = chosen(
        {"id": IDS, "Symbol": SYMBOLS, heading: flags, "TF motif?": flags[::-1]}, SYMBOLS
    )
    assert listed.value == SYMBOLS[:5]
    assert f'3 genes without a yes in "{heading}"' in listed.notes[-1]


@pytest.mark.parametrize(("heading", "role"), [("Essential", "regulators"), ("Is TF?", "targets")])
def test_a_flag_about_something_else_is_pointed_out(heading, role):
    listed = chosen({"Symbol": SYMBOLS, heading: ["yes", "no"] * 4}, SYMBOLS, role)
    assert listed.value == SYMBOLS
    assert heading in listed.warnings[0]


def test_a_flag_whose_heading_is_in_the_upper_of_two_rows():
    text = b"About,,Is TF?\nID,Name,\nE1,TP53,Yes\nE2,ACTB,No\nE3,JUN,Yes\n"
    assert read_gene_tables(Upload("list.csv", text)).choose().value == ("TP53", "JUN")


def test_a_kind_that_reads_like_a_heading_is_no_header():
    listed = read_gene_tables(Upload("list.csv", b"TP53,TF\nMYC,TF\nJUN,TF\n"))
    assert listed.choose().value == ("TP53", "MYC", "JUN")


def test_a_list_from_r():
    workspace = read_gene_tables(Path(__file__).parent / "r_files/frame.rds")
    assert workspace.choose(GenePool(SYMBOLS)).value == SYMBOLS[:6]


@pytest.mark.parametrize(
    "text",
    [
        "['recA', 'recN', 'sulA']",
        "[recA, recN, sulA]",
        "{'recA',\n 'recN', 'sulA'}",
        'genes <- c("recA", "recN",\n  "sulA")',
        "c(\u201crecA\u201d, \u201crecN\u201d, \u201csulA\u201d)",
        '[1] "recA" "recN"\n[3] "sulA"',
        "Index(['recA', 'recN', 'sulA'], dtype='object', name='gene')",
        "gene,log2FC,padj\nrecA,2.1,0.01\nrecN,1.5,0.02\nsulA,3,0.001",
        "     logFC  P.Value\nrecA   2.1     0.01\nrecN   1.5     0.02\nsulA   3.0    0.001",
        "Hit\tDirection\nrecA\tup\nrecN\tup\nsulA\tdown",
        "genes\nrecA, recN\nsulA, recA",
        "- recA\n- recN\n- sulA",
        "Gene Pathway\nrecA SOS\nrecN SOS\nsulA SOS",
    ],
)
def test_pasted_code_and_tables(text):
    assert parse_gene_list(text) == ("recA", "recN", "sulA")


def test_brackets_and_primes_in_names_stay():
    assert parse_gene_list("l(2)gl, beta'COP, Su(H)") == ("l(2)gl", "beta'COP", "Su(H)")
    assert parse_gene_list("['l(2)gl', \"beta'COP\"]") == ("l(2)gl", "beta'COP")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("ids", [IDS, ENTREZ])
def test_names_are_the_symbols_wherever_they_stand(ids, seed):
    others = [[f"{each}.7" for each in IDS], [f"the gene {s}" for s in SYMBOLS], ["coding"] * 8]
    file = table(shuffled_under_any_headings([ids, SYMBOLS, *others], seed))
    names = read_gene_names(file, GenePool(ids)).value
    assert [names.get(each) or names[f"{each}.7"] for each in ids] == list(SYMBOLS)


def test_two_columns_are_id_and_name_whatever_they_hold():
    names = read_gene_names(table({"from": SYMBOLS, "to": IDS}), GenePool(SYMBOLS)).value
    assert names["TP53"] == IDS[0]


def test_gene_sets_lose_quotes_and_weights():
    text = b'"A, B"\t"first"\t"TP53"\t"MYC"\t\t\nC\t\tJUN,1.0\tFOS,1.0\n'
    assert read_gene_sets(Upload("sets.gmt", text)) == {
        "A, B": ["TP53", "MYC"],
        "C": ["JUN", "FOS"],
    }
