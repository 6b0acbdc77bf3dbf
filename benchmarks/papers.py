"""Tests the claims of the NIMEFI and PLSNET papers on the simulated sets under --data."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean, stdev
from typing import Annotated

import numpy as np
import typer
from scipy.stats import mannwhitneyu, spearmanr, wilcoxon

from benchmarks.sets import BenchmarkSet, find_sets
from benchmarks.tables import print_table, share
from grnapp import combine, infer
from grnapp.evaluation.evaluation import Evaluation, evaluate
from grnapp.ranking.imported import read_ranking
from grnapp.ranking.ranking import Ranking

Sets = Sequence[BenchmarkSet]
_data, _known = cache(BenchmarkSet.data), cache(BenchmarkSet.known)


@cache
def _ranking(benchmark: BenchmarkSet, method: str, seed: int = 0, **settings: object) -> Ranking:
    return infer(_data(benchmark), method=method, seed=seed, settings=settings)


def _scored(benchmark: BenchmarkSet, ranking: Ranking) -> Evaluation:
    return evaluate(ranking, _known(benchmark), all_pairs=True, random_rankings=0)


def _areas(sets: Sets, method: str, settings: Mapping[str, object]) -> str:
    results = [_scored(each, _ranking(each, method, **settings)) for each in sets]
    return f"{share(fmean(r.aupr for r in results))} / {share(fmean(r.auroc for r in results))}"


def ensembles(dream4: Sets) -> None:
    methods = ["svr", "e-svr", "el", "e-el", "e-rfr", "genie3"]
    print_table(["DREAM4", *methods], [["AUPR / AUROC", *(_areas(dream4, m, {}) for m in methods)]])


def combination(simulated: Sets) -> None:
    alone, together = [], []
    for each in simulated:
        members = {"genie3": _ranking(each, "genie3", candidates="all")}
        members["e-svr"] = _ranking(each, "e-svr")
        alone.append(_scored(each, members["genie3"]))
        together.append(_scored(each, combine(members)))
    rows = []
    for measure in "auroc", "aupr", "directionality":
        before, after = ([_measure(r, measure) for r in results] for results in (alone, together))
        tests = (test(after, before, alternative="greater") for test in (mannwhitneyu, wilcoxon))
        wins = f"{np.greater(after, before).sum()} of {len(before)}"
        means = share(fmean(before)), share(fmean(after))
        rows.append([measure, *means, wins, *(f"{test.pvalue:.2g}" for test in tests)])
    header = ["", "genie3", "genie3 + e-svr", "better on", "Mann-Whitney p", "paired Wilcoxon p"]
    print_table(header, rows)


def _measure(result: Evaluation, name: str) -> float:
    if name == "directionality" and result.directionality:
        return result.directionality.score
    return float(getattr(result, name))


def _sweep(sets: Sets, method: str, keys: Sequence[str], values: Sequence[object]) -> None:
    points = [value if isinstance(value, tuple) else (value,) for value in values]
    cells = (_areas(sets, method, dict(zip(keys, point, strict=True))) for point in points)
    header = [f"{method}: {', '.join(keys)}", *(", ".join(map(str, point)) for point in points)]
    print_table(header, [["AUPR / AUROC", *cells]])


def subsampling(dream4: Sets) -> None:
    _sweep(dream4, "e-svr", ["votes"], [1, 3, 5, 10, 20])
    ranges = [(0.05, 0.2), (0.2, 0.5), (0.2, 0.8), (0.5, 0.8), (1, 1)]
    _sweep(dream4, "e-svr", ["min_samples", "max_samples"], ranges)
    _sweep(dream4, "e-svr", ["min_regulators", "max_regulators"], ranges)
    counts, cells = [50, 200, 500, 1000, 1500, 2000], []
    for draws in counts:
        rankings = (_ranking(dream4[0], "e-svr", seed, draws=draws) for seed in range(10))
        aurocs = [_scored(dream4[0], ranking).auroc for ranking in rankings]
        cells.append(f"{share(fmean(aurocs))} ± {share(stdev(aurocs))}")
    print_table(["e-svr: draws", *map(str, counts)], [["AUROC of 10 seeds, net1", *cells]])


def partial_least_squares(dream4: Sets) -> None:
    _sweep(dream4, "plsnet", ["candidates"], [5, 10, 30, 60, 100])
    _sweep(dream4, "plsnet", ["components"], [1, 2, 3, 5, 10])


def _agreement(one: Ranking, other: Ranking) -> tuple[float, float]:
    """Spearman's correlation over all pairs, and the share of the top 200 in common."""
    tables = [each.to_pandas(None).set_index(["regulator", "target"]) for each in (one, other)]
    both = tables[0][["score"]].join(tables[1]["score"], how="outer", rsuffix="_other").fillna(0)
    common = tables[0].index[:200].intersection(tables[1].index[:200])
    return float(spearmanr(both).statistic), len(common) / 200


def published(dream4: Sets) -> None:
    rows = []
    for method in "genie3", "plsnet", "tigress", "ennet":
        theirs, ours = [], []
        for number, each in enumerate(dream4, 1):
            file = each.expression.parent / "published_rankings" / f"{method}_net{number}.tsv.gz"
            theirs.append(_agreement(_ranking(each, method), read_ranking(file)))
            ours.append(_agreement(_ranking(each, method), _ranking(each, method, 1)))
        rows.append([method, *(" / ".join(map(share, np.mean(a, axis=0))) for a in (theirs, ours))])
    print_table(["Spearman / top 200 shared", "with the published", "between two seeds"], rows)


def main(
    data: Annotated[Path, typer.Option(help="The folder with dream4/ and simulated/.")],
) -> None:
    """Repeat the papers' experiments, and print Markdown tables."""
    simulated = [each for each in find_sets(data) if each.all_pairs]
    dream4 = [each for each in simulated if each.family == "DREAM4"]
    published(dream4)
    partial_least_squares(dream4)
    subsampling(dream4)
    ensembles(dream4)
    combination(simulated)


if __name__ == "__main__":
    typer.run(main)
