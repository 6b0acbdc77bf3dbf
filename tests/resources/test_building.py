import pandas as pd
import pytest

from grnapp.read.cells.files import Upload, read_single_file
from grnapp.read.gene_index import read_gene_index
from grnapp.resources.organisms import building
from grnapp.resources.organisms.layouts import functions, genes, regulation
from tests.resources.look_alikes import GAF_ROW, rda

ONTOLOGY = """format-version: 1.2

[Term]
id: GO:1
name: broad
namespace: biological_process

[Term]
id: GO:2
name: narrow
namespace: biological_process
is_a: GO:1 ! broad

[Term]
id: GO:3
name: step
namespace: biological_process
relationship: part_of GO:2 ! narrow

[Term]
id: GO:4
name: brake
namespace: biological_process
relationship: negatively_regulates GO:2 ! narrow

[Term]
id: GO:5
name: obsolete process
namespace: biological_process
is_obsolete: true

[Typedef]
id: part_of
"""


def rows(text):
    return [line.split("\t") for line in text.splitlines()[1:]]


def gene_table(*each):
    return pd.DataFrame(each, columns=genes.COLUMNS)


def edge_table(*each):
    return pd.DataFrame([edge.split() for edge in each], columns=["regulator", "target", "sign"])


def test_scraps_of_names_are_no_symbols():
    labels = ["NLP7, NLP", "CO", "&#945;1-COP", "RBL", "RBL", "2+", "P", "two words", *["ID"] * 4]
    table = pd.DataFrame({"label": labels, "description": ""}, [f"g{n}" for n in range(12)])
    read = genes.diane_genes(read_single_file(Upload("genes.rda", rda(plant=table))), "plant")
    assert list(read.symbol) == ["NLP7", "CO", "\u03b11-COP", "RBL", "RBL", *[""] * 7]


def test_a_description_loses_the_escapes_of_its_gff():
    text = b"locus_tag,gene_name,gene_product,synonyms\nb1922,fliA,RNA polymerase%2C sigma 28,\n"
    assert (
        genes.precise_genes(Upload("g.csv", text), "").description[0] == "RNA polymerase, sigma 28"
    )


def test_a_gene_belongs_to_the_processes_above_its_own():
    annotations = [
        ("A", "involved_in", "GO:3", ""),
        ("B", "involved_in", "GO:4", ""),
        ("C", "NOT|involved_in", "GO:2", ""),
        ("D", "involved_in", "GO:5", ""),
        ("PAP1", "involved_in", "GO:1", "AT1G56650|MYB75"),
        ("E", "involved_in", "GO:1", "YAL068W-A|a protein"),
    ]
    text = "!gaf-version: 2.2\n" + "".join(GAF_ROW.format(*each) for each in annotations)
    table = functions.gaf(Upload("a", text.encode()), "", Upload("b", ONTOLOGY.encode()))
    assert table.groupby("name").gene.agg(sorted).to_dict() == {
        "broad": ["A", "AT1G56650", "YAL068W-A"],
        "narrow": ["A"],
        "step": ["A"],
        "brake": ["B"],
    }


def test_a_later_table_adds_names_only_where_one_gene_is_meant():
    first = gene_table(
        ("E1", "A", "", "1", ""),
        ("E2", "", "two", "", ""),
        ("E3", "C", "three", "3", ""),
        ("E4", "D", "four", "3", ""),
        ("E5", "F", "five", "", ""),
    )
    second = gene_table(
        ("1", "NEWA", "one", "1", "OLDA"),
        ("E2", "B", "other words", "E2|2", ""),
        ("3", "C", "", "3", "EITHER"),
        ("5", "F", "", "5", ""),
        ("6", "G", "six", "6", ""),
    )
    assert rows(building.genes_text([first, second])) == [
        ["E1", "A", "one", "1", "NEWA|OLDA"],
        ["E2", "B", "two", "2", ""],
        ["E3", "C", "three", "3", ""],
        ["E4", "D", "four", "3", ""],
        ["E5", "F", "five", "5", ""],
        ["6", "G", "six", "", ""],
    ]


def test_a_gene_on_another_haplotype_is_the_same_gene():
    columns = {"ensgene": ["E2", "E1", "E3"], "chr": ["CHR_HSCHR6", "6", "CHR_HSCHR6"]}
    table = pd.DataFrame(columns | {"symbol": ["A", "A", "B"], "description": ""}, dtype=object)
    file = Upload("genes.rda", rda(table=table.assign(entrez=[7.0, 7.0, float("nan")])))
    assert rows(building.genes_text([genes.ensembl(read_single_file(file), "")])) == [
        ["E1", "A", "", "7|E2", ""],
        ["E3", "B", "", "", ""],
    ]


def test_an_edge_has_the_sign_of_the_first_source_that_gives_one():
    first = edge_table("A B +", "A B +", "A C ?", "A D +", "A D -", "A E ?", "A E -")
    second = edge_table("A B -", "A C -", "A D +", "A F ?")
    signs = {target: sign for _, target, sign in rows(building.edges_text([first, second]))}
    assert signs == {"B": "+", "C": "-", "D": "?", "E": "-", "F": "?"}


@pytest.mark.parametrize(
    ("copies", "expected"),
    [((), ["Trp53", "Ddit3"]), (("a", "b"), ["Trp53", "Ddit3", "sox9a", "sox9b"])],
)
def test_another_species_genes_are_taken_only_for_clear_namesakes(copies, expected):
    own = gene_table(
        ("1", "Trp53", "", "", "Tp53"),
        ("2", "Ddit3", "", "", ""),
        ("3", "Ddit3", "", "", ""),
        ("4", "F3", "", "", "TF|x"),
        ("5", "Trf", "", "", "TF"),
        ("6", "sox9a", "", "", ""),
        ("7", "sox9b", "", "", ""),
    )
    index = read_gene_index(Upload("genes.tsv", building.genes_text([own]).encode()))
    human = pd.DataFrame({"regulator": ["TP53", "DDIT3", "TF", "ZNF1", "SOX9"]})
    assert list(building.by_symbol(human, index, copies).regulator) == expected


def test_only_factors_regulate_e_coli_and_a_complex_stands_for_its_genes():
    text = """regulator,gene_id,effect,source
FlhDC,b1,+,RegulonDB_TF
RelB-RelE,b2,-,RegulonDB_TF
RpoS,b3,+,RegulonDB_sigma
RpsA,b4,,Ecocyc
ryhB,b5,-,RegulonDB_sRNA
"""
    factors = regulation.regulondb_factors(Upload("TRN.csv", text.encode()), "")
    assert list(factors.regulator) == ["flhD", "flhC", "relB", "rpoS"]


def test_a_matrix_without_negative_entries_gives_no_signs():
    edges = regulation.matrix(Upload("edges.tsv", b"gene\tA\tB\nC\t0\t1\n"), "")
    assert edges.to_numpy().tolist() == [["B", "C", "?"]]
