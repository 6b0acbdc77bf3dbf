"""Clean tables of several kinds, and the columns that people put beside their samples."""

import string

import numpy as np
import pandas as pd

from grnapp.read.expression.reading import ColumnRoleError, Upload, read_dataset

TISSUES = ["liver", "lung", "Brain", "kidney", "HeLa", "K562", "spleen", "heart", "skin", "gut"]


def counts(random, genes, samples):
    levels = random.lognormal(random.uniform(3, 6), random.uniform(1.2, 2.2), (genes, 1))
    means = levels * random.lognormal(0, 0.3, samples)
    return random.poisson(means * random.lognormal(0, random.uniform(0.1, 0.5), means.shape))


def fpkm(random, values):
    lengths = random.uniform(0.5, 6, (len(values), 1))
    return (values / lengths / values.sum(axis=0) * 100 * len(values)).round(3)


def z_scores(values):
    centred = values - values.mean(axis=1, keepdims=True)
    return centred / np.maximum(centred.std(axis=1, keepdims=True), 1e-9)


# In the first three, samples resemble each other.
SCALES = {
    "counts": counts,
    "fpkm": lambda r, *shape: fpkm(r, counts(r, *shape)),
    "logs": lambda r, *shape: np.log2(counts(r, *shape) + 1).round(3),
    "ratios": lambda r, *shape: (r.normal(0, 1, shape) * r.uniform(0.4, 1.2, shape[1])).round(3),
    "z-scores": lambda r, *shape: z_scores(np.log2(counts(r, *shape) + 1)).round(4),
    "noise": lambda r, *shape: r.random(shape).round(4),
}
NAMINGS = {
    "groups": lambda n: [f"{('ctrl', 'heat')[2 * i // n]}_{i % -(-n // 2) + 1}" for i in range(n)],
    "accessions": lambda n: [f"SRR10{i:03}" for i in range(n)],
    "pairs": lambda n: [f"p{i // 2}_{('tumour', 'normal')[i % 2]}" for i in range(n)],
    "tissues": lambda n: TISSUES[:n],
}
ANNOTATIONS = {
    "id": lambda r, v: r.choice(10**6, len(v), replace=False) + 1,
    "p-value": lambda r, v: (r.random(len(v)) ** r.uniform(1, 4)).round(5),
    "coordinate": lambda r, v: np.sort(r.integers(10**4, 10**8, len(v))),
    "length": lambda r, v: r.lognormal(7.6, 0.6, len(v)).round(),
    "fold change": lambda r, v: r.normal(0, 1.5, len(v)).round(3),
    "flag": lambda r, v: r.integers(0, 2, len(v)),
    "chromosome": lambda r, v: r.integers(1, 23, len(v)),
    "rank": lambda r, v: np.arange(1, len(v) + 1),
    "mean": lambda r, v: v.mean(axis=1).round(3),
    "group mean": lambda r, v: v[:, : v.shape[1] // 2].mean(axis=1).round(3),
    "sum": lambda r, v: v.sum(axis=1).round(3),
    "spread": lambda r, v: v.std(axis=1, ddof=1).round(3),
}
# True samples that are unlike the rest, made from one sample's counts.
ODDITIES = {
    "shallow": lambda r, v: r.binomial(v, 10 ** r.uniform(-2, -0.5)),
    "failed": lambda r, v: r.binomial(v, 1e-4),
    "empty": lambda r, v: 0 * v,
    "background": lambda r, v: r.poisson(r.uniform(0.2, 30), len(v)),
    "deep": lambda r, v: r.poisson(v * r.uniform(5, 60)),
    "another tissue": lambda r, v: r.poisson(v * r.lognormal(0, 1.5, len(v))),
    "unrelated": lambda r, v: r.permutation(v),
}
TRANSFORMS = {
    "counts": lambda r, v: v,
    "fpkm": lambda r, v: fpkm(r, v + (v.sum(axis=0) == 0) * 1e-9),
    "logs": lambda r, v: np.log2(v + 1).round(3),
    "log cpm": lambda r, v: np.log2((v + 0.5) / (v.sum(axis=0) + 1) * 50 * len(v)).round(3),
    "z-scores": lambda r, v: z_scores(np.log2(v + 1)).round(3),
}


def clean_table(random, scale, naming=None):
    naming = naming or random.choice(list(NAMINGS))
    samples = NAMINGS[naming](int(random.choice([4, 6, 8, 12, 40])))
    genes = [f"ENSG{i:011}" for i in range(random.choice([40, 150, 900]))]
    values = SCALES[scale](random, len(genes), len(samples))
    return pd.DataFrame(values, pd.Index(genes, name="gene"), samples)


def random_heading(random):
    words = ("".join(random.choice(list(string.ascii_lowercase), 5)) for _ in range(2))
    return random.choice([" ", "_", "."]).join(list(words)[: random.integers(1, 3)])


def saved(frame, **options):
    return Upload("table.csv", frame.to_csv(**options).encode())


def read_or_asked(source, **options):
    try:
        return read_dataset(source, **options)
    except ColumnRoleError as question:
        return question


def assert_holds(dataset, table):
    assert (dataset.genes, dataset.samples) == (tuple(table.index), tuple(table.columns))
    assert np.array_equal(dataset.values.T, table.to_numpy(np.float32))
