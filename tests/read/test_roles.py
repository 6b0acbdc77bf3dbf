import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.errors import InputError
from grnapp.read.expression.reading import ColumnRoleError, read_dataset
from tests.read.made_up import (
    ANNOTATIONS,
    NAMINGS,
    ODDITIES,
    SCALES,
    TRANSFORMS,
    assert_holds,
    clean_table,
    counts,
    fpkm,
    random_heading,
    read_or_asked,
    saved,
)

random = np.random.default_rng(0)
SAMPLES = NAMINGS["groups"](8)
GENES = pd.Index([f"ENSG{i:011}" for i in range(200)], name="gene")
COUNTS = pd.DataFrame(counts(random, 200, 8), GENES, SAMPLES)
FPKM = pd.DataFrame(fpkm(random, COUNTS.to_numpy()), GENES, SAMPLES)
LOGS = np.log2(COUNTS + 1).round(3)


@pytest.mark.parametrize("scale", SCALES)
def test_a_clean_table_is_read_without_a_question(scale):
    for seed in range(25):
        table = clean_table(np.random.default_rng(seed), scale)
        assert_holds(read_dataset(table), table)


@pytest.mark.parametrize("scale", ["counts", "fpkm", "logs"])
@pytest.mark.parametrize("seed", range(24))
def test_annotations_under_any_heading_give_the_clean_table_or_a_question(scale, seed):
    random = np.random.default_rng(seed)
    table = clean_table(random, scale).iloc[:, :12]
    annotated = table.copy()
    for kind in random.choice(list(ANNOTATIONS), random.integers(1, 5), replace=False):
        width = annotated.shape[1]
        place = int(random.choice([0, width, width, random.integers(width)]))
        annotated.insert(place, random_heading(random), ANNOTATIONS[kind](random, table.to_numpy()))
    read = read_or_asked(saved(annotated))
    if isinstance(read, ColumnRoleError):
        read = read_dataset(saved(annotated), roles=next(iter(read.answers.values())))
    assert_holds(read, table)


@pytest.mark.parametrize("transform", TRANSFORMS)
@pytest.mark.parametrize("oddity", ODDITIES)
def test_an_unusual_sample_is_never_dropped_without_a_question(transform, oddity):
    for seed, naming in enumerate([*NAMINGS, *NAMINGS]):
        random = np.random.default_rng(seed)
        table = clean_table(random, "counts", naming)
        values = table.to_numpy(copy=True)
        values[:, -1] = ODDITIES[oddity](random, values[:, -1])
        names = [*table.columns[:-1], "placenta" if seed > 3 else table.columns[-1]]
        table = pd.DataFrame(TRANSFORMS[transform](random, values), table.index, names)
        read = read_or_asked(table)
        if isinstance(read, ColumnRoleError):
            assert transform in ("log cpm", "z-scores") or seed >= 3, (
                "a replicate needs no question"
            )
            read = read_dataset(table, roles=list(read.answers.values())[-1])
        assert_holds(read, table)


def beside(*parts, **more):
    return pd.concat(parts, axis=1).assign(**more)


def headed(table, pattern):
    return table.rename(columns=pattern.format)


