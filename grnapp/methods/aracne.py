"""ARACNE: mutual information, pruned by the data processing inequality."""

from pydantic import Field

from grnapp.arrays import Floats
from grnapp.kernels.pruning import without_weakest_of_triangles
from grnapp.kernels.tiles import from_tiles, to_tiles
from grnapp.methods.base import Checkpoint, Citation, Method
from grnapp.methods.information import InformationParameters, InformationSolver
from grnapp.methods.problem import Problem


class AracneParameters(InformationParameters):
    tolerance: float = Field(
        0.15,
        ge=0,
        le=1,
        title="Tolerance",
        description="A triangle's weakest edge stays if it is within this share of the next.",
    )


class _Aracne(InformationSolver):
    def __init__(self, problem: Problem, parameters: AracneParameters, seed: int) -> None:
        super().__init__(problem, parameters, seed)
        self._between, self._tolerance = self.between_regulators(), parameters.tolerance
        self.seconds += 5e-11 * self._between.size

    def score(self, targets: slice, draws: range, checkpoint: Checkpoint) -> Floats:
        information = super().score(targets, draws, checkpoint)
        kept = without_weakest_of_triangles(self._between, to_tiles(information), self._tolerance)
        return from_tiles(kept, information.shape[1])


ARACNE = Method(
    name="aracne",
    title="ARACNE",
    summary="mutual information, less the weakest edge of every triangle",
    advice="A sparse network with few indirect edges.",
    citation=Citation(
        "Margolin et al. (2006), BMC Bioinformatics 7 (Suppl 1): S7", "10.1186/1471-2105-7-S1-S7"
    ),
    departures="It uses B-splines instead of kernels, and no significance threshold. A triangle's "
    "third gene is a regulator.",
    parameters=AracneParameters,
    solver=_Aracne,
    group="Pairwise methods",
    directed=False,
)
