import numpy as np
import pytest
from sklearn.linear_model import lars_path

from grnapp.kernels.lars import lars_entries
from grnapp.kernels.stability_selection import add_areas, add_splits


def plain_lars(x, y, steps):
    """Efron et al. (2004), section 2."""
    residual = y.copy()
    active = [np.argmax(np.abs(x.T @ y))]
    while len(active) < steps:
        now = x.T @ residual
        level = abs(now[active[0]])
        move = x[:, active] @ np.linalg.solve(x[:, active].T @ x[:, active], np.sign(now[active]))
        rest = np.setdiff1d(np.arange(x.shape[1]), active)
        slope = x[:, rest].T @ move
        meets = np.r_[(level - now[rest]) / (1 - slope), (level + now[rest]) / (1 + slope)]
        meets[meets <= 0] = np.inf
        active.append(rest[meets.argmin() % len(rest)])
        residual -= meets.min() * move
    return active


@pytest.mark.parametrize(("shape", "targets"), [((50, 37), 40), ((30, 100), 8), ((30, 20), 1)])
def test_order_of_entry(make_draw, shape, targets):
    draw = make_draw(*shape, targets=targets)
    x = draw.x * np.random.default_rng(0).uniform(0.2, 1, shape[1]).astype(np.float32)
    entries = lars_entries(x, draw.y, draw.own, 5)
    for target, own in enumerate(draw.own):
        others = np.flatnonzero(np.arange(shape[1]) != own)
        inputs = x[:, others].astype(float), draw.y[:, target].astype(float)
        assert list(entries[target]) == list(others[plain_lars(*inputs, 5)])
        # scikit-learn leaves the path when a weight changes sign, which takes at least two steps.
        assert list(entries[target, :2]) == list(others[lars_path(*inputs, max_iter=2)[1]])


def test_the_path_ends_when_the_fit_is_exact(make_draw):
    draw = make_draw(4, 30)
    entries = lars_entries(draw.x, draw.y, draw.own, 6)
    assert (entries[:, :3] >= 0).all()
    assert (entries[:, 3:] == -1).mean() > 0.95


def test_earlier_entries_earn_more():
    totals = np.zeros((4, 1), np.float32)
    add_areas(totals, np.array([[2, 0, -1]], np.int32))
    assert totals[:, 0].tolist() == [2, 0, 3, 0]


def test_splits_give_the_areas_of_plain_stability_selection(make_draw):
    draw, random = make_draw(41, 12, targets=6), np.random.default_rng(0)
    expected = np.zeros((12, 6))
    for _ in range(400):
        for half in np.array_split(random.permutation(41), 2):
            x = (draw.x[half] - draw.x[half].mean(axis=0)) * random.uniform(0.2, 1, 12)
            for target, own in enumerate(draw.own):
                others = np.flatnonzero(np.arange(12) != own)
                chosen = plain_lars(x[:, others], draw.y[half, target].astype(float), 3)
                expected[others[chosen], target] += np.array([3, 2, 1]) / 400

    def areas(*spans):
        totals = np.zeros((12, 6), np.float32)
        for first, count in spans:
            add_splits(draw.x, draw.y, draw.own, 9, first, count, 0.2, 3, totals)
        return totals

    np.testing.assert_allclose(areas((0, 4000)) / 4000, expected, atol=0.25)
    np.testing.assert_array_equal(areas((0, 3), (3, 7)), areas((0, 10)))
