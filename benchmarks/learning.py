"""Scores learning from known edges on the public sets under --data.

For each of five folds of genes, every edge into the fold is hidden, and its pairs are scored.
"""

import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from sklearn.metrics import average_precision_score
from sklearn.svm import SVC

import grnapp
from benchmarks.tables import print_table, share
from benchmarks.tasks import REAL_SETS, Task, count_only, some_edges, task_of
from grnapp.arrays import Bools, Floats
from grnapp.data.known_edges import KnownEdges
from grnapp.data.matrix import dense
from grnapp.learning.learner import learn
from grnapp.network.annotated import places
from grnapp.ranking.grades import LIKELY
from grnapp.ranking.overlap import find_overlap, known_edges_for

_TRANSFERS = (
    ("arabidopsis_nitrate", "known_dapseq", "known_target"),
    ("yeast_stress", "known_yeastract_count3", "known"),
)


def _sirene(task: Task, prior: KnownEdges, wanted: Bools) -> Floats:
    """Mordelet and Vert 2008: a class-balanced Gaussian SVM for each regulator."""
    labels = task.mask(prior)
    taught, asked = np.flatnonzero(labels.any(axis=0)), np.flatnonzero(wanted.any(axis=0))
    columns = places(task.ranking.targets, task.data.genes)[np.r_[taught, asked]]
    correlations = np.asarray(np.corrcoef(dense(task.data.values[:, columns]).T))
    kernel = np.exp(-6 * (1 - correlations[:, : len(taught)]))
    scores = np.full(labels.shape, -10.0)
    for row in np.flatnonzero(labels.any(axis=1) & ~labels[:, taught].all(axis=1)):
        machine = SVC(C=1000, kernel="precomputed", class_weight="balanced")
        machine.fit(kernel[: len(taught)], labels[row, taught])
        scores[row, asked] = machine.decision_function(kernel[len(taught) :])
    return scores


def _held_out(task: Task) -> list[str]:
    truth, areas, right, seconds = task.mask(task.known), [], [], []
    likely: list[tuple[float, bool]] = []
    overlap = find_overlap(task.ranking, task.known, aliases=task.data.aliases)
    signs = np.zeros(truth.shape, int)
    signs[overlap.ranked.regulators, overlap.ranked.targets] = overlap.ranked_signs
    for prior, hidden in task.splits():
        start = time.perf_counter()
        learned = learn(task.ranking, task.data, prior)
        seconds.append(time.perf_counter() - start)
        rivals = task.ranking.scores, count_only(task, prior), _sirene(task, prior, hidden)
        scored = (*rivals, learned.scores)
        areas.append([average_precision_score(truth[hidden], each[hidden]) for each in scored])
        is_likely = hidden & (learned.scores > LIKELY)
        likely += zip(learned.scores[is_likely], truth[is_likely], strict=True)
        if learned.signs is not None:
            calls = (learned.signs * signs)[hidden]
            right += list(calls[calls != 0] > 0)
    stated = " / ".join(f"{each:.2f}" for each in np.mean(likely, axis=0)) if likely else ""
    called = f"{np.mean(right):.0%} of {len(right):,}" if right else ""
    return [*map(share, np.mean(areas, axis=0)), stated, called, f"{np.median(seconds):.1f}"]


def _transfer(task: Task, prior: KnownEdges, reference: KnownEdges) -> list[str]:
    judged = task.judged(reference) & ~task.mask(prior)
    truth = task.mask(reference)[judged]
    learned = learn(task.ranking, task.data, prior)
    scored = task.ranking.scores, count_only(task, prior), learned.scores
    return [
        share(truth.mean()),
        *(share(average_precision_score(truth, s[judged])) for s in scored),
    ]


def _spoiled(task: Task) -> Iterator[list[str]]:
    random, truth = np.random.default_rng(0), task.mask(task.known)

    def with_false(edges: KnownEdges) -> KnownEdges:
        regulators = np.tile(edges.regulators, 4)
        targets = np.r_[edges.targets, random.choice(np.unique(edges.targets), 3 * len(edges))]
        pairs = np.unique([regulators, targets], axis=1)
        return KnownEdges(edges.genes, *pairs[:, pairs[0] != pairs[1]])

    def shuffled(edges: KnownEdges) -> KnownEdges:
        genes, place = np.unique(edges.targets, return_inverse=True)
        return replace(edges, targets=random.permutation(genes)[place])

    ways: dict[str, Callable[[KnownEdges], KnownEdges]] = {
        "A fifth of the edges": lambda edges: some_edges(edges, random.random(len(edges)) < 0.2),
        "Three false edges for each true one": with_false,
        "Genes shuffled": shuffled,
    }
    for title, spoil in ways.items():
        areas, adds = [], 0
        for prior, hidden in task.splits():
            learned = learn(task.ranking, task.data, spoil(prior))
            areas.append(average_precision_score(truth[hidden], learned.scores[hidden]))
            adds += learned.grades.data_adds
        yield [title, share(float(np.mean(areas))), f"{adds} of {len(areas)}"]


def main(
    data: Annotated[Path, typer.Option(help="The folder of public sets.")],
    only: Annotated[
        list[str] | None, typer.Option(help="A set; net3 and net4 are DREAM5's.")
    ] = None,
) -> None:
    warnings.simplefilter("ignore", grnapp.InputWarning)
    header = ["expression", "count only", "SIRENE", "learned", "stated / true", "signs right", "s"]
    names = only or REAL_SETS
    print_table(["AUPR", *header], ([name, *_held_out(task_of(data, name))] for name in names))
    if only:
        return
    rows = []
    for name, *references in _TRANSFERS:
        task = task_of(data, name)
        files = (data / "real" / name / f"{each}.tsv" for each in references)
        edges = [known_edges_for(file, task.data) for file in files]
        rows.append([name, *references, *_transfer(task, *edges)])
    print_table(["AUPR", "prior", "reference", "chance", *header[:2], "learned"], rows)
    print_table(
        ["ecoli_precise", "AUPR", "data said to add"], _spoiled(task_of(data, "ecoli_precise"))
    )


if __name__ == "__main__":
    typer.run(main)
