"""Finds room for the separate pieces of a picture."""

from collections.abc import Sequence

import numpy as np

from grnapp.arrays import Bools, Floats, Ints
from grnapp.kernels.compiling import kernel
from grnapp.network.graph import Graph

SPACING = 40.0
"""The distance between close genes."""

_ASPECT = 2.0
_SLACKS = (1.1, 1.3, 1.6, 2.0, 2.6)
_CELL = SPACING / 2
_ROW = 4
"""The height, in cells, of a row of the smallest pieces."""


def packed(pieces: Sequence[tuple[Graph, Floats]], gap: float) -> list[Floats]:
    """Move pieces, largest first, into a landscape frame: each as high and as far left as it fits.

    Pieces of two or three genes line up in rows at the bottom.
    """
    prints = [_footprint(graph, points, gap) for graph, points in pieces]
    sizes = np.array([cells.max(axis=0) + 1 for cells in prints])
    area, widest = sum(map(len, prints)), sizes[:, 0].max()
    widths = {max(widest, int(np.sqrt(area * _ASPECT * slack))) for slack in _SLACKS}

    def attempt(width: int) -> tuple[float, Ints]:
        taken = np.zeros((sizes[:, 1].sum() + (len(pieces) + 1) * _ROW, width), np.bool_)
        corners, first = np.zeros_like(sizes), 0
        for piece, (graph, _) in enumerate(pieces):
            start, pitch = (first, _ROW) if graph.size <= 3 else (0, 1)
            _fit(taken, prints[piece], sizes[piece, 0], start, pitch, corners[piece])
            first = corners[piece, 1]
        return max((corners + sizes).max(axis=0) / (_ASPECT, 1)), corners

    corners = min(map(attempt, sorted(widths)), key=lambda tried: tried[0])[1] * _CELL
    return [each - each.min(axis=0) + at for (_, each), at in zip(pieces, corners, strict=True)]


def _footprint(graph: Graph, points: Floats, gap: float) -> Ints:
    """The cells, as x and y, that a piece's edges and a margin around them cover."""
    points = (points - points.min(axis=0)) / _CELL
    starts, spans = points[graph.sources], points[graph.targets] - points[graph.sources]
    shares = np.linspace(0, 1, int(np.abs(spans).max() / 2) + 2)[:, None, None]
    x, y = (starts + shares * spans).reshape(-1, 2).round().astype(np.intp).T
    side = round(gap / _CELL) + (graph.size > 3)
    covered = np.zeros((x.max() + side, y.max() + side), bool)
    for right, down in np.ndindex(side, side):
        covered[x + right, y + down] = True
    return np.ascontiguousarray(np.argwhere(covered))


@kernel
def _fit(taken: Bools, cells: Ints, width: int, start: int, pitch: int, corner: Ints) -> None:
    """Take the first place, in reading order, at which all the cells are free."""
    for y in range(start, len(taken), pitch):
        for x in range(taken.shape[1] - width + 1):
            free = 0
            while free < len(cells) and not taken[y + cells[free, 1], x + cells[free, 0]]:
                free += 1
            if free == len(cells):
                for cell in range(free):
                    taken[y + cells[cell, 1], x + cells[cell, 0]] = True
                corner[0], corner[1] = x, y
                return


class Room:
    """The free space in and around a picture, as spots that know how far the nearest gene is."""

    def __init__(self, taken: Floats, margin: float, step: float) -> None:
        from scipy.spatial import KDTree

        low, high = taken.min(axis=0) - margin, taken.max(axis=0) + margin
        x, y = np.meshgrid(*map(np.arange, low, high, (step, step)))
        # Spots on an exact lattice would line genes up along their edges.
        shake = np.random.default_rng(0).uniform(-step / 3, step / 3, (*x.shape, 2))
        self._spots = np.stack([x, y], axis=-1) + shake
        self._clearance = KDTree(taken).query(self._spots)[0]
        self._low, self._step = low, step

    def claim(self, goal: Floats, radius: float, gap: float) -> Floats:
        """Take the nearest spot to `goal` where a disc stays `gap` away from everything.

        Discs go sideways rather than up or down, as screens are wide.
        """
        everywhere = self._step * sum(self._clearance.shape)
        reach, costs = (everywhere, (1, _ASPECT**2)) if radius else (3 * gap, (1, 1))
        while True:
            spots, clearance = self._window(goal, reach)
            free = clearance >= radius + gap
            if free.any() or reach > everywhere:
                break
            reach *= 2
        spots = spots[free if free.any() else clearance == clearance.max()]
        spot: Floats = spots[np.argmin((spots - goal) ** 2 @ costs)]
        # Discs come largest first, so no later one asks about spots further off.
        spots, clearance = self._window(spot, 2 * (radius + gap))
        distances = np.hypot(spots[..., 0] - spot[0], spots[..., 1] - spot[1])
        np.minimum(clearance, distances - radius, out=clearance)
        return spot

    def _window(self, centre: Floats, reach: float) -> tuple[Floats, Floats]:
        (x, y), cells = ((centre - self._low) // self._step).tolist(), reach // self._step + 2
        rows, columns = (slice(max(int(at - cells), 0), int(at + cells)) for at in (y, x))
        return self._spots[rows, columns], self._clearance[rows, columns]
