"""The attachment that keeps what a run has learned from known edges.

Every later release must read it: add names, but change none.
"""

from contextlib import suppress
from dataclasses import asdict

import numpy as np

from grnapp.data.known_edges import KnownEdges
from grnapp.engine.progress import Monitor
from grnapp.errors import InputError
from grnapp.ranking.grades import Grades
from grnapp.ranking.learned import LearnedRanking, as_learned
from grnapp.ranking.provenance import Learned
from grnapp.runs.files import DamagedRunError
from grnapp.runs.known import PRIOR, known_digest, load_known_edges
from grnapp.runs.run import Run

NAME = "learning"


def learn_from_prior(run: Run, workers: int | None, monitor: Monitor) -> None:
    """Ahead of time. Whoever opens the run tries again, and is told of any fault."""
    with suppress(InputError, OSError):
        prior, ranking = load_known_edges(run, PRIOR), run.ranking()
        if prior and ranking and run.finished:
            from grnapp.learning.learner import learn

            save_learned(run, learn(ranking, run.data, prior, workers=workers, monitor=monitor))


def save_learned(run: Run, learned: LearnedRanking) -> None:
    assert isinstance(learned.provenance, Learned)
    values = {"prior": known_digest(learned.provenance.prior), "grades": asdict(learned.grades)}
    signs = {} if learned.signs is None else {"signs": learned.signs}
    run.attachments.save(NAME, values, {"scores": learned.scores, **signs})


def load_learned(run: Run, prior: KnownEdges) -> LearnedRanking | None:
    """None if it is damaged or from other edges, since it can be learned again."""
    with suppress(DamagedRunError, KeyError, TypeError, ValueError):
        saved, ranking = run.attachments.load(NAME), run.ranking()
        if saved and ranking and saved.values["prior"] == known_digest(prior):
            shape, signs = ranking.scores.shape, saved.arrays.get("signs")
            return as_learned(
                saved.arrays["scores"].astype(np.float32, copy=False).reshape(shape),
                None if signs is None else signs.astype(np.int8, copy=False).reshape(shape),
                Grades(**saved.values["grades"]),
                ranking,
                run.data,
                prior,
            )
    return None
