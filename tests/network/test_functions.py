"""Regulons and modules are named by the terms that they are enriched for."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook
from scipy.stats import false_discovery_control, hypergeom
from typer.testing import CliRunner

import grnapp
from grnapp.cli import app
from grnapp.data.gene_sets import GeneSets
from grnapp.data.prepared import NO_DATA
from grnapp.errors import InputError
from grnapp.network.enrichment import Enrichment, Terms
from grnapp.network.groups import groups_holding, module_table, regulon_table
from grnapp.network.overlap_tests import upper_tails
from grnapp.network.result import Result
from grnapp.plots.functions import dot_plot
from grnapp.ranking.grades import Grades
from grnapp.ranking.learned import LearnedRanking
from grnapp.ranking.ranking import Edges, Ranking
from grnapp.runs import Store

GENES = tuple(f"g{number}" for number in range(3000))
SETS = GeneSets({"first": GENES[10:22], "second": GENES[30:45], "factors": GENES[:6]}, "sets.gmt")


def random_lists(random, sizes):
    return [list(random.choice(GENES, size, replace=False)) for size in sizes]


def test_tails_are_scipys():
    random = np.random.default_rng(0)
    drawn, marked = random.integers(1, 2500, (2, 3000))
    shared = random.integers(np.maximum(drawn + marked - 3000, 0), np.minimum(drawn, marked) + 1)
    expected = hypergeom.sf(shared - 1, 3000, marked, drawn)
    found = upper_tails(shared, drawn, marked, 3000, 0.05)
    telling = expected < 0.05
    assert telling.sum() > 1000
    np.testing.assert_allclose(found[telling], expected[telling], rtol=1e-8, atol=1e-300)
    assert (found[~telling] >= 0.05).all()


def test_the_rate_is_benjamini_and_hochbergs_within_and_among_groups():
    random = np.random.default_rng(1)
    sets = random_lists(random, random.integers(20, 200, 60))
    groups = random_lists(random, [80] * 12)
    for number in range(8):
        groups[number] = list({*groups[number], *sets[number][:14], *sets[number + 20][:9]})
    shared = np.array([[len({*group} & {*each}) for each in sets] for group in groups])
    p = hypergeom.sf(shared - 1, 3000, list(map(len, sets)), [[len(each)] for each in groups])
    within = false_discovery_control(np.where(shared >= 3, p, 1), axis=1)
    least = within.min(axis=1)
    expected = within * (false_discovery_control(least) / least)[:, None]

    terms = Terms({str(number): genes for number, genes in enumerate(sets)}, GENES)
    table = Enrichment(terms, groups).table(range(12), fold=False)
    places = table.index, table["term"].astype(int)
    assert len(table) == (expected <= 0.05).sum() > 8
    np.testing.assert_allclose(table["p"], p[places])
    np.testing.assert_allclose(table["fdr"], expected[places])
    alone = terms.table(groups[0])
    np.testing.assert_allclose(alone["fdr"], within[0, alone["term"].astype(int)])


def test_shuffled_genes_get_no_name_even_beside_a_group_with_many_terms():
    random = np.random.default_rng(2)
    sets = random_lists(random, random.integers(10, 300, 300))
    sets += [[*GENES[:30], *more] for more in random_lists(random, [20] * 300)]
    terms = Terms(dict(enumerate(sets)), GENES)
    seeds_with_a_name = 0
    for _ in range(20):
        found = Enrichment(terms, [GENES[:40], *random_lists(random, range(5, 305, 3))])
        assert found.best(0)
        seeds_with_a_name += any(map(found.best, range(1, 101)))
    assert seeds_with_a_name <= 3


def test_similar_terms_are_folded_and_broad_ones_come_last():
    sets = {
        "metabolism": [*GENES[:60], *(f"unmeasured{number}" for number in range(500))],
        "ribosome": GENES[:15],
        "large subunit": [*GENES[:7], GENES[20]],
        "glycolysis": [gene.upper() for gene in GENES[30:34]] + ["id", "id", "absent"],
        "two genes": GENES[50:52],
    }
    table = Terms(sets, GENES, {"id": "g34"}).table([*GENES[:60], "absent"])
    assert table[["term", "shared", "size", "similar_terms"]].to_numpy().tolist() == [
        ["ribosome", 15, 60, "large subunit"],
        ["glycolysis", 5, 60, ""],
        ["metabolism", 60, 60, ""],
    ]
    assert table["genes"][1] == "g30, g31, g32, g33, g34"
    assert table["fold"].tolist() == [50] * 3
    np.testing.assert_allclose(dot_plot(table).data[0].x, -np.log10(table["fdr"]))
    assert Terms(sets, GENES).table([]).columns.equals(table.columns)


@pytest.fixture
def scores():
    """g0 has the first set, g1 the second, and g2 to g5 share genes of neither."""
    scores = np.zeros((6, 400), np.float32)
    scores[0, 10:20] = scores[1, 30:40] = scores[2:, 100:110] = 0.5
    return scores


def test_regulons_and_modules_are_named_by_their_targets(scores):
    network = Result(Ranking(scores, GENES[:6], GENES[:400]), NO_DATA, gene_sets=SETS).at()
    named = regulon_table(network).set_index("regulator")["function"]
    assert named.to_dict() == dict.fromkeys(GENES[:6], "") | {"g0": "first", "g1": "second"}
    assert sorted(module_table(network)["function"]) == ["", "first", "second"]
    around = network.around(["g31"]).node_table()
    assert around[["function", "module_function"]].to_numpy().tolist() == [
        ["second", "second"],
        ["", "second"],
    ]
    held = groups_holding(network, [*GENES[10:14], "g30"])
    assert held["group"].tolist() == ["regulon of g0", f"module {network.modules[0]}"]
    np.testing.assert_allclose(held["p"], hypergeom.sf(3, 400, 10, 5))


def test_a_name_that_rests_on_the_priors_edges_says_so(scores):
    prior = Edges(np.repeat([0, 1], [8, 2]), np.r_[10:18, 30:32])
    more = {"prior": prior, "prior_signs": np.zeros(10, int), "grades": Grades(*[0.5] * 9)}
    ranking = LearnedRanking(scores, GENES[:6], GENES[:400], **more)
    network = Result(ranking, NO_DATA, gene_sets=SETS).at()
    names = list(map(network.functions.name_of, ["g0", network.modules[0], "g1"]))
    assert names == ["(known) first", "(known) first", "second"]
    assert network.functions.table("g0", "g1")["known"].tolist() == [8, 2]


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    values = np.random.default_rng(0).normal(size=(200, 60))
    values[10:20] += 3 * values[0]
    pd.DataFrame(values, pd.Index(GENES[:200], name="gene")).add_prefix("s").to_csv("table.csv")
    lines = ("\t".join([term, "", *genes]) for term, genes in SETS.sets.items())
    (tmp_path / "sets.gmt").write_text("\n".join(lines))
    (tmp_path / "regulators.txt").write_text("\n".join(GENES[:6]))
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


def test_gene_sets_stay_with_the_run_and_reach_every_file(command, tmp_path):
    infer = "infer table.csv --regulators regulators.txt --method pearson --top 12"
    with pytest.raises(InputError, match="needs gene sets"):
        command(f"{infer} --format functions -o f.csv")
    assert not Store().list()
    command(f"{infer} -o edges.csv")
    run = Store().list()[0].id
    command(f"export {run} --gene-sets sets.gmt --top 12 --format functions -o f.csv")
    table = pd.read_csv("f.csv")
    assert table[["kind", "term", "shared"]].to_numpy().tolist() == [
        ["regulon", "first", 10],
        ["module", "first", 10],
    ]
    command(f"export {run} --top 12 -o all.zip")
    with zipfile.ZipFile("all.zip") as archive:
        assert archive.read("functions.csv") == (tmp_path / "f.csv").read_bytes()
        assert (
            archive.read("inputs/gene_sets.gmt").split()
            == (tmp_path / "sets.gmt").read_bytes().split()
        )
        assert b"The first term of each regulon" in archive.read("report.html")
        book = CalamineWorkbook.from_filelike(io.BytesIO(archive.read("network.xlsx")))
    header, *rows = book.get_sheet_by_name("functions", load_merged_cells=False).to_python()
    assert pd.DataFrame(rows, columns=header)["genes"].tolist() == table["genes"].tolist()

    data = grnapp.load("table.csv", regulators=GENES[:6], gene_sets=SETS.sets)
    analysis = grnapp.check(data, method="pearson")
    assert analysis.cut(12).functions.name_of("g0") == "first"
    grnapp.save(analysis, "none.csv", top=0, format="functions")
    assert pd.read_csv("none.csv").columns.equals(table.columns)
    assert replace(analysis, gene_sets=None).cut(12).functions is None


def test_gene_sets_of_other_genes_are_refused(command):
    with pytest.raises(InputError, match=r"None of the genes .*\(TP53\) was measured") as refused:
        grnapp.load("table.csv", gene_sets={"apoptosis": ["TP53"]})
    assert refused.value.culprit == "gene_sets"
    with pytest.raises(InputError, match="not a GMT file"):
        grnapp.load("table.csv", gene_sets="regulators.txt")
