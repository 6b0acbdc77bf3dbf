"""The known edges that go with a run: those to score against, and those to learn from."""

import hashlib
from dataclasses import fields

import numpy as np

from grnapp.data.known_edges import KnownEdges
from grnapp.ranking.prior import require_prior
from grnapp.runs.files import DamagedRunError
from grnapp.runs.run import Run

_NAME, PRIOR = "known-edges", "prior-edges"
_ARRAYS = ("regulators", "targets", "tested_regulators", "tested_genes")
_EFFECTS = ("signs", "weights")  # Runs of 0.2.0 lack them.


def save_known_edges(run: Run, known: KnownEdges | None, name: str = _NAME) -> None:
    """Replace the run's known edges; None removes them."""
    if known is None:
        run.attachments.delete(name)
        return
    values = {field.name: getattr(known, field.name) for field in fields(known)}
    arrays = {key: values.pop(key) for key in _ARRAYS + _EFFECTS}
    run.attachments.save(name, values, arrays)


def use_known_edges(run: Run, known: KnownEdges | None, *, learn: bool) -> None:
    """One set for both purposes, as in the app."""
    if known and learn:
        require_prior(known, run.data)
    save_known_edges(run, known)
    save_known_edges(run, known if learn else None, PRIOR)


def known_edges_saved_at(run: Run, name: str = _NAME) -> int | None:
    return run.attachments.saved_at(name)


def load_known_edges(run: Run, name: str = _NAME) -> KnownEdges | None:
    saved = run.attachments.load(name)
    if saved is None:
        return None
    try:
        lists = {key: tuple(map(str, saved.values[key])) for key in ("genes", "notes")}
        arrays = {key: saved.arrays[key].astype(np.intp) for key in _ARRAYS}
        effects = {key: saved.arrays.get(key, ()) for key in _EFFECTS}
        known = KnownEdges(**saved.values | lists | arrays | effects)
        positions = np.concatenate(list(arrays.values()))
        is_paired = known.regulators.shape == known.targets.shape
        if not (is_paired and 0 <= positions.min() <= positions.max() < len(known.genes)):
            raise ValueError
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedRunError("This run's known edges are damaged. Add them again.") from error
    return known


def edges_to_score_by(run: Run) -> KnownEdges | None:
    return load_known_edges(run) or load_known_edges(run, PRIOR)


def known_digest(known: KnownEdges | None) -> str:
    """For what holds only as long as the known edges stay the same."""
    if known is None:
        return ""
    parts: list[np.ndarray] = [known.regulators, known.targets]
    parts += known.tested_regulators, known.tested_genes
    if known.signs.any() or (known.weights < 1).any():
        parts += known.signs, known.weights
    text = repr([known.genes, *(part.tolist() for part in parts)])
    return hashlib.sha256(text.encode()).hexdigest()
