import pandas as pd
import pytest

from grnapp.errors import InputError
from grnapp.read.cells.files import Upload
from grnapp.read.edges.known import read_known_edges

EDGES = {("lexA", "recA"), ("lexA", "sulA"), ("crp", "lexA")}
FILES = {
    "bare": "lexA\trecA\nlexA\tsulA\ncrp\tlexA",
    "header": "regulator,target\nlexA,recA\nlexA,sulA\ncrp,lexA",
    "beeline": "Gene1,Gene2,Score\nlexA,recA,171\nlexA,sulA,3\ncrp,lexA,0.5",
    "syntren": "Cause,Effect\nlexA,recA\nlexA,sulA\ncrp,lexA",
    "r defaults": "V1,V2\nlexA,recA\nlexA,sulA\ncrp,lexA",
    "half familiar": "TF,bound promoter\nlexA,recA\nlexA,sulA\ncrp,lexA",
    "target first": "Target gene,TF\nrecA,lexA\nsulA,lexA\nlexA,crp",
    "labels": "lexA recA 1\nlexA sulA 1\ncrp lexA 1\ncrp recA 0",
    "odd header": "Von;Nach;Kante\nlexA;recA;1,0\nlexA;sulA;1,0\ncrp;lexA;1,0\ncrp;recA;0,0",
    "booleans": "tf,gene,known\nlexA,recA,TRUE\nlexA,sulA,TRUE\ncrp,lexA,TRUE\ncrp,recA,FALSE",
    "signs": "lexA\trecA\t-\nlexA\tsulA\t?\ncrp\tlexA\t+\ncrp\trecA\t0",
    "numeric signs": "tf,target,sign\nlexA,recA,-1\nlexA,sulA,-1\ncrp,lexA,1\ncrp,recA,0",
    "unlabelled pair": "lexA,recA,1\nlexA,sulA,1\ncrp,lexA,1\ncrp,recA,0\ncrp,sulA,NA",
    "trrust": "lexA\trecA\tRepression\t12\nlexA\tsulA\tUnknown\t34\ncrp\tlexA\tActivation\t5;6",
    "omnipath": (
        "source,target,source_genesymbol,target_genesymbol,is_stimulation\n"
        "P1,P2,lexA,recA,0\nP1,P3,lexA,sulA,0\nP4,P1,crp,lexA,1"
    ),
    "zero is no denial": "tf,target,is_activation\nlexA,recA,0\nlexA,sulA,0\ncrp,lexA,1",
    "row numbers": ",a,b\n0,lexA,recA\n1,lexA,sulA\n2,crp,lexA",
    "write.table": '"from" "to"\n"1" "lexA" "recA"\n"2" "lexA" "sulA"\n"3" "crp" "lexA"',
    "sif": "lexA pd recA\nlexA pd sulA\ncrp pd lexA",
    "joined files": "tf,target\nlexA,recA\nlexA,sulA\ntf,target\ncrp,lexA",
    "wide matrix": ",lexA,recA,sulA\nlexA,0,1,-1\ncrp,1,0,0",
    "tall matrix": "gene,lexA,crp\nlexA,0,1\nrecA,1,\nsulA,1,0",
    "matrix with TF": "gene,lexA,crp,TF\nlexA,0,1,0\nrecA,1,0,0\nsulA,1,0,0\nTG,0,0,0",
    "totals": ",lexA,crp,Total\nlexA,0,1,1\nrecA,1,0,1\nsulA,1,0,1\nTotal,2,1,3",
    "remarks": "gene,lexA,crp,note\nlexA,0,1,new\nrecA,1,0,old\nsulA,1,0,seen twice",
    "names last": "lexA,crp,gene\n0,1,lexA\n1,0,recA\n1,0,sulA",
    "no row names": "lexA,crp,recA,sulA\n0,0,1,1\n1,0,0,0\n0,0,0,0\n0,0,0,0",
    "grouped matrix": "Genes,Regulators,\ngene,lexA,crp\nlexA,0,1\nrecA,1,0\nsulA,1,0",
    "grouped list": "Group,Group\nTF,Target\nlexA,recA\nlexA,sulA\ncrp,lexA",
    "padded by Excel": "crp,lexA,recA,sulA,\nlexA,0,0,1,1\ncrp,0,1,0,0",
    "short header, footnote": "lexA,recA,sulA\nlexA,0,1,1\ncrp,1,0,0\nSee the paper",
    "square matrix": ",lexA,recA,sulA\nlexA,0,1,1\ncrp,1,0,0\nrecA,0,0,0",
}


def read(text, **options):
    return read_known_edges(Upload("known.txt", text.encode()), **options)


def named(known):
    pairs = zip(known.regulators, known.targets, strict=True)
    return {(known.genes[regulator], known.genes[target]) for regulator, target in pairs}


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_every_layout_gives_the_same_edges(text):
    assert named(read(text)) == EDGES


def test_data_frames():
    frame = pd.DataFrame(sorted(EDGES), columns=["regulator", "target"])
    matrix = pd.crosstab(frame.regulator, frame.target)
    unnamed = matrix.rename_axis(index=None, columns=None)
    tables = [
        frame,
        frame[::-1],
        frame.iloc[[2, 0, 1]],
        frame.set_index("regulator"),
        pd.DataFrame(sorted(EDGES)),
    ]
    for table in (*tables, matrix, matrix.T, unnamed, unnamed > 0):
        assert named(read_known_edges(table)) == EDGES


@pytest.mark.parametrize(
    "edges",
    [
        [("7157", "1026"), ("4609", "001")],
        [("nan", "2310009E13"), ("TF", "ALB")],
        [("TF", "ALB"), ("MYC", "JUN")],
        [("Gene1", "Gene2"), ("Gene1", "Gene3")],
    ],
)
@pytest.mark.parametrize(("header", "label"), [("", ""), ("", ",1"), ("regulator,target\n", "")])
def test_awkward_names_stay_genes(edges, header, label):
    assert named(read(header + "\n".join(f"{a},{b}{label}" for a, b in edges))) == set(edges)


def test_a_matrix_can_be_turned():
    known = read(FILES["square matrix"], regulators_in="columns")
    assert named(known) == {(target, regulator) for regulator, target in EDGES}


def test_what_is_left_out_is_counted():
    known = read("A,B,1\nA,B,1\nA,B,0\nC,C,1\nD,D,0\nA,,1\nB,C,1")
    assert named(known) == {("A", "B"), ("B", "C")}
    assert (known.duplicates, known.self_loops) == (1, 1)
    assert "line 6" in known.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("lexA\ncrp", "two columns"),
        ("regulator,target", "no edges"),
        ("tf,weight\nA,0.5\nA,0.7", "holds numbers"),
        ("A,B,0\nB,A,0", "no edge"),
        ("X,Y,#REF!\nB,A,0\nA,C,1", "line 1: '#REF!'"),
        (",A,B\nA,0,1\nB,1,0\nC,about 1,0", "line 4: 'about 1'"),
    ],
)
def test_unusable_files_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_name_that_starts_like_a_comment_stays():
    known = read_known_edges(Upload("known.csv", b"! a remark\n![a](b),B\n![a](b),C\n#D,B\n"))
    assert (known.genes, len(known)) == (("![a](b)", "B", "C"), 2)
