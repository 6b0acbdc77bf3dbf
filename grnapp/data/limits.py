"""How much input is accepted."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grnapp.errors import InputError

MAX_BYTES = 4 * 2**30
"""For a file that is held in memory while it is read, after unpacking."""
MAX_GENES = 250_000
FEWEST_SAMPLES = 4
MAX_SAMPLES = 1_000_000
MAX_BARCODES = 500_000
"""In Cell Ranger's files. More is the raw matrix, most of whose droplets are empty."""
MAX_LONG_ROWS = 5_000_000
SPARE_LINES = 2**20
"""Empty ones, such as the rest of a sheet that Excel saved as text."""
MAX_LINE_BYTES = 32 * 2**20
MAX_FEATURES = 1_000_000
"""Genes together with the peaks and tags that are left out on reading."""
MAX_DENSE_VALUES = 2**30
"""Genes x samples in a dense table: 4 GB of float32. Also what a sparse one may store."""
_BYTES_TO_PREPARE = 22
"""For each stored value, at the peak: nearly three copies, each with its position."""
LARGE_PAIRS = 100_000_000
EXACT_SHARE = 0.05
"""Of a method's scores for more pairs than that, only this share keeps every digit."""

# Tables of mostly zeros shrink about a hundredfold. Past this, an archive holds no real data.
MAX_PACKING_RATIO = 400
ALWAYS_UNPACKED_BYTES = 128 * 2**20


def is_large(pairs: int) -> bool:
    return pairs > LARGE_PAIRS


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
                f"{name} has {count:,} {what}; the limit is {limit:,}. Filter it first."
            )


def check_barcodes(name: str, *, features: int, barcodes: int) -> None:
    if barcodes > MAX_BARCODES:
        raise InputError(
            f"{name} has {barcodes:,} barcodes; the limit is {MAX_BARCODES:,}. From Cell Ranger, "
            "use the filtered matrix and not the raw one."
        )
    check_features(name, features=features, samples=barcodes)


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


def check_sparse_size(name: str, stored: int) -> None:
    """Before the values are read."""
    needed, free = _BYTES_TO_PREPARE * stored, memory_available()
    if stored > MAX_DENSE_VALUES:
        cause = f"the limit is {MAX_DENSE_VALUES:,}"
    elif needed > free:
        cause = (
            f"they need about {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free"
        )
    else:
        return
    raise InputError(
        f"{name} holds {stored:,} values other than zero; {cause}. Save fewer of its cells, such "
        "as one tissue or a random share, and open those."
    )


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise InputError(
            f"{name} does not fit in this computer's memory. Filter it first."
        ) from error


def memory_available() -> int:
    """How large this process can grow, in bytes."""
    import psutil

    free = psutil.virtual_memory().available + psutil.Process().memory_info().rss
    return int(min([free, *_container_limits()]))


def _container_limits() -> list[int]:
    """What Docker or SLURM allows on Linux, which can be far less than the machine has."""
    files = []
    with suppress(OSError, ValueError):
        for line in Path("/proc/self/cgroup").read_text("utf-8").splitlines():
            _, controllers, name = line.split(":", 2)
            if controllers in ("", "memory"):
                group = Path(name.lstrip("/"))
                file = "memory.limit_in_bytes" if controllers else "memory.max"
                top = Path("/sys/fs/cgroup", controllers)
                files += [top / level / file for level in (group, *group.parents)]
    limits = []
    for path in files:
        with suppress(OSError, ValueError):  # "max" means no limit.
            limits.append(int(path.read_text("utf-8")))
    return limits
