import pytest

from grnapp.data.gene_matching import match_genes, sole_genes
from grnapp.read.cells.files import Upload
from grnapp.read.gene_lists import parse_gene_list, read_gene_list

NAMES = ("TP53", "NA", "MYC")


@pytest.mark.parametrize(
    "text",
    [
        "TP53\nNA\nMYC\nTP53",
        '\ufeff"TP53"\r\n\r\n"NA" \r\n"MYC"\r\n',
        "# from a paper\nGene symbol\nTP53\nNA\nMYC\n",
        "TP53, NA, MYC",
        "TP53 NA MYC",
        "TP53\tNA\tMYC\n",
        "Species\tSymbol\nHomo sapiens\tTP53\nHomo sapiens\tNA\nHomo sapiens\tMYC\n",
    ],
)
def test_files_and_pasted_text(text):
    assert read_gene_list(Upload("list.txt", text.encode())) == parse_gene_list(text) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        '"","x"\n"1","TP53"\n"2","NA"\n"3","MYC"\n',
        '"x"\n"1" "TP53"\n"2" "NA"\n"3" "MYC"\n',
        ",0\n0,TP53\n1,NA\n2,MYC\n",
        "My list of factors\ntf_name\nTP53\nNA\nMYC\n",
        "TF,family\nTP53,p53\nNA,other\nMYC,bHLH\n",
        "TP53,0.9\nNA,0.5\nMYC,0.1\n",
        "Details,\nsymbol,score\nTP53,1\nNA,2\nMYC,3\nTotal,6\n",
    ],
)
def test_a_column_of_a_table(text):
    assert read_gene_list(Upload("list.csv", text.encode())) == NAMES


def test_a_list_that_runs_on_over_lines():
    assert len(read_gene_list(Upload("list.txt", b"JUN, FOS, ATF3\nKLF4, IRF7, MYC\nRELA\n"))) == 7


def test_an_exact_match_comes_before_a_loose_one():
    assert match_genes(["dl"], ["Dl", "dl"]).matched == ("dl",)


def test_loose_matches_and_misses():
    genes = ["Sox2", "ENSG00000000003.14", "JUN", "ATF3|467", "AC0123.1"]
    names = ["SOX 2", "ENSG00000000003", "ENSG00000000005.2", "atf3", "AC0123.2", "JUN"]
    match = match_genes(names, genes, {"ENSG00000000005": "JUN"})
    assert (match.matched, match.misses) == (tuple(genes[:4]), ("AC0123.2",))
    assert match.summary == "5 of 6 matched"


def test_tf_is_a_heading_unless_it_is_a_gene():
    assert match_genes(["TF", "JUN"], ["JUN"]).summary == "1 of 1 matched"
    assert match_genes(["TF", "JUN"], ["JUN", "TF"]).matched == ("TF", "JUN")


def test_a_name_that_starts_like_a_comment_stays():
    text = "!Series_title x\n!!! a remark\n![a](b)\nMYC\n"
    assert read_gene_list(Upload("list.txt", text.encode())) == ("![a](b)", "MYC")
    assert parse_gene_list(text) == ("![a](b)", "MYC")


def test_a_name_has_a_sole_gene_only_if_one_fits_best():
    genes, aliases = ("Abc", "ABC", "TP53|7157", "x|1", "x|2"), {"Abc": "ABC", "id": "gone"}
    found = sole_genes(["tp53", "abc", "Abc", "x", "id"], genes, aliases)
    assert list(found.items()) == [("Abc", "Abc"), ("tp53", "TP53|7157")]
