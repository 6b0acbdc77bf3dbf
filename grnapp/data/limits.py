"""How much input is accepted."""

from collections.abc import Iterator
from contextlib import contextmanager

from grnapp.errors import InputError

MAX_BYTES = 4 * 2**30
"""For a file that is held in memory while it is read, after unpacking."""
MAX_GENES = 250_000
MAX_SAMPLES = 500_000
MAX_LONG_ROWS = 5_000_000
SPARE_LINES = 2**20
"""Empty ones, such as the rest of a sheet that Excel saved as text."""
MAX_LINE_BYTES = 32 * 2**20
MAX_FEATURES = 1_000_000
"""Genes together with the peaks and tags that are left out on reading."""
MAX_DENSE_VALUES = 2**30
"""Genes x samples in a dense table: 4 GB of float32."""

# Tables of mostly zeros shrink about a hundredfold. Past this, an archive holds no real data.
MAX_PACKING_RATIO = 400
ALWAYS_UNPACKED_BYTES = 128 * 2**20


def most_unpacked(packed_size: int) -> int:
    return max(ALWAYS_UNPACKED_BYTES, MAX_PACKING_RATIO * packed_size)


def check_features(name: str, *, features: int, samples: int) -> None:
    """Before it is known which features are genes."""
    check_shape(name, genes=features if features > MAX_FEATURES else 0, samples=samples)


def check_r_vector(name: str, length: int, limit: int) -> None:
    if length > limit:
        raise InputError(
            f"{name} holds a vector of {length:,} names or numbers; the limit for R's files is "
            f"{limit:,}. Filter it first, save the table alone, or write it as text."
        )


def check_shape(name: str, *, genes: int, samples: int) -> None:
    for count, limit, what in ((genes, MAX_GENES, "genes"), (samples, MAX_SAMPLES, "samples")):
        if count > limit:
            raise InputError(
                f"{name} has {count:,} {what}; the limit is {limit:,}. Filter it first "
                "(from Cell Ranger, use the filtered matrix and not the raw one)."
            )


def too_long(name: str) -> InputError:
    return InputError(
        f"{name} has too many rows or columns; the limits are {MAX_GENES:,} genes and "
        f"{MAX_SAMPLES:,} samples, or {MAX_LONG_ROWS:,} rows of a long table. Filter it first."
    )


def check_dense_size(name: str, values: int) -> None:
    if values > MAX_DENSE_VALUES:
        raise InputError(
            f"{name} holds more than the limit of {MAX_DENSE_VALUES:,} values. "
            "Filter it first, or save it as a sparse .h5ad file."
        )


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise InputError(
            f"{name} does not fit in this computer's memory. Filter it first."
        ) from error
