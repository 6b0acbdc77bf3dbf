import numpy as np
import pytest
from scipy import sparse
from sklearn.decomposition import PCA

from grnapp.prepare.overview import QUANTILES, principal_components, sample_quantiles


def test_quantiles_agree_with_numpy():
    values = np.random.default_rng(0).poisson(1, (9, 50)).astype(np.float32)
    values[2, :7] = np.nan
    expected = np.nanquantile(values, QUANTILES, axis=1).T
    assert np.allclose(sample_quantiles(values), expected)
    assert np.allclose(sample_quantiles(sparse.csc_array(values)), expected)


@pytest.mark.parametrize("shape", [(4, 2), (200, 300)])
def test_components_agree_with_scikit_learn(shape):
    random = np.random.default_rng(0)
    signal = (random.normal(size=(shape[0], 2)) * [3, 2]) @ random.normal(size=(2, shape[1]))
    values = (signal + random.normal(8, 1, shape)).astype(np.float32)
    exact = PCA(2, svd_solver="full")
    scores = exact.fit_transform(values.astype(float))
    found = principal_components(values)
    assert np.allclose(np.abs(found.scores), np.abs(scores), atol=0.01)
    assert np.allclose(found.explained, exact.explained_variance_ratio_, atol=1e-4)
