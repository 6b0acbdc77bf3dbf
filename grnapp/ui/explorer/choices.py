"""What the user has chosen on the explorer's pages, kept with the run so that it outlives the tab.

Every later release must read these attachments: add names, but change none.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from grnapp.analysis.rule import CutRule
from grnapp.network.layout.arranging import Layout
from grnapp.runs import Run

SAVED_VIEW, _SAVED_LAYOUT = "explorer-view", "explorer-layout"
_DAMAGE = (KeyError, TypeError, ValueError)


@dataclass(frozen=True)
class Choices:
    ranking: str = ""
    """Empty for the one that the run stands for."""
    rule: CutRule = field(default_factory=lambda: CutRule("recommended"))
    widgets: dict[str, Any] = field(default_factory=dict)
    """All else, as JSON values by each widget's key."""

    @classmethod
    def of_run(cls, run: Run) -> Choices | None:
        with suppress(*_DAMAGE):
            if saved := run.attachments.load(SAVED_VIEW):
                values = dict(saved.values)
                ranking, widgets = str(values.pop("ranking")), dict(values.pop("widgets", {}))
                return cls(ranking, CutRule(**values), widgets)
        return None

    def save(self, run: Run) -> None:
        values = {"ranking": self.ranking, **asdict(self.rule), "widgets": self.widgets}
        with suppress(OSError):  # Exploring goes on when the disk is full.
            run.attachments.save(SAVED_VIEW, values)


def load_layout(run: Run, scene: str, genes: int) -> Layout | None:
    with suppress(*_DAMAGE):
        if (saved := run.attachments.load(_SAVED_LAYOUT)) and saved.values == scene:
            points, hues = saved.arrays["points"], saved.arrays["hues"]
            return Layout(
                points.astype(float).reshape(genes, 2), hues.astype(np.intp).reshape(genes)
            )
    return None


def save_layout(run: Run, scene: str, layout: Layout) -> None:
    with suppress(OSError):
        run.attachments.save(_SAVED_LAYOUT, scene, {"points": layout.points, "hues": layout.hues})
