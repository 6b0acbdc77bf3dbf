import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from grnapp.kernels.boosting import boost
from grnapp.kernels.lanes import LANES
from grnapp.kernels.randomness import bootstraps
from grnapp.kernels.tiles import from_tiles, to_tiles
from grnapp.kernels.walks import Sorted

RATE = 0.1
KEY = 5


def one_round(x, y, own, number, hand):
    """Each regulator's gain, and the residuals afterwards."""
    residuals, own_tiles = to_tiles(y), to_tiles(own[None], fill=-1)[:, 0]
    gains = np.zeros((len(residuals), x.shape[1], LANES), np.float32)
    boost(Sorted.of(x), KEY, number, hand[None].astype(np.int32), own_tiles, RATE, residuals, gains)
    return from_tiles(gains, len(own)), from_tiles(residuals, len(own)).copy()


@pytest.mark.parametrize("drawn", [8, 60])
@pytest.mark.parametrize("zeros", [False, True])
def test_each_round_fits_scikit_learns_stump(make_draw, zeros, drawn):
    draw = make_draw(90, 80)
    x, after = np.where(draw.x > 0.7, draw.x.round(1), 0) if zeros else draw.x, draw.y
    random = np.random.default_rng(0)
    agreements = []
    for number, samples in enumerate(bootstraps(KEY, 0, 15, 90)):
        hand, before = random.permutation(80)[:drawn], after
        gains, after = one_round(x, before, draw.own, number, hand)
        for target in range(20):
            usable = hand[hand != draw.own[target]]
            stump = DecisionTreeRegressor(max_depth=1, random_state=0)
            stump.fit(x[samples][:, usable], before[samples, target])
            gain = stump.tree_.compute_feature_importances(normalize=False).sum()
            assert gains[:, target].sum() == pytest.approx(gain, rel=1e-3)
            same = gains[:, target].argmax() == usable[stump.tree_.feature[0]]
            shift = (before - after)[:, target] - RATE * stump.predict(x[:, usable])
            agreements.append(same and np.ptp(shift) < 1e-5)
    assert np.mean(agreements) > 0.97  # The rest chose another of two equally good stumps.


@pytest.mark.parametrize("samples", [25, 400, 6000])
def test_the_shortlist_never_loses_the_best_stump(samples):
    """In sparse noise the best gains lie close together, and most residuals are equal."""
    random = np.random.default_rng(samples)
    values = random.poisson(0.3, (samples, 124)) * random.lognormal(size=(samples, 1))
    values[:, -3] = 1e4 * (np.arange(samples) == 7) + values[:, -3]
    values[:, -2] = values[:, 0] > 0  # The largest sum that there can be.
    values[:, -1] = 0
    x, y = np.hsplit(values.astype(np.float32), [60])
    own, hand = np.full(64, -1, np.int32), np.arange(60)
    for number in range(5):
        gains = one_round(x, y, own, number, hand)[0].sum(axis=0)
        too_few_to_shortlist = (one_round(x, y, own, number, few)[0] for few in np.split(hand, 6))
        np.testing.assert_allclose(gains, np.max([*too_few_to_shortlist], axis=(0, 1)), rtol=3e-3)


@pytest.mark.parametrize("samples", [4, 9, 14])
def test_skipping_repeated_cuts_never_loses_the_best_stump(samples):
    x = np.random.default_rng(samples).normal(size=(samples, 90)).round(1).astype(np.float32)
    own, hand = np.arange(90, dtype=np.int32), np.arange(90)
    for number in range(5):
        gains = one_round(x, x, own, number, hand)[0]
        one_by_one = [one_round(x, x, own, number, hand[[each]])[0][each] for each in hand]
        assert not gains.diagonal().any()
        np.testing.assert_allclose(gains.sum(axis=0), np.max(one_by_one, axis=0), atol=1e-4)
