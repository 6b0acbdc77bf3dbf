"""Pairs of groups to compare: with the same wiring, or with a hub cut loose in the second."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TypeAlias

import numpy as np

from benchmarks.designs import Layout, Random, blocks, drifting, precise, shared, simulated
from grnapp.arrays import Floats, Ints
from grnapp.data.prepared import PreparedData
from grnapp.prepare.loading import load
from grnapp.resources.examples import EXAMPLES

Case: TypeAlias = Callable[[int], tuple[PreparedData, str, str]]
"""For a seed: the data, the column to compare by, and the hub."""


def independent(size: int, change: str, seed: int) -> tuple[PreparedData, str, str]:
    values, random = simulated(100, 2 * size, seed, 10), np.random.default_rng(seed)
    links = np.abs(np.asarray(np.corrcoef(values.T))[:10, 10:]) > 0.5
    hub, spreads, second = int(links.sum(axis=1).argmax()), values.std(axis=0), values[size:]
    if change == "levels":
        second += 2 * spreads * random.choice([-1, 0, 1], 100)
    elif change == "noise":
        second += np.median(spreads) * random.normal(size=second.shape)
    elif change == "loose":
        second[:, hub] = random.permutation(second[:, hub])
    data = Layout(shared()).data(values, 10, arm=blocks(2, size))
    return data, "arm", data.genes[hub]


def dealt(layout: Layout, arms: Ints, is_loose: bool, seed: int) -> tuple[PreparedData, str, str]:
    random = np.random.default_rng(seed)
    values = layout.wired(random, 100, 10)
    if is_loose:
        other = layout.draw(random, 1)[:, 0]
        values[arms == 1, 0] = ((other - other.mean()) / other.std())[arms == 1]
    data = layout.data(values, 10, arm=arms)
    return data, "arm", data.genes[0]


def real_conditions(data: PreparedData, seed: int) -> tuple[PreparedData, str, str]:
    """300 genes of the compendium, with whole conditions dealt at random."""
    assert data.sample_sheet is not None
    random, sheet = np.random.default_rng(seed), data.sample_sheet
    names, conditions = np.unique(sheet["condition"].to_numpy(str), return_inverse=True)
    arms = (random.permutation(len(names)) % 2)[conditions]
    regulators = random.choice(data.regulators, 30, replace=False).tolist()
    genes = tuple(sorted({*regulators, *random.choice(data.genes, 270, replace=False).tolist()}))
    places = [data.genes.index(gene) for gene in genes]
    data = replace(data, values=data.values[:, places], genes=genes, targets=genes)
    sheet = sheet.assign(arm=arms.astype(str))
    return replace(data, regulators=tuple(regulators), sample_sheet=sheet), "arm", ""


@cache
def _example() -> PreparedData:
    files = EXAMPLES["rnaseq"]
    return load(files.expression, regulators=files.regulators, sample_sheet=files.sample_sheet)


def _cells(donors: Ints) -> Callable[[Random, int], Floats]:
    return shared((donors, 0.7), (np.arange(len(donors)) % 2, 0.5))


def rewiring_cases(folder: Path) -> dict[str, Case]:
    cases: dict[str, Case] = {
        "One distribution, 8 + 8": partial(independent, 8, "none"),
        "One distribution, 50 + 50": partial(independent, 50, "none"),
        "Only levels differ, 50 + 50": partial(independent, 50, "levels"),
        "One group is noisier, 50 + 50": partial(independent, 50, "noise"),
        "A hub is cut loose, 50 + 50": partial(independent, 50, "loose"),
    }
    threes, pairs, donors = blocks(40, 3), blocks(40, 2), blocks(12, 20)
    cell_sheet = {"donor": donors, "cell_type": np.arange(240) % 2}
    layouts = {
        "20 + 20 triplicates": (Layout(shared((threes, 2)), {"condition": threes}), threes % 2),
        "The same, with no hint": (Layout(shared((threes, 2))), threes % 2),
        "6 + 6 series of 10": (drifting([10] * 12), blocks(12, 10) % 2),
        "40 donors in both": (Layout(shared((pairs, 1)), {"donor": pairs}), np.arange(80) % 2),
        "Cells of 6 + 6 donors": (Layout(_cells(donors), cell_sheet), donors % 2),
    }
    for name, (layout, arms) in layouts.items():
        cases[name] = partial(dealt, layout, arms, False)
        cases[f"{name}, a hub cut loose"] = partial(dealt, layout, arms, True)
    cases["The RNA-seq example"] = lambda _: (_example(), "condition", "")
    if real := precise(folder):
        cases["E. coli, whole conditions dealt at random"] = partial(real_conditions, real)
    return cases
