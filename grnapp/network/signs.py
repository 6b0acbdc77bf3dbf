"""What may be said of an edge's sign.

Correlation cannot tell activation from repression: many repressors rise with their targets. So
those two words are kept for a sign that is known, or learned and found reliable.
"""

from math import sqrt, tanh

import numpy as np

from grnapp.arrays import Floats, Ints

SIGNS = ("repression", "oppositely", "unclear", "together", "activation")
"""The names of the signs from -2 to 2."""
SOURCES = ("correlation", "learned", "known")
SIGN_RULE = (
    "Activation and repression are said only where the sign is known, or was learned from known "
    "signs and held up on edges that were left out. Otherwise the two genes rise together or "
    "oppositely, by Pearson's correlation, or the sign is unclear because that is within "
    "chance at the 5% level. A repressor can rise together with its targets."
)

_Z_95 = 1.959964


def signs_of(correlations: Floats, samples: int) -> Ints:
    """Zero where the correlation is missing, or within chance at 5% by Fisher's transformation."""
    least = tanh(_Z_95 / sqrt(samples - 3)) if samples > 3 else np.inf
    return (correlations >= least).astype(np.int8) - (correlations <= -least)


def best_signs(correlated: Ints, learned: Ints, known: Ints) -> tuple[Ints, Ints]:
    """From three signs of 1, -1 or 0: one from -2 to 2, and its source's place in `SOURCES`."""
    sources = np.select([known != 0, learned != 0], [2, 1])
    return np.choose(sources, [correlated, 2 * learned, 2 * known]), sources


def sign_names(signs: Ints) -> np.ndarray:
    return np.array(SIGNS, object)[signs + 2]


def sign_phrase(sign: str, source: str) -> str:
    if source != "correlation":
        return f"{source} {sign}"
    return "sign unclear" if sign == "unclear" else f"the two rise {sign}"
