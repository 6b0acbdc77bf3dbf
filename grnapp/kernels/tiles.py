"""Tiles: matrices of LANES columns, small enough to stay in the processor's nearest cache."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel, step
from grnapp.kernels.lanes import LANES, Lanes, larger, load, smaller, spread, store, where

_LINE_BYTES = 64


def to_tiles(matrix: NDArray[Any], fill: int = 0) -> NDArray[Any]:
    """Rows x columns -> tiles x rows x LANES, with the last tile filled up."""
    rows, columns = matrix.shape
    padded = np.pad(matrix, ((0, 0), (0, -columns % LANES)), constant_values=fill)
    return np.ascontiguousarray(padded.reshape(rows, -1, LANES).transpose(1, 0, 2))


def from_tiles(tiles: Floats, columns: int) -> Floats:
    """The inverse of `to_tiles`."""
    return tiles.transpose(1, 0, 2).reshape(tiles.shape[1], -1)[:, :columns]


@kernel
def new_tile(rows: int, kind: type) -> NDArray[Any]:
    """An empty tile that starts on a cache line, so that no row straddles two."""
    spare: NDArray[Any] = np.empty((rows + 2) * LANES, kind)
    first = (_LINE_BYTES - np.int64(spare.ctypes.data % _LINE_BYTES)) // spare.itemsize
    return spare[first : first + rows * LANES].reshape(rows, LANES)


@step
def clip(values: Lanes, bound: Lanes) -> Lanes:
    return smaller(larger(values, 0.0 - bound), bound)


@step
def four_rows(matrix: Floats, first: int, tile: Floats) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """matrix[first : first + 4] @ tile, repeating the last row where the matrix ends."""
    last = matrix.shape[0] - 1
    second, third, fourth = min(first + 1, last), min(first + 2, last), min(first + 3, last)
    a = b = c = d = spread(0.0)
    for column in range(matrix.shape[1]):
        row = load(tile, column, 0)
        a += matrix[first, column] * row
        b += matrix[second, column] * row
        c += matrix[third, column] * row
        d += matrix[fourth, column] * row
    return a, b, c, d


@step
def multiply(matrix: Floats, tile: Floats, product: Floats) -> None:
    """product = matrix @ tile. At this width, BLAS would spend more time packing than computing."""
    last = matrix.shape[0] - 1
    for first in range(0, last + 1, 4):
        a, b, c, d = four_rows(matrix, first, tile)
        store(product, first, 0, a)
        store(product, min(first + 1, last), 0, b)
        store(product, min(first + 2, last), 0, c)
        store(product, min(first + 3, last), 0, d)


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
    scale = np.empty((1, LANES), np.float32)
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
        store(scale, 0, 0, where(squares > 1e-30, count / squares, 0.0))
        for lane in range(LANES):
            scale[0, lane] = np.sqrt(scale[0, lane])
        for row in range(count):
            store(tile, row, 0, (load(tile, row, 0) - mean) * load(scale, 0, 0))
    return result


@kernel
def standardised_columns(matrix: Floats, rows: Ints, columns: Ints) -> Floats:
    """matrix[rows][:, columns] at mean 0 and variance 1. A constant column becomes zeros."""
    count, width = len(rows), len(columns)
    result = np.empty((count, width), np.float32)
    origin = np.empty(width, np.float32)
    mean = np.empty(width, np.float32)
    scale = np.empty(width, np.float32)
    for column in range(width):
        origin[column], mean[column], scale[column] = matrix[rows[0], columns[column]], 0, 0
    for row in range(count):
        for column in range(width):
            result[row, column] = matrix[rows[row], np.uint32(columns[column])] - origin[column]
        for column in range(width):
            mean[column] += result[row, column] * np.float32(1 / count)
    for row in range(count):
        for column in range(width):
            result[row, column] -= mean[column]
            scale[column] += result[row, column] ** 2
    for column in range(width):
        scale[column] = np.sqrt(count / scale[column]) if scale[column] > 1e-30 else 0
    for row in range(count):
        for column in range(width):
            result[row, column] *= scale[column]
    return result
