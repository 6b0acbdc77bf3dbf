"""Which of the matrices in an AnnData, loom or R object is read."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from grnapp.data.dataset import Dataset
from grnapp.errors import InputError
from grnapp.wording import some_of

SAMPLE_SIZE = 100_000
"""How many of a layer's values tell what it holds."""

_NAMED_COUNTS = re.compile(r"(raw|umi)?[-_. ]?counts?([-_. ]raw)?", re.IGNORECASE)
_UNSCALED = re.compile("raw|log|norm|data", re.IGNORECASE)
# Whole numbers, but only a part of the reads or no reads at all.
_NOT_COUNTS = re.compile("splice|ambig|nascent|mature|spanning|intron|length", re.IGNORECASE)


class Layer(NamedTuple):
    sample: Callable[[], Any]
    """Gives some of its values, without reading them all."""
    read: Callable[[], Dataset]
    is_rival: bool = True
    """False if it measures something else, such as antibodies, and is read only on request."""


def read_layer(name: str, layers: Mapping[str, Layer], chosen: str | None) -> Dataset:
    """The chosen layer or, by default, the counts. The file's main matrix comes first."""
    if not layers:
        raise InputError(f"{name} holds no expression values. Check that it was saved in full.")
    if chosen is not None and chosen not in layers:
        raise InputError(f'{name} has no layer "{chosen}". Choose one of: {some_of(layers, 30)}.')
    layer, why = (chosen, ", as chosen") if chosen else _default(layers)
    dataset = layers[layer].read()
    if len(layers) == 1:
        return replace(dataset, layer=chosen)
    others = some_of((other for other in layers if other != layer), 8)
    note = f"Read the layer {layer}{why}. The others: {others}."
    return replace(dataset, notes=(note, *dataset.notes), layer=layer, layers=tuple(layers))


def _default(layers: Mapping[str, Layer]) -> tuple[str, str]:
    main, *others = layers
    rivals = [key for key in others if layers[key].is_rival and not _NOT_COUNTS.search(key)]
    rivals.sort(key=lambda key: (not _is_named_counts(key), key != "raw"))
    samples = {key: _finite(layers[key].sample()) for key in [main, *rivals] if rivals}
    unscaled = [key for key, values in samples.items() if not (values < 0).any()]
    for key in unscaled:
        is_whole = (samples[key] % 1 == 0).all() and (samples[key] > 1).any()
        # Salmon's counts, and those corrected for ambient RNA, are not whole.
        if is_whole or _is_named_counts(key):
            return key, ", which holds counts"
    if main not in unscaled and (found := next(filter(_UNSCALED.search, unscaled), None)):
        return found, f", since {main} is scaled"
    return main, ""


def _is_named_counts(key: str) -> bool:
    return bool(_NAMED_COUNTS.fullmatch(key.rpartition("/")[2]))


def _finite(values: Any) -> Any:
    return np.nan_to_num(np.asarray(values, dtype=float), posinf=0, neginf=0)


def first_values(matrix: Any) -> Any:
    """A sample from a sparse matrix, or from a dense one in memory or on disk."""
    if hasattr(matrix, "nnz"):
        return matrix.data[:SAMPLE_SIZE]
    return matrix[: max(1, SAMPLE_SIZE // max(1, matrix.shape[1]))]
