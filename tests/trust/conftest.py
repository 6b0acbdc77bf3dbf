import numpy as np
import pandas as pd
import pytest

import grnapp
from grnapp.resources.simulator import simulate


@pytest.fixture
def prepared():
    """`prepared(values, regulators)` is data whose first few genes may regulate."""

    def make(values, regulators=None, groups=None, *, columns=None, **inputs):
        genes = [f"g{gene:03}" for gene in range(values.shape[1])]
        samples = [f"s{sample:03}" for sample in range(len(values))]
        columns = (columns or {}) | ({} if groups is None else {"group": groups})
        sheet = pd.DataFrame({"sample": samples, **columns}) if columns else None
        table = pd.DataFrame(values, samples, genes)
        return grnapp.load(
            table, regulators=genes[:regulators], genes_in="columns", sample_sheet=sheet, **inputs
        )

    return make


@pytest.fixture
def regulons():
    """`regulons(samples, seed)`: 6 regulators, then 10 noisy copies of each."""

    def make(samples, seed=0):
        random = np.random.default_rng(seed)
        regulators = random.normal(size=(samples, 6))
        targets = np.repeat(regulators, 10, axis=1) + 0.6 * random.normal(size=(samples, 60))
        return np.hstack([regulators, targets])

    return make


@pytest.fixture(scope="session")
def simulation():
    return simulate(80, 80, seed=7)
