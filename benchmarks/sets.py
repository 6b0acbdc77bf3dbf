"""The public benchmark sets under a data folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.network.significance import NullDensities, read_densities
from grnapp.prepare.annotating import with_sample_sheet
from grnapp.prepare.choices import Preparation
from grnapp.prepare.loading import load
from grnapp.prepare.preparation import prepare
from grnapp.read.edges.known import read_known_edges
from grnapp.read.expression.reading import read_dataset
from grnapp.read.gene_lists import read_gene_list
from grnapp.read.sample_sheet import read_sample_sheet
from grnapp.resources.simulator import simulate_time_courses

_SUBSETS = 5
_TIME_COURSES = (
    "time_series/dream4_net1",
    "time_series/dream4_net2",
    "time_series/beeline_gsd",
    "real/ecoli_stress_time",
    "real/arabidopsis_nitrate",
    "real/mouse_th17_small",
    "real/human_esc_chu_tf",
    "real/mouse_esc_semrau",
    "real/mouse_marrow_mca",
)
_NINE_TIMES = (0, 0.5, 1, 2, 4, 4.5, 5, 6, 8)
_SIMULATED_COURSES: dict[str, dict[str, Any]] = {
    "10 series of 15 uneven times": {},
    "the same, 40 regulators of 400 genes": {"genes": 400, "regulators": 40},
    "4 conditions x 3 series of 9 times": {"conditions": 4, "replicates": 3, "times": _NINE_TIMES},
    "8 conditions x 9 times x 3 unpaired": {
        "conditions": 8,
        "replicates": 3,
        "times": _NINE_TIMES,
        "paired": False,
    },
    "2 series of 15 times": {"conditions": 2},
    "steps of 2 mRNA lifetimes": {"times": range(0, 21, 2)},
    "steps of 5 mRNA lifetimes": {"times": range(0, 31, 5)},
}
_SIMULATED_SEEDS = range(100, 105)
"""Not those on which the settings were chosen."""
_read_known = lru_cache(1)(read_known_edges)
_read = lru_cache(1)(read_dataset)


@dataclass(frozen=True)
class BenchmarkSet:
    name: str
    family: str
    """Sets of one family are averaged."""
    expression: Path
    gold: Path
    regulators: Path | None = None
    densities: tuple[Path, ...] = ()
    all_pairs: bool = False
    subset: tuple[int, int] | None = None
    """A number of samples to keep, and the seed that picks them."""
    regulators_from_gold: bool = False
    sample_sheet: Path | None = None

    def data(self, *, with_sheet: bool = False) -> PreparedData:
        dataset = _read(self.expression)
        regulators = read_gene_list(self.regulators) if self.regulators else None
        if self.regulators_from_gold:
            known = self.known()
            regulators = tuple(known.genes[gene] for gene in np.unique(known.regulators))
        samples = None
        if self.subset:
            count, seed = self.subset
            chosen = np.random.default_rng(seed).choice(len(dataset.samples), count, replace=False)
            samples = tuple(dataset.samples[sample] for sample in chosen)
        if with_sheet and self.sample_sheet:
            sheet = read_sample_sheet(self.sample_sheet, dataset.samples, pair_by_order=True).value
            dataset = with_sample_sheet(dataset, sheet)
        return prepare(dataset, Preparation(samples=samples), regulators=regulators)

    def known(self) -> KnownEdges:
        return _read_known(self.gold)

    def null_densities(self) -> NullDensities | None:
        return read_densities(*self.densities) if self.densities else None


def find_sets(folder: Path) -> list[BenchmarkSet]:
    return [each for each in _candidates(folder) if each.expression.exists()]


def time_courses(folder: Path) -> Iterator[tuple[str, PreparedData, KnownEdges, bool]]:
    """Each one's family, its data with its design, its edges, and whether all pairs are judged."""
    for path in filter(Path.exists, map(folder.joinpath, _TIME_COURSES)):
        data = load(
            path / "expression.tsv.gz",
            regulators=path / "regulators.txt",
            sample_sheet=path / "samples.tsv",
        )
        yield path.name, data, _read_known(path / "known.tsv"), path.parent.name != "real"
    for each in find_sets(folder):
        if each.name in ("dream5-1", "dream5-3"):
            yield f"{each.family}, with its sheet", each.data(with_sheet=True), each.known(), False
    for family, layout in _SIMULATED_COURSES.items():
        for seed in _SIMULATED_SEEDS:
            made = simulate_time_courses(**layout, seed=seed)
            data = load(made.expression, regulators=made.regulators, sample_sheet=made.sample_sheet)
            yield family, data, read_known_edges(made.edges), True


def _candidates(folder: Path) -> Iterator[BenchmarkSet]:
    for number in range(1, 6):
        stem = folder / "dream4" / f"net{number}"
        yield BenchmarkSet(
            f"dream4-{number}",
            "DREAM4",
            Path(f"{stem}_expression.tsv"),
            Path(f"{stem}_gold.tsv"),
            densities=(Path(f"{stem}_null_density.mat"),),
            all_pairs=True,
        )
    for number, family in (1, "DREAM5 in silico"), (3, "E. coli"), (4, "yeast"):
        stem = folder / "dream5" / f"net{number}"
        files = [
            Path(f"{stem}_{end}") for end in ("expression.tsv.gz", "gold.tsv.gz", "regulators.txt")
        ]
        expression, gold, regulators = files
        densities = Path(f"{stem}_null_aupr.mat"), Path(f"{stem}_null_auroc.mat")
        sheet = Path(f"{stem}_chip_features.tsv")
        yield BenchmarkSet(
            f"dream5-{number}", family, expression, gold, regulators, densities, sample_sheet=sheet
        )
        for count in (30, 12) if family == "E. coli" else ():
            for seed in range(_SUBSETS):
                name, part = f"dream5-{number}-{count}-{seed}", f"{family}, {count} samples"
                yield BenchmarkSet(name, part, expression, gold, regulators, subset=(count, seed))
    for pattern, family in ("gnw_*", "GeneNetWeaver"), ("syntren_*", "SynTReN"):
        for expression in sorted((folder / "simulated").glob(f"{pattern}_expression.*")):
            name = expression.name.partition("_expression")[0]
            gold = next(expression.parent.glob(f"{name}_gold.*"))
            yield BenchmarkSet(name, family, expression, gold, all_pairs=True)
    for reference, family in ("chipseq", "dendritic, ChIP-seq"), ("string", "dendritic, STRING"):
        yield BenchmarkSet(
            f"mdc-{reference}",
            family,
            folder / "single_cell" / "mdc_expression.csv.gz",
            folder / "single_cell" / f"mdc_gold_{reference}.csv",
            regulators_from_gold=True,
        )
