"""How well learning did, and how much of that the data gave. All is from held-out scores."""

from dataclasses import dataclass

LIKELY = 0.3
"""The probability above which the stated and the true shares are compared."""
_CONVINCING, _FEWEST_LIKELY, _VAGUE = 3, 20, 0.04


@dataclass(frozen=True)
class Grades:
    aupr: float
    count_aupr: float
    """Of ranking by each regulator's number of known targets, which needs no data."""
    expression_aupr: float
    chance: float
    within: float
    """The share of a regulator's other genes that a known target outranks: a half by chance."""
    within_error: float
    likely: int
    """The judged pairs above `LIKELY`, whose mean probability is `stated`."""
    stated: float
    confirmed: float
    signed: int = 0
    """The known edges with a sign. Held out, some were given one, and some of those rightly."""
    signs_called: int = 0
    signs_right: int = 0
    signs_commoner: int = 0
    """How many of those calls the commoner sign alone would have got right."""

    @property
    def data_adds(self) -> bool:
        return self.within - 0.5 > _CONVINCING * self.within_error and self.aupr > self.count_aupr

    @property
    def is_unclear(self) -> bool:
        """Whether even a useful gain could have been missed."""
        return (
            not self.data_adds and self.within_error > _VAGUE and self.aupr > 1.15 * self.count_aupr
        )

    @property
    def is_mostly_count(self) -> bool:
        return self.aupr - self.count_aupr < self.count_aupr - self.chance

    @property
    def finding(self) -> str:
        """What the data added."""
        if self.is_unclear:
            return "The known edges are too few to tell whether learning helped."
        if not self.data_adds:
            return (
                "The data added nothing to the known edges: the ranking only favours the "
                "regulators that are well studied."
            )
        if self.aupr <= self.expression_aupr:
            return "Learning did no better than expression alone. More known edges would help."
        if self.is_mostly_count:
            return (
                "Learning gained mostly because some regulators are well studied. Your data adds "
                "a little, so compare genes within a regulator."
            )
        return "Learning worked: your data tells a regulator's targets from other genes."

    def __str__(self) -> str:
        return f"{self.finding} {self.figures}"

    @property
    def figures(self) -> str:
        sentences = [
            f"On held-out genes, the AUPR is {self.aupr:.3f}, against {self.count_aupr:.3f} "
            f"from counting each regulator's known targets, {self.expression_aupr:.3f} from "
            f"expression alone and {self.chance:.3f} by chance.",
            f"A known target outranks {self.within:.0%} of its regulator's other genes, where "
            "chance gives 50%.",
        ]
        if self.likely >= _FEWEST_LIKELY:
            sentences.append(
                f"Edges above a probability of {LIKELY} average {self.stated:.0%}, and "
                f"{self.confirmed:.0%} of those that can be judged are known."
            )
        if self.signs_called:
            sentences.append(
                f"A sign was called for {self.signs_called:,} of {self.signed:,} held-out "
                f"signed edges, and was right in {self.signs_right / self.signs_called:.0%}; "
                f"always naming the commoner gives {self.signs_commoner / self.signs_called:.0%}."
            )
        return " ".join(sentences)
