import numpy as np
import pytest

from grnapp.network import correlation, signs


@pytest.mark.parametrize("pairs", [30, 5000], ids=["sparse", "dense"])
@pytest.mark.parametrize("unit", [1, 1e25, 1e-25])
def test_correlations_match_numpy(monkeypatch, pairs, unit):
    monkeypatch.setattr(correlation, "_BLOCK_VALUES", 1500)
    monkeypatch.setattr(correlation, "_SHARE_FOR_PRODUCTS", 0.2)
    random = np.random.default_rng(0)
    values = ((random.normal(size=(70, 90)) + 50) * unit).astype(np.float32)
    first, second = random.integers(0, 90, (2, pairs))
    expected = np.corrcoef(values.T.astype(float))[first, second]
    first[3], expected[3] = -1, np.nan
    found = correlation.correlations(values, first, second)
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_a_correlation_within_chance_has_no_sign():
    correlations = np.array([-0.9, -0.19, 0.19, 0.2, np.nan])
    assert signs.signs_of(correlations, 100).tolist() == [-1, 0, 0, 1, 0]
    assert not signs.signs_of(correlations, 3).any()
