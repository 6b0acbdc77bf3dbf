import numpy as np
import pytest
from sklearn.svm import SVR

from grnapp.kernels.svr import Settings, svr_weights
from grnapp.methods.svr import SvrParameters

SHAPES = [(10, 61), (50, 50), (70, 43), (120, 30), (199, 61)]


def libsvm(**options):
    return lambda x, y: SVR(kernel="linear", **options).fit(x, y).coef_[0]


@pytest.mark.parametrize("shape", SHAPES)
def test_default_tolerance_finds_libsvms_top_regulators(make_draw, shared_top, shape):
    draw = make_draw(*shape, targets=60)
    weights = draw.solve(svr_weights, Settings(1.0, 0.1, SvrParameters().tolerance))
    assert shared_top(weights, draw.one_by_one(libsvm()), 5) >= 0.97


@pytest.mark.parametrize(("cost", "epsilon"), [(1.0, 0.1), (0.05, 0.3)])
@pytest.mark.parametrize("shape", SHAPES)
def test_tight_tolerance_gives_libsvms_weights(make_draw, shape, cost, epsilon):
    draw = make_draw(*shape)
    expected = draw.one_by_one(libsvm(C=cost, epsilon=epsilon, tol=1e-7))
    np.testing.assert_allclose(
        draw.solve(svr_weights, Settings(cost, epsilon, 1e-6)), expected, atol=1e-3
    )


@pytest.mark.parametrize("cost", [1e-4, 1e-2, 1.0, 10.0])
@pytest.mark.parametrize("shape", SHAPES[:4])
def test_default_tolerance_is_close_at_any_cost(make_draw, shape, cost):
    draw = make_draw(*shape)
    weights = draw.solve(svr_weights, Settings(cost, 0.1, SvrParameters().tolerance))
    expected = draw.one_by_one(libsvm(C=cost))
    assert np.linalg.norm(weights - expected) < 0.05 * np.linalg.norm(expected)


def test_a_constant_target_gets_no_weights(make_draw):
    draw = make_draw(30, 20)
    draw.y[:, -1] = 0
    assert not draw.solve(svr_weights, Settings(1.0, 0.1, 0.003))[:, -1].any()
