"""A tuned ranking, as in a run that was saved by 0.2.0. Learning has taken its place."""

from dataclasses import dataclass

from grnapp.ranking.ranking import Ranking

FOLDS = 5
_CONVINCING = 0.95


@dataclass(frozen=True, eq=False)
class Tuning:
    ranking: Ranking
    """Every regulator's row comes from models that were not trained on it."""
    aupr: float
    untuned_aupr: float
    chance: float
    """The AUPR of a random ranking."""
    wins: float
    """The share of resampled sets of regulators on which it beats the untuned ranking."""

    @property
    def is_better(self) -> bool:
        return self.wins >= _CONVINCING and self.aupr > max(self.untuned_aupr, self.chance)

    def __str__(self) -> str:
        figures = (
            f"On regulators that it was not trained on, its AUPR is {self.aupr:.3f}, against "
            f"{self.untuned_aupr:.3f} untuned and {self.chance:.3f} by chance."
        )
        if self.is_better:
            return f"Tuning does better than the untuned ranking. {figures}"
        unsure = " That gain could be luck." if self.aupr > self.untuned_aupr else ""
        return f"Tuning does no better than the untuned ranking, so keep that. {figures}{unsure}"
