"""How well learning did, and how much of that the data gave. All is from held-out scores."""

from dataclasses import dataclass

LIKELY = 0.3
"""The probability above which the stated and the true shares are compared."""
_CONVINCING, _FEWEST_LIKELY = 3, 20
_NOTABLE = 1.15
"""An AUPR of this many times another is more than the folds' noise."""


@dataclass(frozen=True)
class TopRecovery:
    """Of a fixed number of the best edges that can be judged, so that nothing is picked."""

    judged: int
    precision: float
    chance: float

    @property
    def beats_chance(self) -> bool:
        from scipy.special import bdtrc

        odds = self.precision * (1 - self.chance), self.chance * (1 - self.precision)
        luck = bdtrc(round(self.precision * self.judged) - 1, self.judged, self.chance)
        return bool(self.precision and odds[0] >= 2 * odds[1] and luck < 0.01)

    def __str__(self) -> str:
        return (
            f"Of the best {self.judged:,} that can be judged, {self.precision:.0%} are known, "
            f"where chance gives {100 * self.chance:.2g}%."
        )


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
    best_judged: int = 0
    """The recommended edges that can be judged. Of those, the share `best_known` is known."""
    best_known: float = 0
    best_by_count: float = 0
    """The share that would be known if their regulators' targets were drawn at random."""
    signed: int = 0
    """The known edges with a sign. Held out, some were given one, and some of those rightly."""
    signs_called: int = 0
    signs_right: int = 0
    signs_commoner: int = 0
    """How many of those calls the commoner sign alone would have got right."""

    @property
    def best(self) -> TopRecovery:
        return TopRecovery(self.best_judged, self.best_known, self.best_by_count)

    @property
    def data_adds(self) -> bool:
        """At the top of the ranking, or throughout."""
        is_shifted = self.within - 0.5 > _CONVINCING * self.within_error
        return self.best.beats_chance or (is_shifted and self.aupr > self.count_aupr)

    @property
    def is_unclear(self) -> bool:
        """Whether there is a gain that could be luck."""
        return not self.data_adds and self.aupr > _NOTABLE * self.count_aupr

    @property
    def is_borne_out(self) -> bool:
        return self.best.beats_chance and self.best_known >= max(LIKELY, 2 * self.best_by_count)

    @property
    def is_mostly_count(self) -> bool:
        return self.aupr - self.count_aupr < self.count_aupr - self.chance

    @property
    def finding(self) -> str:
        """What the data added."""
        if self.is_unclear:
            return "The known edges are too few to tell whether learning helped."
        if not self.data_adds:
            return "The data added nothing to the known edges, so do not rely on new ones."
        if self.aupr <= self.expression_aupr:
            return "Learning did no better than expression alone. More known edges would help."
        if self.is_borne_out:
            return "Learning worked: your data tells a regulator's targets from other genes."
        return "Your data adds a little to the known edges."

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
        if self.data_adds and self.is_mostly_count:
            sentences.append(
                "Most of the AUPR comes from some regulators being well studied, so compare "
                "probabilities within a regulator."
            )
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
