"""Products in 16-bit integers, for matrices that never lengthen a vector.

No sum can then overflow. x86 processors do these about 1.7 times as fast as float32 products.
"""

import platform

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel, step
from grnapp.kernels.lanes import Lanes, float_bits, load, store, to_float
from grnapp.kernels.tiles import multiply

FASTER_HERE = platform.machine() in ("x86_64", "AMD64")
LEVELS = 32000.0
"""Each entry of a product is off by about a vector's length over this."""
_ROUNDER = 1.5 * 2**23
"""Added to a float32, this leaves the nearest integer in its lowest bits."""


@kernel
def in_pairs(matrix: Floats) -> Ints:
    """The matrix in 16 bits, with neighbouring columns sharing an int32."""
    rows, columns = matrix.shape
    pairs = np.empty((rows, (columns + 1) // 2), np.int32)
    shorts = pairs.view(np.int16)
    for row in range(rows):
        shorts[row, -1] = 0
        for column in range(columns):
            shorts[row, column] = np.rint(matrix[row, column] * np.float32(LEVELS))
    return pairs


@step
def multiply_roughly(
    pairs: Ints, tile: Floats, lengths: Lanes, product: Floats, packed: Ints, sums: Ints
) -> None:
    """product = matrix @ tile, whose columns are at most `lengths` long. The rest is scratch."""
    unit, last = LEVELS / lengths, len(tile) - 1
    for row in range(0, last + 1, 2):
        low = float_bits(load(tile, row, 0) * unit + _ROUNDER)
        high = float_bits(load(tile, min(row + 1, last), 0) * unit + _ROUNDER)
        store(packed, row >> 1, 0, (low & 0xFFFF) | (high << 16))
    multiply(pairs, packed, sums)
    for row in range(len(product)):
        store(product, row, 0, to_float(load(sums, row, 0)) * (lengths / LEVELS**2))
