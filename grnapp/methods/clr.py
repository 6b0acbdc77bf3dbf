"""CLR: context likelihood of relatedness."""

from grnapp.arrays import Floats
from grnapp.kernels.rescoring import against_background
from grnapp.methods.base import Citation, Method
from grnapp.methods.information import InformationParameters, InformationSolver


class _Clr(InformationSolver):
    def finish(self, totals: Floats) -> Floats:
        return against_background(totals, self.problem.self_pairs(), overwrite=True)


CLR = Method(
    name="clr",
    title="CLR",
    summary="mutual information, as z-scores against the other edges of the same two genes",
    advice="A quick classic that discounts genes which correlate with everything.",
    citation=Citation("Faith et al. (2007), PLoS Biology 5(1): e8", "10.1371/journal.pbio.0050008"),
    departures="A target's background is the regulators only.",
    parameters=InformationParameters,
    solver=_Clr,
    group="Pairwise methods",
    directed=False,
    compares_targets=True,
)
