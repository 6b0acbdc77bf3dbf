from dataclasses import replace

import numpy as np
import pytest

from grnapp.analysis import cutting
from grnapp.analysis.regulators import Activities
from grnapp.analysis.rule import CutRule
from grnapp.analysis.verdict import verdict_on
from grnapp.data.prepared import PreparedData
from grnapp.data.saved_inputs import SavedInputs
from grnapp.export import write
from grnapp.network.cutoff import Cutoff
from grnapp.network.result import Result
from grnapp.ranking.ranking import Ranking
from grnapp.trust.findings import Findings

NAMES = (
    *("a,b", 'say "hi"', "<b>&amp;</b>", "two words", "遺伝子", "=1+1", "-x", "@SUM(A1)", "+y"),
    *("'=z", "it's", "001", "NA", "MARCH1", "e0", "</script><!--", "back\\slash"),
)


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    """So that every file is written in several pieces."""
    monkeypatch.setattr(cutting, "PIECE_EDGES", 25)


@pytest.fixture
def result_of():
    def make(genes=NAMES):
        rng = np.random.default_rng(0)
        shape = min(10, len(genes)), len(genes)
        scores = rng.integers(1, 12, shape).astype(np.float32) / np.float32(3)
        # Ties, and neighbours that differ only in the last bit.
        scores[::2] = np.nextafter(scores[::2], np.float32(9))
        np.fill_diagonal(scores, 0)
        ranking = Ranking(scores, genes[: shape[0]], genes, "both")
        sparse = replace(ranking, scores=scores * (rng.random(shape) < 0.5))
        ranking = replace(ranking, members={"dense": ranking, "sparse": sparse})
        values = rng.normal(size=(40, 1)) * rng.normal(size=len(genes))
        values = (values + rng.normal(size=values.shape)).astype(np.float32)
        samples = tuple(f"s{number}" for number in range(40))
        inputs = SavedInputs(lists={"regulators": ranking.regulators})
        data = PreparedData(values, genes, samples, ranking.regulators, genes, inputs=inputs)
        columns = {
            "stability": lambda edges: np.where(edges.targets % 3, edges.targets / 8, np.nan),
            "odd <&>": lambda edges: edges.targets % 2 == 1,
        }
        return Result(ranking, data, columns=columns)

    return make


@pytest.fixture
def network(result_of):
    return result_of().at(Cutoff("edges", 90))


@pytest.fixture
def described():
    """The same edges as `Analysis.cut` gives them."""

    def describe(network, provenance=None, doubts=(), **more):
        result = network.result
        result = replace(result, ranking=replace(result.ranking, provenance=provenance))
        rule, verdict = CutRule.of(network.cutoff), verdict_on(result, None)
        about = verdict, "T", doubts, Activities.of_result(result)
        return replace(cutting.cut_network(result, Findings(), rule, *about), **more)

    return describe


@pytest.fixture
def written(network, described, tmp_path):
    def write_file(name, format=None, network=network, **more):
        write(described(network, **more), tmp_path / name, format)
        return tmp_path / name

    return write_file
