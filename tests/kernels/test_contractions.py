import numpy as np
import pytest
from numba import njit

from grnapp.kernels.contractions import LEVELS, in_pairs, multiply_roughly
from grnapp.kernels.lanes import LANES, root
from grnapp.kernels.tiles import column_dots


@njit
def multiply(pairs, tile, product, packed, sums):
    multiply_roughly(pairs, tile, root(column_dots(tile, tile)), product, packed, sums)


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (7, 33), (50, 401)])
def test_is_close_even_for_the_largest_sums_and_entries(rows, columns):
    random = np.random.default_rng(0)
    matrix = np.linalg.qr(random.normal(size=(columns, rows)))[0].T.astype(np.float32, order="C")
    tile = random.normal(size=(columns, LANES)) * np.logspace(-3, 3, LANES)
    tile[:, 0], tile[:, 1], tile[:, 2] = matrix[0], -matrix[-1], np.arange(columns) == columns - 1
    product, scratch = np.empty((rows, LANES), np.float32), np.empty((2, columns, LANES), np.int32)
    multiply(in_pairs(matrix), tile.astype(np.float32), product, *scratch)
    assert (abs(product - matrix @ tile) < 2 * np.linalg.norm(tile, axis=0) / LEVELS).all()
