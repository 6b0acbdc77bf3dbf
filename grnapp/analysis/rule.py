"""What the user asks of a cut-off: the choice, such as 5% chance, and not its number of edges."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias, cast, get_args

from grnapp.activities.contrasts import Contrast
from grnapp.errors import InputError
from grnapp.evaluation.known_cuts import require_precision
from grnapp.network.cutoff import Cutoff, Kind
from grnapp.trust.chance import USUAL_LEVEL, require_level

_Bare: TypeAlias = Literal["default", "recommended", "legible", "all", "f1"]
RuleKind: TypeAlias = _Bare | Kind | Literal["chance", "precision"]

DEFAULT_EDGES = 100_000


@dataclass(frozen=True)
class CutRule:
    """The kinds of `Cutoff`, and these:

    - `chance`: the most edges of which at most the share `value` is chance.
    - `precision`, `f1`: by the known edges.
    - `recommended`: the verdict's choice among these.
    - `legible`: as many edges as make a legible picture.
    - `all`: every edge with any evidence.
    - `default`: the best `DEFAULT_EDGES`, unless a file's format calls for another rule.

    Filters then narrow what is kept: `least_stability` is a share of repeats, `only_new` leaves out
    known edges, and `only_changed` keeps the edges into genes that changed in the `contrast`.
    """

    kind: RuleKind = "default"
    value: float = 0
    least_stability: float = 0
    """Of those edges, keep only the ones that come back in this share of repeats."""
    reason: str = ""
    """Why, in whole sentences, where the rule does not speak for itself."""
    only_new: bool = False
    """Leave out the edges that are known already: the prior's, or else the known edges."""
    contrast: Contrast | None = None
    """Colour the genes by their change between these groups, and list it in the gene table."""
    only_changed: bool = False
    """Keep only the edges into the genes that changed."""

    def __post_init__(self) -> None:
        if self.kind == "chance":
            require_level(self.value)
        elif self.kind == "precision":
            require_precision(self.value)
        elif self.kind not in get_args(_Bare):
            Cutoff(cast(Kind, self.kind), self.value)
        Cutoff("edges", 0, self.least_stability)

    @classmethod
    def of(cls, rule: AnyRule) -> CutRule:
        """A number stands for that many edges, and None for all."""
        match rule:
            case CutRule():
                return rule
            case Cutoff():
                return cls(rule.kind, rule.value, rule.least_stability, only_new=rule.only_new)
            case str():
                return _parsed(rule)
            case None:
                return cls("all")
        return cls("edges", rule)

    @property
    def cutoff(self) -> Cutoff | None:
        """Where the rule is a cut-off as it stands, before its filter."""
        return Cutoff(cast(Kind, self.kind), self.value) if self.kind in get_args(Kind) else None

    @property
    def uncut(self) -> CutRule:
        """The whole ranking, or all of it that is new."""
        return CutRule("all", only_new=self.only_new, contrast=self.contrast)

    @property
    def needs_known_edges(self) -> bool:
        return self.kind in ("precision", "f1")

    @property
    def is_by_evidence(self) -> bool:
        return self.kind == "chance" or self.needs_known_edges

    @property
    def needs_expression_alone(self) -> bool:
        return self.kind == "chance" or self.least_stability > 0

    def require_for_learned(self) -> None:
        if self.needs_expression_alone:
            raise InputError(
                "Chance and stability are measured on expression alone. Cut what was learned by "
                "the rule recommended or by probability=0.3, or run without the prior."
            )

    def cuts_like(self, other: CutRule) -> bool:
        """Whatever their filters."""
        return (self.kind, self.value) == (other.kind, other.value)

    def __str__(self) -> str:
        """As `of` takes it, without the filters."""
        return self.kind if self.kind in get_args(_Bare) else f"{self.kind}={self.value:.15g}"


AnyRule: TypeAlias = CutRule | Cutoff | str | int | None


def _parsed(text: str) -> CutRule:
    kind, _, number = (part.strip() for part in text.lower().partition("="))
    if not number and kind in (*get_args(_Bare), "chance"):
        return CutRule(cast(RuleKind, kind), USUAL_LEVEL * (kind == "chance"))
    refusal = InputError(
        f"'{text}' is no rule for a cut-off. Give chance=SHARE, precision=SHARE, f1, edges=N, "
        "supported=N, score=X, probability=SHARE, density=SHARE, per-target=N, per-regulator=N, "
        "recommended, legible or all. A share is between 0 and 1, as in chance=0.05."
    )
    if kind not in (*get_args(Kind), "chance", "precision"):
        raise refusal
    try:
        value = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        raise refusal from None
    return CutRule(cast(RuleKind, kind), value)
