"""The known edges that go with a run."""

from dataclasses import fields

import numpy as np

from grnapp.data.known_edges import KnownEdges
from grnapp.runs.files import DamagedRunError
from grnapp.runs.run import Run

_NAME = "known-edges"
_ARRAYS = ("regulators", "targets", "tested_regulators", "tested_genes")
_EFFECTS = ("signs", "weights")  # Runs of 0.2.0 lack them.


def save_known_edges(run: Run, known: KnownEdges | None) -> None:
    """Replace the run's known edges; None removes them."""
    if known is None:
        run.attachments.delete(_NAME)
        return
    values = {field.name: getattr(known, field.name) for field in fields(known)}
    arrays = {name: values.pop(name) for name in _ARRAYS + _EFFECTS}
    run.attachments.save(_NAME, values, arrays)


def known_edges_saved_at(run: Run) -> int | None:
    return run.attachments.saved_at(_NAME)


def load_known_edges(run: Run) -> KnownEdges | None:
    saved = run.attachments.load(_NAME)
    if saved is None:
        return None
    try:
        lists = {name: tuple(map(str, saved.values[name])) for name in ("genes", "notes")}
        arrays = {name: saved.arrays[name].astype(np.intp) for name in _ARRAYS}
        effects = {name: saved.arrays.get(name, ()) for name in _EFFECTS}
        known = KnownEdges(**saved.values | lists | arrays | effects)
        positions = np.concatenate(list(arrays.values()))
        is_paired = known.regulators.shape == known.targets.shape
        if not (is_paired and 0 <= positions.min() <= positions.max() < len(known.genes)):
            raise ValueError
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedRunError("This run's known edges are damaged. Add them again.") from error
    return known