P = pd.DataFrame(random.random((200, 8)).round(4), GENES, SAMPLES)
CHANGE = (LOGS.iloc[:, 4:].mean(axis=1) - LOGS.iloc[:, :4].mean(axis=1)).round(4)
SCALED = (COUNTS / COUNTS.sum() * COUNTS.sum().mean()).round(3)
LAYOUTS = {
    "DESeq2": (
        beside(
            SCALED,
            baseMean=SCALED.mean(axis=1),
            log2FoldChange=CHANGE,
            lfcSE=P.ctrl_1 * 2,
            stat=CHANGE * 3,
            pvalue=P.ctrl_2,
            padj=P.ctrl_3,
        ),
        SCALED,
    ),
    "edgeR": (
        beside(FPKM, logFC=CHANGE, logCPM=LOGS.mean(axis=1), PValue=P.ctrl_1, FDR=P.ctrl_2),
        FPKM,
    ),
    "limma": (
        beside(LOGS, logFC=CHANGE, AveExpr=LOGS.mean(axis=1), t=CHANGE * 4, B=8 * P.ctrl_1 - 6),
        LOGS,
    ),
    "in German": (
        beside(COUNTS, Mittelwert=COUNTS.mean(axis=1), Signifikanz=P.ctrl_1, Faktor=CHANGE),
        COUNTS,
    ),
    "chromosomes": (beside(COUNTS, Kromosom=[*random.integers(1, 23, 195), *"XXYYM"]), COUNTS),
    "counts and FPKM": (beside(headed(FPKM, "FPKM.{}"), headed(COUNTS, "count.{}")), COUNTS),
    "unknown measures": (beside(headed(FPKM, "{} (skaliert)"), headed(COUNTS, "{} (roh)")), COUNTS),
    "one marked measure": (beside(COUNTS, headed(SCALED, "norm_{}")), COUNTS),
    "no separators": (beside(headed(COUNTS, "{}count"), headed(FPKM, "{}fpkm")), COUNTS),
    "merged in R": (beside(headed(COUNTS, "{}.x"), headed(FPKM, "{}.y")), COUNTS),
    "contrasts": (beside(LOGS, headed(4 * P - 2, "vs{}_logFC"), headed(P, "vs{}_FDR")), LOGS),
    "repeated headings": (beside(FPKM, COUNTS), COUNTS),
    "logs beside counts": (beside(headed(LOGS, "{}_vst"), headed(COUNTS, "{}_raw")), COUNTS),
    "bounds": (
        beside(
            headed(FPKM * 0.5, "{}_conf_lo"),
            headed(FPKM, "{}_FPKM"),
            headed(FPKM * 2, "{}_conf_hi"),
        ).sort_index(axis=1),
        FPKM,
    ),
    "detection": (beside(headed(FPKM, "{}.AVG_Signal"), headed(P, "{}.Detection Pval")), FPKM),
    "totals beside measures": (
        beside(
            headed(COUNTS, "Intensity {}"),
            headed(FPKM, "LFQ intensity {}"),
            Intensity=COUNTS.sum(axis=1),
        ),
        FPKM,
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_usual_layouts_need_no_question(layout):
    table, expected = LAYOUTS[layout]
    assert_holds(read_dataset(saved(table)), expected)
    assert_holds(read_dataset(table), expected)


def test_two_measures_that_look_alike_are_asked_about():
    table = beside(headed(FPKM, "{}_eins"), headed((FPKM / FPKM.sum() * 1e5).round(3), "{}_zwei"))
    with pytest.raises(ColumnRoleError, match=r"several measures .* \(eins, zwei\)") as asked:
        read_dataset(table)
    assert asked.value.answers["Use eins"] == {"*_eins": "sample"}
    assert_holds(read_dataset(table, roles="*_eins=sample"), FPKM)
    assert_holds(read_dataset(table, roles=["*_zwei=left-out"]), FPKM)
    assert (
        len(read_dataset(table, roles=asked.value.answers["All are different samples"]).samples)
        == 16
    )


@pytest.mark.parametrize(
    "groups", [("N_", "GC_"), ("MCF", "SUM"), ("log_", "stat_"), ("total", "ip")]
)
def test_a_series_with_a_failed_library_may_be_named_like_a_statistic(groups):
    names = [f"{group}{number}" for group in groups for number in range(1, 5)]
    table = COUNTS.assign(ctrl_1=0, heat_4=0).set_axis(names, axis=1)
    assert_holds(read_dataset(table), table)


def test_a_summary_of_unknown_make_is_asked_about():
    with pytest.raises(ColumnRoleError, match="whether the column Niveau is a sample"):
        read_dataset(FPKM.assign(Niveau=np.exp(np.log(FPKM + 1).mean(axis=1))))


def test_close_replicates_of_distant_conditions_are_not_measures():
    table = beside(
        *(
            headed(pd.DataFrame(random.poisson(COUNTS * 50), GENES, SAMPLES), pattern)
            for pattern in ("{} left", "{} right")
        )
    )
    assert_holds(read_dataset(table), table)


@pytest.mark.parametrize(
    "names", [["start", "early", "late", "end"], ["Total", "nuclear", "cytosol", "polysome"]]
)
def test_a_sample_named_like_a_statistic_is_asked_about(names):
    with pytest.raises(ColumnRoleError, match=f"cannot tell whether the columns? {names[0]}"):
        read_dataset(COUNTS.iloc[:, :4].set_axis(names, axis=1))


@pytest.mark.parametrize("heading", ["gene_id", "Geneid", "ID", "Kennung"])
@pytest.mark.parametrize("numbers", [range(1, 201), random.permutation(900)[:200]])
def test_row_numbers_never_name_the_genes(heading, numbers):
    table = COUNTS.rename_axis(heading).reset_index().set_axis(numbers)
    assert_holds(read_dataset(saved(table)), COUNTS)


@pytest.mark.parametrize("blank", ["-", "---", "NA", "-666", "--Control", "unknown", "no symbol"])
def test_rows_without_a_name_are_not_merged(blank):
    names = [*GENES[:180], *[blank] * 20]
    assert_holds(read_dataset(saved(COUNTS.set_axis(names))), COUNTS[:180])
    with_ids = COUNTS.assign(symbol=[*(f"S{i}" for i in range(180)), *[blank] * 20])
    assert read_dataset(saved(with_ids)).genes[179:] == ("S179", *GENES[180:])


def test_any_role_can_be_chosen():
    ids = [str(100_000_001 + 7 * i) for i in range(200)]
    file = saved(COUNTS.assign(Nummer=ids, symbol=[f"S{i}" for i in range(200)]))
    dataset = read_dataset(
        file, roles={"Nummer": "gene name", "heat_*": "left out", "heat_4": "sample"}
    )
    assert_holds(dataset, COUNTS.set_axis(ids).iloc[:, [0, 1, 2, 3, 7]])
    assert dataset.aliases["S1"] == ids[1]
    assert dataset.columns.each[5][:3] == ("heat_1", "left out", "as chosen")
    assert read_dataset(file, roles="symbol=left out").genes == tuple(GENES)
    assert read_dataset(file, roles="Nummer=sample").samples[-1] == "Nummer"


@pytest.mark.parametrize(
    ("roles", "message"),
    [
        ("ctrl_9=sample", 'no column "ctrl_9"'),
        ("ctrl_1=gene", "Choose from: gene name, sample, annotation, left out"),
        ("ctrl_1", "COLUMN=ROLE"),
        ("gene=sample", "is not a number"),
        ("*_?=left out", "no expression values"),
    ],
)
def test_roles_that_do_not_fit_are_refused(roles, message):
    with pytest.raises(InputError, match=message):
        read_dataset(saved(COUNTS), roles=roles)


FACTS = {
    "RIN": random.uniform(6, 10, 30).round(1),
    "weight_g": random.normal(25, 3, 30).round(2),
    "pseudotime": random.random(30).round(3),
    "umap_1": random.normal(0, 4, 30).round(3),
}
SYMBOLS = [
    f"{stem}{i}" for stem in ("SOX", "GATA", "KLF", "IRF", "BMI", "PAX") for i in range(1, 8)
]


def samples_in_rows(scale, genes):
    values = SCALES[scale](np.random.default_rng(1), len(genes), 30).T
    return pd.DataFrame(values, pd.Index([f"s{i}" for i in range(30)], name="sample"), genes)


@pytest.mark.parametrize("scale", ["counts", "logs", "z-scores"])
@pytest.mark.parametrize("genes", [SYMBOLS, [name.title() for name in SYMBOLS], list(GENES)])
def test_with_samples_in_rows_facts_join_the_sample_sheet(scale, genes):
    table = samples_in_rows(scale, genes)
    assert_holds(read_dataset(saved(table)), table.T)
    facts = pd.DataFrame(FACTS, table.index)
    for file in saved(beside(facts, table)), saved(beside(table, facts)):
        dataset = read_dataset(file)
        assert_holds(dataset, table.T)
        assert dataset.sample_sheet.astype(float).to_dict("list") == facts.to_dict("list")
    assert read_dataset(file, roles="RIN=gene").genes[-1] == "RIN"


@pytest.mark.parametrize("scale", ["counts", "logs"])
@pytest.mark.parametrize("seed", range(8))
def test_facts_under_any_heading_are_never_genes_without_a_question(scale, seed):
    random = np.random.default_rng(seed)
    table = samples_in_rows(scale, SYMBOLS if seed % 2 else GENES)
    facts = {random_heading(random): FACTS[key] for key in random.choice(list(FACTS), 2)}
    read = read_or_asked(saved(beside(table, **facts)))
    if isinstance(read, ColumnRoleError):
        read = read_dataset(saved(beside(table, **facts)), roles=next(iter(read.answers.values())))
    assert_holds(read, table.T)


def test_with_samples_in_rows_a_row_of_totals_is_no_sample():
    table = samples_in_rows("counts", SYMBOLS)
    below = pd.DataFrame({"Total": table.sum(), "mean": table.mean(), "": np.nan}).T
    assert_holds(read_dataset(saved(pd.concat([table, below]))), table.T)
    assert read_dataset(saved(table.rename({"s29": "Total"}))).samples[-1] == "Total"


def test_roles_are_saved_with_the_data():
    data = grnapp.load(saved(COUNTS), roles={"ctrl_1": "left out"})
    assert data.samples == tuple(SAMPLES[1:])
    assert data.inputs.choices["roles"] == ["ctrl_1=left out"]


@pytest.mark.parametrize("summary", ["mean", "sum"])
@pytest.mark.parametrize("table", [COUNTS, LOGS], ids=["counts", "logs"])
def test_summaries_of_groups_are_found_under_names_in_a_series(table, summary):
    groups = {"levelA": table.iloc[:, :4], "levelB": table.iloc[:, 4:]}
    extra = {name: group.agg(summary, axis=1).round(3) for name, group in groups.items()}
    with pytest.raises(ColumnRoleError, match=r"levelA, levelB are samples.*a mean or sum"):
        read_dataset(table.assign(**extra))


@pytest.mark.parametrize("naming", NAMINGS)
def test_a_mean_of_counts_beside_fpkm_is_no_sample(naming):
    table = FPKM.set_axis(NAMINGS[naming](8), axis=1)
    level = COUNTS.mean(axis=1) * 12 * FPKM.median().mean() / COUNTS.median().mean()
    with pytest.raises(ColumnRoleError, match="the column Abundanz is a sample"):
        read_dataset(table.assign(Abundanz=level))
