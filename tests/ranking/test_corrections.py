import numpy as np
import pytest

from grnapp.ranking.corrections import corrected
from grnapp.ranking.ranking import Ranking

GENES = tuple("abcdefgh")
SCORES = np.ma.masked_array(np.random.default_rng(0).random((5, 8)) ** 3, np.eye(5, 8))
RANKING = Ranking(SCORES.filled(0).astype(np.float32), GENES[:5], GENES)


def test_hub_refinement_weighs_rows_by_their_variance():
    expected = (SCORES * SCORES.var(axis=1, keepdims=True)).filled(0)
    scores = corrected(RANKING, "hub").scores
    np.testing.assert_allclose(scores / scores.max(), expected / expected.max(), rtol=1e-5)


def test_background_correction_is_clrs():
    z = [(SCORES - SCORES.mean(a, keepdims=True)) / SCORES.std(a, keepdims=True) for a in (0, 1)]
    expected = np.hypot(*np.maximum([each.filled(0) for each in z], 0))
    np.testing.assert_allclose(corrected(RANKING, "background").scores, expected, atol=1e-5)


@pytest.mark.parametrize("correction", ["hub", "background"])
def test_no_evidence_stays_no_evidence(correction):
    empty = Ranking(np.zeros((5, 8), np.float32), GENES[:5], GENES)
    assert not corrected(empty, correction).scores.any()
