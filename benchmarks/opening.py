"""What a learned ranking shows first, on the public sets under --data.

Precision is on genes whose known edges were all hidden from the run, over five folds. "At random"
draws the same regulators' targets from those genes. "Shuffled" is the share of the edges that come
back when each gene's values are shuffled among the samples.
"""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

import grnapp
from benchmarks.tables import print_table
from benchmarks.tasks import REAL_SETS, Task, task_of
from grnapp.data.matrix import dense

_RULES = "probability=0.3", "recommended"


def _rows(name: str, task: Task) -> Iterator[list[str]]:
    analysis, truth = grnapp.Analysis.of(task.ranking), task.mask(task.known)
    counts = {rule: np.zeros(3) for rule in _RULES}
    for prior, hidden in task.splits():
        learned = analysis.learn(prior)
        rates = (truth & hidden).sum(axis=1) / np.maximum(hidden.sum(axis=1), 1)
        for rule, count in counts.items():
            edges = learned.cut(rule).edges
            edges = edges[hidden[edges.regulators, edges.targets]]
            found = truth[edges.regulators, edges.targets].sum()
            count += len(edges), found, rates[edges.regulators].sum()

    noise = np.random.default_rng(0).permuted(dense(task.data.values), axis=0)
    shuffled = grnapp.check(replace(task.data, values=noise), prior=task.known)
    learned = analysis.learn(task.known)
    for rule, (judged, *known) in counts.items():
        network = learned.cut(rule)
        again = network.edges.among(shuffled.cut(rule).edges).sum() / max(len(network), 1)
        sizes = (f"{network.counts[each]:,}" for each in ("edges", "regulators"))
        shares = (f"{each:.0%}" for each in (*np.divide(known, max(judged, 1)), again))
        yield [name, rule, *sizes, *shares, learned.verdict.level, shuffled.verdict.level]


def main(
    data: Annotated[Path, typer.Option(help="The folder of public sets.")],
    only: Annotated[list[str] | None, typer.Option(help="A set.")] = None,
) -> None:
    warnings.simplefilter("ignore", grnapp.InputWarning)
    header = ["set", "cut", "edges", "regulators", "known", "at random", "shuffled"]
    rows = (row for name in only or REAL_SETS for row in _rows(name, task_of(data, name)))
    print_table([*header, "verdict", "verdict, shuffled"], rows)


if __name__ == "__main__":
    typer.run(main)
