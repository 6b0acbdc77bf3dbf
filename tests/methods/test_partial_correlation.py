import numpy as np
import pytest

import grnapp
from grnapp.resources.simulator import simulate


@pytest.mark.parametrize("samples", [15, 90])
def test_matches_the_inverse_of_the_shrunken_matrix(samples):
    data = grnapp.load(simulate(40, samples).expression)
    precision = np.linalg.inv(0.3 * np.corrcoef(data.values.T) + 0.7 * np.eye(40))
    scale = np.sqrt(np.diag(precision))
    expected = np.abs(precision / scale / scale[:, None]) - np.eye(40)
    ranking = grnapp.infer(data, method="partial-correlation", settings={"shrinkage": 0.7})
    assert ranking.targets == data.genes
    np.testing.assert_allclose(ranking.scores, expected, atol=1e-5)
