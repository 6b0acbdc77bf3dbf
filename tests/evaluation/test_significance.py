import numpy as np
import pytest
from scipy.io import savemat
from scipy.stats import mannwhitneyu, norm

from grnapp.errors import InputError
from grnapp.evaluation.permutation import against_random_rankings
from grnapp.evaluation.recovery import Recovery
from grnapp.network.significance import overall_score, read_densities

GRID = np.linspace(0, 1, 100_001)
AUPR, AUROC = norm(0.1, 0.01), norm(0.5, 0.02)


def test_random_rankings_agree_with_shuffled_labels_and_mann_whitney():
    rng = np.random.default_rng(1)
    truth = np.arange(400) < 40
    scores = np.round(np.maximum(rng.normal(0.05 * truth, 1), 0), 1)
    ranked = np.sort(scores[scores > 0])

    def recovery(labels):
        return Recovery.from_scores(ranked, scores[labels & (scores > 0)], pairs=400, known=40)

    result = against_random_rankings(ranked, recovery(truth), draws=2000)
    shuffled = np.array([recovery(rng.permutation(truth)).aupr() for _ in range(2000)])
    expected = mannwhitneyu(scores[truth], scores[~truth], alternative="greater").pvalue
    assert 0.05 < expected < 0.95
    assert result.auroc_p == pytest.approx(expected, abs=0.04)
    assert result.aupr_p == pytest.approx((shuffled >= recovery(truth).aupr()).mean(), abs=0.04)


def test_a_perfect_ranking_gets_the_smallest_p_and_an_all_tied_one_gets_one():
    ranked = np.arange(1.0, 201)
    perfect = Recovery.from_scores(ranked, ranked[-10:], pairs=200, known=10)
    tied = Recovery.from_scores(np.ones(200), np.ones(10), pairs=200, known=10)
    result = against_random_rankings(ranked, perfect, draws=99)
    assert result.aupr_p == result.auroc_p == result.smallest_p == 0.01
    assert against_random_rankings(np.ones(200), tied, draws=99).score == 0


def test_densities_in_both_of_dreams_layouts(tmp_path):
    one, aupr, auroc = (tmp_path / name for name in ("both.mat", "aupr.mat", "auroc.mat"))
    savemat(
        one, {"aupr_X": GRID, "aupr_Y": AUPR.pdf(GRID), "auroc_X": GRID, "auroc_Y": AUROC.pdf(GRID)}
    )
    savemat(aupr, {"X": GRID, "Y": AUPR.pdf(GRID)})
    savemat(auroc, {"X": GRID, "Y": AUROC.pdf(GRID)})
    expected = AUPR.sf(0.13), AUROC.sf(0.52)
    for files in ([one], [aupr, auroc], [auroc, aupr]):
        result = read_densities(*files).significance(0.13, 0.52)
        assert (result.aupr_p, result.auroc_p) == pytest.approx(expected, rel=0.01)

    beyond = read_densities(one).significance(1.0, 0.0)
    assert beyond.score == pytest.approx(150)
    assert overall_score([result, beyond]) == pytest.approx(
        (150 - np.log10(expected).mean()) / 2, abs=0.01
    )
    with pytest.raises(InputError, match="both of DREAM5's"):
        read_densities(aupr)


@pytest.mark.parametrize("content", [b"", b"G1\tG2\t1\n", b"G1\tG2\t1\n" * 100])
def test_a_file_that_is_no_density_is_refused(tmp_path, content):
    (tmp_path / "gold.tsv").write_bytes(content)
    with pytest.raises(InputError, match=r"gold\.tsv"):
        read_densities(tmp_path / "gold.tsv")
