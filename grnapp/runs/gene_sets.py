"""The gene sets that a run's regulons and modules are tested against."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from grnapp.runs.run import Run

_NAME = "gene-sets"


def save_gene_sets(run: Run, source: str, sets: Mapping[str, Sequence[str]]) -> None:
    run.attachments.save(_NAME, {"source": source, "sets": dict(sets)})


def gene_sets_saved_at(run: Run) -> int | None:
    return run.attachments.saved_at(_NAME)


def load_gene_sets(run: Run) -> tuple[str, dict[str, list[str]]]:
    """Their file's name, and the sets. Damaged ones count as none, since a file gives them back."""
    with suppress(AttributeError, KeyError, TypeError, ValueError):
        if saved := run.attachments.load(_NAME):
            sets = {name: list(map(str, genes)) for name, genes in saved.values["sets"].items()}
            return str(saved.values["source"]), sets
    return "", {}
