import numpy as np
from scipy.stats import chisquare

from grnapp.kernels.randomness import bootstraps, deal
from grnapp.kernels.tiles import from_tiles, standardised_columns, standardised_rows, to_tiles
from grnapp.kernels.votes import keep_largest


def test_hands_hold_no_item_twice_and_all_items_equally_often():
    sizes = np.random.default_rng(0).integers(1, 38, 500)
    items = deal(7, sizes, 37)
    assert all(len(set(hand)) == len(hand) for hand in np.split(items, np.cumsum(sizes)[:-1]))
    assert np.ptp(np.bincount(items, minlength=37)) <= 1
    np.testing.assert_array_equal(deal(7, sizes[:100], 37), items[: sizes[:100].sum()])
    assert (deal(8, sizes, 37) != items).mean() > 0.9


def test_bootstraps_are_uniform_and_independent():
    drawn = bootstraps(1, 0, 400, 50)
    np.testing.assert_array_equal(bootstraps(1, 7, 2, 50), drawn[7:9])
    assert chisquare(np.bincount(drawn.ravel())).pvalue > 0.001
    assert 0.62 < np.mean([len(set(each)) for each in drawn]) / 50 < 0.65
    assert np.mean(drawn[1:] == drawn[:-1]) < 0.03


def test_standardising_within_a_draw():
    values = np.random.default_rng(0).normal(5, 3, (30, 21)).astype(np.float32)
    rows = np.array([3, 9, 1, 20, 7, 7, 11], np.int32)
    values[rows, 4] = 0.1
    part = values[rows].astype(float)
    expected = (part - part.mean(axis=0)) / np.maximum(part.std(axis=0), 1e-3)
    columns = standardised_columns(values, rows, np.arange(21, dtype=np.int32))
    for result in columns, from_tiles(standardised_rows(to_tiles(values), rows), 21):
        np.testing.assert_allclose(result, expected, atol=1e-5)
        assert not result[:, 4].any()


def test_votes_go_to_the_largest_weights_but_never_to_zeros():
    weights = np.random.default_rng(0).normal(size=(40, 20)).astype(np.float32)
    weights[2:, 0] = 0
    weights[:, 1] = np.r_[9, 8, -5, 5, np.ones(36)]
    expected = (np.abs(weights) >= np.sort(np.abs(weights), axis=0)[-3]) & (weights != 0)
    tiles = to_tiles(weights)
    keep_largest(tiles, 3)
    np.testing.assert_array_equal(from_tiles(tiles, 20), expected)
    assert expected.sum(axis=0)[:3].tolist() == [2, 4, 3]
