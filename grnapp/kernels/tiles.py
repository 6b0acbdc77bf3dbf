"""Tiles: matrices of LANES columns, small enough to stay in the processor's nearest cache."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel, step
from grnapp.kernels.lanes import (
    LANES,
    Lanes,
    dot,
    larger,
    load,
    root,
    smaller,
    spread,
    store,
    where,
)

Numbers: TypeAlias = Floats | Ints
"""Integers are multiplied as pairs; see `lanes.dot`."""


def to_tiles(matrix: NDArray[Any], fill: int = 0) -> NDArray[Any]:
    """Rows x columns -> tiles x rows x LANES, with the last tile filled up."""
    rows, columns = matrix.shape
    padded = np.pad(matrix, ((0, 0), (0, -columns % LANES)), constant_values=fill)
    return np.ascontiguousarray(padded.reshape(rows, -1, LANES).transpose(1, 0, 2))


def from_tiles(tiles: Floats, columns: int) -> Floats:
    """The inverse of `to_tiles`."""
    return tiles.transpose(1, 0, 2).reshape(tiles.shape[1], -1)[:, :columns]


@kernel
def aligned(rows: int, columns: int, dtype: Any) -> NDArray[Any]:
    """An empty matrix of 32-bit numbers that starts a cache line, so that no vector spans two."""
    room = np.empty(rows * columns + LANES, dtype)
    first = -(np.int64(room.ctypes.data) // 4) % LANES
    return room[first : first + rows * columns].reshape(rows, columns)


@kernel
def transposed(matrix: Floats) -> Floats:
    """A copy, in C order."""
    result = np.empty((matrix.shape[1], len(matrix)), np.float32)
    for row in range(len(result)):
        for column in range(len(matrix)):
            result[row, column] = matrix[column, row]
    return result


@step
def magnitude(values: Lanes) -> Lanes:
    return larger(values, 0 - values)


@step
def clip(values: Lanes, bound: Lanes) -> Lanes:
    return smaller(larger(values, 0.0 - bound), bound)


@step
def six_rows(matrix: Numbers, first: int, tile: Numbers) -> tuple[Lanes, ...]:
    """matrix[first : first + 6] @ tile, repeating the last row where the matrix ends.

    Each sum waits for its last term, so more are faster. Six fill AVX2's registers. Eight would
    suit AVX-512, but more than halve the speed with AVX2.
    """
    last = matrix.shape[0] - 1
    a = b = c = d = e = f = spread(tile.dtype.type(0))
    for column in range(matrix.shape[1]):
        row = load(tile, column, 0)
        a += dot(matrix[first, column], row)
        b += dot(matrix[min(first + 1, last), column], row)
        c += dot(matrix[min(first + 2, last), column], row)
        d += dot(matrix[min(first + 3, last), column], row)
        e += dot(matrix[min(first + 4, last), column], row)
        f += dot(matrix[min(first + 5, last), column], row)
    return a, b, c, d, e, f


@step
def multiply(matrix: Numbers, tile: Numbers, product: Numbers) -> None:
    """product = matrix @ tile. At this width, BLAS would spend more time packing than computing."""
    last = matrix.shape[0] - 1
    for first in range(0, last + 1, 6):
        a, b, c, d, e, f = six_rows(matrix, first, tile)
        store(product, first, 0, a)
        store(product, min(first + 1, last), 0, b)
        store(product, min(first + 2, last), 0, c)
        store(product, min(first + 3, last), 0, d)
        store(product, min(first + 4, last), 0, e)
        store(product, min(first + 5, last), 0, f)


@step
def column_dots(left: Floats, right: Floats) -> Lanes:
    total = spread(0.0)
    for row in range(left.shape[0]):
        total += load(left, row, 0) * load(right, row, 0)
    return total


@step
def clear(tile: Floats) -> None:
    for row in range(tile.shape[0]):
        store(tile, row, 0, spread(0.0))


@kernel
def standardised_rows(tiles: Floats, rows: Ints) -> Floats:
    """The given rows of each tile at mean 0 and variance 1. A constant column becomes zeros."""
    count = len(rows)
    result = np.empty((len(tiles), count, LANES), np.float32)
    for index in range(len(tiles)):
        source, tile = tiles[index], result[index]
        origin = load(source, rows[0], 0)  # Measuring from a member makes constants exactly zero.
        total = squares = spread(0.0)
        for row in range(count):
            value = load(source, rows[row], 0) - origin
            store(tile, row, 0, value)
            total += value
        mean = total / count
        for row in range(count):
            value = load(tile, row, 0) - mean
            squares += value * value
        scale = root(where(squares > 1e-30, count / squares, 0.0))
        for row in range(count):
            store(tile, row, 0, (load(tile, row, 0) - mean) * scale)
    return result


@kernel
def centred(matrix: Floats, rows: Ints, columns: Ints | None) -> Floats:
    """matrix[rows][:, columns], by default all, at mean 0. A constant column is exactly zero."""
    count, width = len(rows), matrix.shape[1] if columns is None else len(columns)
    result = np.empty((count, width), np.float32)
    origin, mean = np.empty(width, np.float32), np.empty(width, np.float32)
    for row in range(count):
        source, line = matrix[rows[row]], result[row]
        for column in range(width):
            line[column] = source[column if columns is None else np.uint32(columns[column])]
        if row == 0:
            for column in range(width):
                origin[column], mean[column] = line[column], 0
        for column in range(width):
            line[column] -= origin[column]
            mean[column] += line[column] * np.float32(1 / count)
    for row in range(count):
        for column in range(width):
            result[row, column] -= mean[column]
    return result


@step
def scale_columns(matrix: Floats, scales: Floats) -> None:
    for row in range(len(matrix)):
        for column in range(len(scales)):
            matrix[row, column] *= scales[column]


@kernel
def standardised_columns(matrix: Floats, rows: Ints, columns: Ints) -> Floats:
    """matrix[rows][:, columns] at mean 0 and variance 1. A constant column becomes zeros."""
    result, scales = centred(matrix, rows, columns), np.empty(len(columns), np.float32)
    for column in range(len(columns)):
        scales[column] = 0
    for row in range(len(rows)):
        for column in range(len(columns)):
            scales[column] += result[row, column] ** 2
    for column in range(len(columns)):
        scales[column] = np.sqrt(len(rows) / scales[column]) if scales[column] > 1e-30 else 0
    scale_columns(result, scales)
    return result
