"""How a network's AUPR and AUROC stand among DREAM's random networks.

Only scores from these densities can be compared with DREAM's, and not those from permutations.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal

import numpy as np

from grnapp.arrays import Floats
from grnapp.errors import InputError

_SMALLEST_P = 1e-300
"""The densities underflow to zero far out in their tails, where a score would be infinite."""


@dataclass(frozen=True)
class Significance:
    """How often a random ranking does at least as well."""

    aupr_p: float
    auroc_p: float
    source: Literal["densities", "random rankings"]
    smallest_p: float
    """The least that this source can give. A p-value equal to it means "this or less"."""

    @property
    def score(self) -> float:
        """The mean of -log10 p over both areas."""
        return float(np.log10([1 / self.aupr_p, 1 / self.auroc_p]).mean())


def overall_score(networks: Iterable[Significance]) -> float:
    """DREAM's overall score: the mean of -log10 p over both areas and all networks."""
    return fmean(network.score for network in networks)


@dataclass(frozen=True, eq=False)
class Density:
    """A probability density on an even grid."""

    areas: Floats
    heights: Floats

    def tail(self, area: float) -> float:
        mass = self.heights[self.areas >= area].sum() * (self.areas[1] - self.areas[0])
        return float(np.clip(mass, _SMALLEST_P, 1.0))


@dataclass(frozen=True)
class NullDensities:
    """DREAM's distributions of both areas for one network."""

    aupr: Density
    auroc: Density

    def significance(self, aupr: float, auroc: float) -> Significance:
        return Significance(self.aupr.tail(aupr), self.auroc.tail(auroc), "densities", _SMALLEST_P)


def read_densities(aupr_file: str | Path, auroc_file: str | Path | None = None) -> NullDensities:
    """Read DREAM4's one MATLAB file for a network, or DREAM5's two."""
    if auroc_file is None:
        return NullDensities(_read_density(aupr_file, "aupr_"), _read_density(aupr_file, "auroc_"))
    if "auroc" in Path(aupr_file).name.lower() and "aupr" in Path(auroc_file).name.lower():
        aupr_file, auroc_file = auroc_file, aupr_file
    return NullDensities(_read_density(aupr_file, ""), _read_density(auroc_file, ""))


def _read_density(path: str | Path, prefix: str) -> Density:
    from scipy.io import loadmat
    from scipy.io.matlab import MatReadError

    try:
        with Path(path).open("rb") as file:
            arrays = loadmat(file, squeeze_me=True)
        return Density(arrays[f"{prefix}X"], arrays[f"{prefix}Y"])
    except (OSError, ValueError, IndexError, KeyError, MatReadError) as error:
        raise InputError(
            f"No null density could be read from {Path(path).name} ({error}). Give DREAM4's one "
            ".mat file for the network, or both of DREAM5's, for AUPR and for AUROC."
        ) from error
