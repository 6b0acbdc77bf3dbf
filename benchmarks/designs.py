"""Experiments with replicates, pairs, batches and series, with and without a network in them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from grnapp.arrays import Floats, Ints
from grnapp.data.prepared import PreparedData
from grnapp.prepare.choices import Preparation
from grnapp.prepare.loading import load
from grnapp.resources.simulator import simulate

Random: TypeAlias = np.random.Generator


@dataclass(frozen=True)
class Layout:
    """`draw` gives samples x genes, each gene on its own but with the design's structure."""

    draw: Callable[[Random, int], Floats]
    sheet: Mapping[str, Any] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    inputs: Mapping[str, Any] = field(default_factory=dict)

    def data(self, values: Floats, regulators: int | None, **columns: Any) -> PreparedData:
        samples = list(self.names) or [f"s{sample:04}" for sample in range(len(values))]
        genes = [f"g{gene:04}" for gene in range(values.shape[1])]
        sheet = {**self.sheet, **columns}
        return load(
            pd.DataFrame(values, samples, genes),
            genes_in="columns",
            regulators=None if regulators is None else genes[:regulators],
            sample_sheet=pd.DataFrame({"sample": samples, **sheet}) if sheet else None,
            **self.inputs,
        )

    def unrelated(self, seed: int, genes: int, regulators: int | None) -> PreparedData:
        return self.data(self.draw(np.random.default_rng(seed), genes), regulators)

    def wired(self, random: Random, genes: int, regulators: int) -> Floats:
        """Every other gene follows one regulator: gene g that numbered g modulo `regulators`."""
        drawn = self.draw(random, genes)
        values: Floats = (drawn - drawn.mean(axis=0)) / drawn.std(axis=0)
        values[:, regulators:] *= 0.6
        values[:, regulators:] += values[:, np.arange(regulators, genes) % regulators]
        return values


def shared(*effects: tuple[Ints, float], noise: float = 1.0) -> Callable[[Random, int], Floats]:
    """Noise, and for each factor an amount of the given spread at each level."""

    def draw(random: Random, genes: int) -> Floats:
        values = noise * random.normal(size=(len(effects[0][0]), genes))
        for factor, spread in effects:
            values += spread * random.normal(size=(factor.max() + 1, genes))[factor]
        return values

    return draw


def drifting(lengths: list[int], correlation: float = 0.8) -> Layout:
    series = np.repeat(np.arange(len(lengths)), lengths)
    times = np.concatenate([np.arange(length) for length in lengths])

    def draw(random: Random, genes: int) -> Floats:
        values = random.normal(size=(len(times), genes))
        for row in np.flatnonzero(times):
            values[row] = correlation * values[row - 1] + (1 - correlation**2) ** 0.5 * values[row]
        return values

    return Layout(draw, {"series": series, "time": times} if series.any() else {"time": times})


def simulated(genes: int, samples: int, seed: int, regulators: int | None = None) -> Floats:
    """With the regulators first."""
    simulation = simulate(genes, samples, regulators=regulators, seed=seed)
    first = np.argsort(~simulation.expression.columns.isin(simulation.regulators), kind="stable")
    values: Floats = np.log(simulation.expression.to_numpy()[:, first])
    return values


@cache
def precise(folder: Path) -> PreparedData | None:
    """The E. coli compendium of Sastry et al. (2019), if it is at hand."""
    files = folder / "real" / "ecoli_precise"
    if not files.exists():
        return None
    return load(
        files / "expression.tsv.gz",
        regulators=files / "regulators.txt",
        sample_sheet=files / "samples.tsv",
    )


def shuffled_conditions(data: PreparedData, *, with_sheet: bool) -> Layout:
    """20 real conditions x 2 replicates, which each gene goes through in an order of its own."""
    assert data.sample_sheet is not None
    members = data.sample_sheet.groupby("condition").indices.values()
    duplicates = np.array([each for each in members if len(each) == 2])

    def draw(random: Random, genes: int) -> Floats:
        chosen = random.permutation(duplicates)[:20]
        varying = np.flatnonzero(data.values[chosen.ravel()].std(axis=0) > 0)
        columns = random.permutation(varying)[:genes]
        return np.column_stack([data.values[random.permutation(chosen).flat, g] for g in columns])

    return Layout(draw, {"condition": blocks(20, 2)} if with_sheet else {})


def blocks(count: int, size: int) -> Ints:
    return np.repeat(np.arange(count), size)


def _layouts() -> dict[str, Layout]:
    pairs, fours, threes, tissues = blocks(20, 2), blocks(10, 4), blocks(20, 3), blocks(2, 20)
    uneven = np.repeat(np.arange(20), [1, 2, 3, 4, 6] * 4)
    treated, plates = np.arange(40) % 2, np.arange(64) % 3
    donors, types = blocks(8, 40), np.arange(320) % 7 % 3
    centred = {"preparation": Preparation(batch_column="batch")}
    triplicates = shared((threes, 1.5))
    return {
        "Noise centred by 20 pairs": Layout(shared((pairs, 0)), {"batch": pairs}, inputs=centred),
        "Noise centred by 10 batches of 4": Layout(
            shared((fours, 0)), {"batch": fours}, inputs=centred
        ),
        "20 technical duplicates": Layout(shared((pairs, 1), noise=0.1), {"replicate_of": pairs}),
        "The same, no sheet": Layout(shared((pairs, 1), noise=0.1)),
        "20 triplicates": Layout(triplicates, {"condition": threes}),
        "The same, by names alone": Layout(
            triplicates, names=tuple(f"c{c:02}x_{r}" for c in range(20) for r in (1, 2, 3))
        ),
        "The same, with no hint": Layout(triplicates),
        "20 conditions of 1 to 6, across 3 batches": Layout(
            shared((uneven, 1.5), (plates, 1)), {"condition": uneven, "batch": plates}
        ),
        "Two tissues of 20": Layout(shared((tissues, 1)), {"tissue": tissues}),
        "20 donors x 2 conditions": Layout(
            shared((pairs, 1.5), (treated, 1)), {"donor": pairs, "condition": treated}
        ),
        "One series of 40, autocorrelation 0.8": drifting([40]),
        "8 series of 6 to 12, likewise": drifting([6, 8, 10, 12] * 2),
        "320 cells of 8 donors and 3 types": Layout(
            shared((donors, 0.5), (types, 0.7)), {"donor": donors, "cell_type": types}
        ),
    }


LAYOUTS = _layouts()
