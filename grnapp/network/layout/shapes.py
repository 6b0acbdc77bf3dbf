"""The shape of a connected graph on paper, by stress majorization (Gansner et al. 2004)."""

import numpy as np

from grnapp.arrays import Floats, Ints
from grnapp.kernels.compiling import kernel
from grnapp.network.graph import Graph

_PIVOTS = 30
_PAIR_VISITS = 12_000_000
"""Bounds the time that one very large module takes."""


def shape(graph: Graph, lengths: Floats, radii: Floats) -> Floats:
    """Centres of discs that do not overlap, with edges near `lengths`. Wider than it is tall."""
    from scipy.sparse.csgraph import dijkstra

    if graph.size <= 2:
        return np.array([[0.0, 0.0], [lengths.min(initial=1e9), 0.0]])[: graph.size]
    wanted = dijkstra(graph.matrix(lengths), directed=False)
    random = np.random.default_rng(0)
    # Pivot scaling (Brandes and Pich 2006) untangles the graph; noise parts twins.
    squares = wanted[:, random.permutation(graph.size)[:_PIVOTS]] ** 2
    squares -= squares.mean(axis=0)
    points = _principal_axes(squares - squares.mean(axis=1, keepdims=True))
    points *= wanted.mean() / 2 / max(points.std(), 1e-9)
    points += random.normal(0, radii.min(), points.shape)
    rounds = int(np.clip(_PAIR_VISITS // graph.size**2, 12, 80))
    _settle(points, wanted, radii, rounds)
    return _principal_axes(points)


def _principal_axes(points: Floats) -> Floats:
    points = points - points.mean(axis=0)
    axes = np.linalg.eigh(points.T @ points)[1][:, :-3:-1]
    # An eigenvector's sign differs between machines; the first node's side does not.
    turned = points @ axes
    return np.ascontiguousarray(turned * np.where(turned[0] > 1e-6, -1, 1))


def turned_towards(points: Floats, ends: Ints, goals: Floats) -> Floats:
    """Rotate or mirror points about the origin, so that those at `ends` face their goals."""
    left, _, right = np.linalg.svd(points[ends].T @ goals + 1e-6 * np.eye(2))
    return np.asarray(points @ left @ right)


@kernel
def _settle(points: Floats, wanted: Floats, radii: Floats, rounds: int) -> None:
    """Minimise the sum of (|p_i - p_j| - d_ij)^2 / d_ij^2, then push overlapping discs apart."""
    size = len(points)
    for turn in range(2 * rounds):
        overlaps = False
        for i in range(size):
            x = y = total = 0.0
            for j in range(size):
                dx, dy = points[i, 0] - points[j, 0], points[i, 1] - points[j, 1]
                square, least = dx * dx + dy * dy + 1e-9, radii[i] + radii[j]
                if i != j and turn < rounds:
                    weight, stretch = 1 / wanted[i, j] ** 2, wanted[i, j] / square**0.5
                    x += weight * dx * (stretch - 1)
                    y += weight * dy * (stretch - 1)
                    total += weight
                elif i != j and square < least * least:
                    push = 0.6 * (1.02 * least / square**0.5 - 1)
                    points[i, 0] += push * dx
                    points[i, 1] += push * dy
                    points[j, 0] -= push * dx
                    points[j, 1] -= push * dy
                    overlaps = True
            if turn < rounds:
                points[i, 0] += 1.5 * x / total
                points[i, 1] += 1.5 * y / total
        if turn >= rounds and not overlaps:
            return
