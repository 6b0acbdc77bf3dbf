from dataclasses import replace

import numpy as np
import pytest

import grnapp
from grnapp.engine.progress import CancelledError, Monitor
from grnapp.ranking.ranking import Ranking
from grnapp.trust.chance import ChanceLevel


@pytest.mark.parametrize(("samples", "regulators"), [(6, 60), (20, 2), (60, 60)])
def test_noise_has_nothing_that_beats_chance(prepared, samples, regulators):
    values = np.random.default_rng(samples).normal(size=(samples, 60))
    checks = grnapp.check(prepared(values, regulators))
    assert checks.chance(shuffles=2).shares[0] > 0.25
    assert checks.cut_at_chance() == 0
    assert checks.summary(20).startswith("Nothing beats chance")


def test_the_estimate_is_within_twice_the_true_share_of_unrelated_pairs(prepared, regulons):
    checks = grnapp.check(prepared(regulons(60), 6), method="pearson")
    chance = checks.chance(shuffles=20)
    for count in 100, 200:
        edges = checks.ranking.top(count)
        unrelated = np.mean((edges.targets - 6) // 10 != edges.regulators)
        assert unrelated <= chance.share_at(count) <= 2 * unrelated
    assert 60 <= checks.cut_at_chance() <= 64
    assert np.all(np.diff(chance.shares) >= 0)


def test_the_default_finds_real_edges_and_keeps_its_ranking(prepared, regulons):
    data = prepared(regulons(60), 6)
    checks = grnapp.check(data)
    table = checks.to_pandas(checks.cut_at_chance())
    assert 50 <= len(table) <= 66
    assert table["chance"].max() <= 0.05
    np.testing.assert_array_equal(checks.ranking.scores, grnapp.infer(data).scores)


def test_a_handful_of_perfect_edges_is_not_called_significant(prepared):
    values = np.random.default_rng(0).normal(size=(50, 40))
    values[:, 35:] = values[:, :5]
    checks = grnapp.check(prepared(values, 5), method="pearson")
    assert checks.cut_at_chance(0.1) == 0
    assert checks.cut_at_chance(0.2) >= 5


def test_the_order_of_samples_and_genes_in_the_file_does_not_matter(prepared, regulons):
    data = prepared(regulons(12), 6)
    turned = data.of_samples(np.arange(12)[::-1])
    turned = replace(turned, values=turned.values[:, ::-1], genes=turned.genes[::-1])
    first, second = (grnapp.check(each, method="clr").chance(2) for each in (data, turned))
    np.testing.assert_array_equal(first.shares, second.shares)


def test_a_cut_never_parts_equal_scores():
    ranking = Ranking(np.array([[5, 4, 3, 3, 1]], np.float32), ("r",), tuple("abcde"))
    chance = ChanceLevel(np.arange(1, 6), np.array([0.01, 0.02, 0.04, 0.3, 0.5]), 1)
    assert chance.count_at(ranking) == 2
    assert chance.count_at(ranking, 0.9) == 5
    assert chance.of(ranking, ranking.top()).tolist() == [0.01, 0.02, 0.3, 0.3, 0.5]


def test_it_reports_progress_and_can_be_cancelled(prepared, regulons):
    checks = grnapp.check(prepared(regulons(12), 6), method="pearson")
    monitor = Monitor(lambda progress: progress.fraction > 0.3 and monitor.cancel())
    with pytest.raises(CancelledError):
        checks.chance(shuffles=5, monitor=monitor)
    assert checks.findings.chance is None
    with pytest.raises(grnapp.InputError, match="between 0 and 1"):
        checks.cut_at_chance(5)


def test_it_says_when_more_beats_chance_than_can_be_direct(prepared):
    random = np.random.default_rng(0)
    values = random.normal(size=(60, 1)) + random.normal(size=(60, 30))
    checks = grnapp.check(prepared(values), method="pearson")
    checks.chance()
    assert "far more than can be direct" in checks.summary(10)
