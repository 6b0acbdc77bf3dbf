import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.data.gene_matching import match_genes
from grnapp.errors import InputError
from grnapp.prepare.organism.naming import name_genes
from grnapp.ranking.overlap import require_overlap
from grnapp.resources.organisms.installed import add_pack, open_pack
from tests.prepare import newt
from tests.prepare.newt import EDGES, ENTREZ, IDS, SYMBOLS, SYNONYMS, UNMEASURED

VERSIONED = [f"{key}.{number % 9 + 1}" for number, key in enumerate(IDS)]
JOINED = [f"{key}|{old}" for key, old in zip(IDS, SYNONYMS, strict=True)]
KINDS = {"ids": IDS, "versions": VERSIONED, "Entrez": ENTREZ, "symbols": SYMBOLS, "old": SYNONYMS}
MEASURED = [number for number in range(60) if number != UNMEASURED]
REGULATORS = tuple(SYMBOLS[number] for number in MEASURED[:11])


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Installs the pack with the `pack` changes, and loads a table with it."""
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))

    def load(names=IDS, pack=None, table=None, **choices):
        add_pack(newt.write_pack(tmp_path / "newt", **pack or {}))
        table = newt.table(names) if table is None else table
        return grnapp.load(table, organism="newt", genes_in="columns", **choices)

    return load


def edges_of(known):
    ends = zip(known.regulators, known.targets, known.signs, strict=True)
    return {(known.genes[r], known.genes[t], sign) for r, t, sign in ends}


def changed(names, **changes):
    return [changes.get(f"_{number}", name) for number, name in enumerate(names)]


@pytest.mark.parametrize("uses", KINDS)
@pytest.mark.parametrize("names", [*KINDS, "joined"])
def test_a_table_and_a_pack_meet_whichever_ids_each_uses(load, names, uses):
    names = KINDS.get(names, JOINED)
    data = load(names, {"uses": KINDS[uses]})
    assert data.genes == tuple(SYMBOLS[number] for number in MEASURED)
    assert [data.ids.get(gene, gene) for gene in data.genes] == [names[n] for n in MEASURED]
    assert data.regulators == REGULATORS
    wanted = {(SYMBOLS[r], SYMBOLS[t], sign) for r, t, sign in EDGES if t != UNMEASURED}
    assert edges_of(data.prior) == wanted
    assert data.gene_sets.sets == {"Regrowth": tuple(SYMBOLS[20:30])}
    assert data.descriptions["GENE20"] == "newt protein 20"
    assert not data.warnings


@pytest.mark.parametrize("kind", KINDS)
def test_files_beside_the_pack_win_whichever_ids_they_use(load, kind):
    names = KINDS[kind]
    prior = pd.DataFrame([(names[r], names[t]) for r, t, _ in EDGES[:30]], columns=["tf", "target"])
    data = load(ENTREZ, regulators=names[30:33], prior=prior, gene_sets={"Mine": names[40:42]})
    assert data.regulators == tuple(SYMBOLS[30:33])
    assert len(data.prior) == 30
    assert SYMBOLS[UNMEASURED] in data.prior.genes
    assert list(data.pool.find(data.gene_sets.genes).values()) == SYMBOLS[40:42]
    assert list(data.organism.supplied) == ["names"]
    assert [credit.source for credit in data.organism.credits] == ["NewtBase"]


def test_own_names_win_and_the_pack_follows_them(load):
    data = load(gene_names={key: f"my{symbol}" for key, symbol in zip(IDS, SYMBOLS, strict=True)})
    assert data.regulators == tuple(f"my{gene}" for gene in REGULATORS)
    assert (data.ids["myGENE20"], data.aliases["7020"]) == (IDS[20], "myGENE20")


def test_each_part_can_be_switched_off(load):
    assert load(without=["names"]).regulators == tuple(IDS[number] for number in MEASURED[:11])
    assert len(load(without=["regulators"]).regulators) == 59
    data = load(without=["prior,gene-sets"])
    assert (data.prior, data.gene_sets, data.regulators) == (None, None, REGULATORS)
    with pytest.raises(InputError, match="no part called edge"):
        load(without=["edge"])


def test_two_rows_that_share_a_symbol_stay_apart_and_it_names_neither(load):
    first, second = MEASURED[:2]
    symbols = changed(SYMBOLS, **{f"_{first}": "TWIN", f"_{second}": "TWIN"})
    twins = (f"TWIN [{IDS[first]}]", f"TWIN [{IDS[second]}]")
    data = load(pack={"symbols": symbols, "uses": symbols})
    assert data.genes[:2] == twins
    assert np.array_equal(data.values, grnapp.load(newt.table()).values)
    assert data.regulators == REGULATORS[2:]
    assert not set(twins) & {data.prior.genes[r] for r in data.prior.regulators}
    assert "1 ambiguous name among the pack's" in str(data.steps[-1])
    match = match_genes(["TWIN", "twin", IDS[second]], data.genes, data.aliases)
    assert (match.matched, match.summary) == (twins[1:], "1 of 3 matched, 1 ambiguous")
    assert load(pack={"symbols": symbols, "uses": IDS}).regulators[:2] == twins


def test_a_row_that_fits_two_genes_is_left_as_it_is_and_counted(load):
    data = load(changed(IDS, _20="BOTH"), {"synonyms": changed(SYNONYMS, _20="BOTH", _21="BOTH")})
    assert "BOTH" in data.genes
    assert "BOTH" not in data.descriptions
    assert "GENE20" not in data.gene_sets.genes
    assert data.organism.supplied["names"] == "58 of 59 genes identified"
    assert "Left 1 ambiguous name of the table" in str(data.steps[-1])


def test_a_symbol_beats_a_synonym_even_if_its_gene_is_not_measured(load):
    absent = SYMBOLS[UNMEASURED]
    data = load(pack={"synonyms": changed(SYNONYMS, _20=absent, _21="GENE22")})
    assert data.regulators == REGULATORS
    assert data.pool.find([absent, "GENE22"]) == {"GENE22": "GENE22"}


def test_unmeasured_namesakes_are_told_apart(load):
    load(pack={"symbols": changed(SYMBOLS, _1="TWIN", _2="TWIN")})
    naming = name_genes(IDS[3:], open_pack("newt"))
    assert [naming.name_for(key) for key in IDS[:3]] == [
        SYMBOLS[0],
        f"TWIN [{IDS[1]}]",
        f"TWIN [{IDS[2]}]",
    ]


def test_a_row_under_an_old_name_is_not_merged_with_the_current_one(load):
    data = load(changed(SYMBOLS, _21="OLD20"))
    assert {"GENE20", "OLD20"} <= set(data.genes)
    assert "OLD20" not in data.descriptions


def test_symbols_that_differ_in_case_are_other_genes(load):
    symbols = changed(SYMBOLS, **{f"_{UNMEASURED}": "dl", "_20": "Dl"})
    data = load(pack={"symbols": symbols, "uses": symbols})
    assert data.regulators == REGULATORS
    assert data.pool.find(["dl", "Dl"]) == {"Dl": "Dl"}


def test_a_table_with_ids_and_names_keeps_both_and_genes_of_one_name_stay_apart(load, tmp_path):
    table = newt.table().T.rename_axis("gene_id")
    table.insert(0, "gene_name", ["Twin" if n in (30, 40) else f"Was{n}" for n in MEASURED])
    table.to_csv(tmp_path / "both.csv")
    by_ids = load()
    data = grnapp.load(tmp_path / "both.csv", organism="newt")
    assert data.regulators == tuple(f"Was{number}" for number in MEASURED[:11])
    assert data.aliases["GENE20"] == "Was20"
    assert data.pool.find(["GENE30", IDS[40], "Twin"]) == {
        "GENE30": f"Twin [{IDS[30]}]",
        IDS[40]: f"Twin [{IDS[40]}]",
    }
    assert list(data.ids_of(data.genes)) == list(by_ids.ids_of(by_ids.genes))
    assert np.allclose(data.values, by_ids.values)


def test_a_pack_of_regulators_alone_serves_a_table_with_few_of_them(tmp_path):
    names = [*SYMBOLS[:6], *(f"OTHER{number}" for number in range(100))]
    (tmp_path / "genes.tsv").write_text("id\tsymbol\n" + "".join(f"{n}\t{n}\n" for n in names))
    (tmp_path / "regulators.txt").write_text("\n".join(names))
    assert grnapp.load(newt.table(SYMBOLS), organism=tmp_path).regulators == REGULATORS[:5]


def test_edges_of_a_dropped_regulator_stay_and_do_not_seem_reversed(load):
    into_regulators = [(r, t, 1) for r in range(30, 60) for t in MEASURED[:11]]
    table = newt.table().assign(**dict.fromkeys(IDS[30:], 1.0))
    among = [(r, t, 1) for r in MEASURED[:3] for t in MEASURED[3:25]]
    data = load(table=table, pack={"edges": into_regulators + among})
    assert ("GENE30", REGULATORS[0], 1) in edges_of(data.prior)
    assert len(require_overlap(data.prior, data).targets) == len(among)


def test_too_few_edges_do_not_stop_the_run(load):
    data = load(pack={"edges": EDGES[:8]})
    assert data.prior is None
    with pytest.warns(grnapp.InputWarning, match="does not learn from the newt pack's edges"):
        assert not grnapp.check(data, method="pearson").result.is_learned


def test_too_few_edges_to_learn_from_still_give_activities(load):
    data = load(pack={"edges": [(MEASURED[0], target, 1) for target in MEASURED[20:25]]})
    assert set(grnapp.activity(data)["regulator"]) == {REGULATORS[0]}


@pytest.mark.parametrize(
    ("names", "why"),
    [
        ([f"AT1G{number:05d}" for number in range(60)], "may be for another organism"),
        ([symbol.capitalize() for symbol in SYMBOLS], "only in upper and lower case"),
    ],
)
def test_a_pack_of_another_organism_is_refused(load, names, why):
    with pytest.raises(InputError, match=f"The newt pack has 0 of the table's 59 genes.*{why}"):
        load(names)


def test_symbols_in_lower_case_are_taken_for_the_pack_that_was_named(load):
    assert load([symbol.lower() for symbol in SYMBOLS]).regulators == REGULATORS


def test_ids_alone_get_names_and_edges(tmp_path):
    naming = name_genes([*ENTREZ[12:], "other"], open_pack(newt.write_pack(tmp_path / "newt")))
    assert list(naming.shown.values()) == [*SYMBOLS[12:], "other"]
    assert naming.aliases[IDS[20]] == "GENE20"
    assert edges_of(naming.all_edges) == {(SYMBOLS[r], SYMBOLS[t], s) for r, t, s in EDGES}


def test_python_infers_and_checks_with_a_pack(load):
    data = load()
    ranking = grnapp.infer(newt.table(), organism="newt", method="pearson")
    assert set(ranking.regulators) == set(REGULATORS)
    assert np.array_equal(ranking.scores, grnapp.infer(data, method="pearson").scores)
    assert grnapp.check(newt.table(), organism="newt", method="pearson").result.is_learned
    with pytest.raises(InputError, match="give organism to load"):
        grnapp.infer(data, organism="newt")
