import numpy as np
import pytest

from grnapp.kernels.compiling import kernel
from grnapp.kernels.lanes import LANES
from grnapp.kernels.tiles import aligned, multiply


@kernel
def product_into(matrix, tile, product):
    multiply(matrix, tile, product)


@pytest.mark.parametrize("rows", range(1, 14))
def test_a_product_is_right_and_in_bounds_wherever_the_matrix_ends(rows):
    random = np.random.default_rng(rows)
    matrix, tile = random.random((rows, 9), np.float32), random.random((9, LANES), np.float32)
    room = np.zeros((rows + 6, LANES), np.float32)
    product_into(matrix, tile, room[:rows])
    np.testing.assert_allclose(room[:rows], matrix @ tile, rtol=1e-5)
    assert not room[rows:].any()


def test_aligned_matrices_start_a_cache_line():
    matrices = [aligned(rows, LANES, np.int32) for rows in range(1, 50)]
    assert {matrix.ctypes.data % 64 for matrix in matrices} == {0}
    assert [matrix.shape for matrix in matrices] == [(rows, LANES) for rows in range(1, 50)]
