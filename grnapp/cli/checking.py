"""The options that check a ranking and cut it by what they find, for `infer` and `export`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grnapp.cli.output import say, say_warnings
from grnapp.errors import InputError

if TYPE_CHECKING:
    from grnapp.analysis.analysis import Analysis
    from grnapp.analysis.checklist import Checklist
    from grnapp.analysis.rule import AnyRule
    from grnapp.data.gene_sets import GeneSets
    from grnapp.data.known_edges import KnownEdges
    from grnapp.export import Format
    from grnapp.runs import Run


class Check(StrEnum):
    CHANCE = "chance"
    STABILITY = "stability"
    DRAWS = "draws"
    TUNING = "tuning"


CheckNames = Annotated[
    list[Check] | None,
    typer.Option(
        "--check",
        help="Estimate chance edges, measure stability, see whether the ensemble was large enough, "
        "or see what learning from the --known edges would give; may be repeated.",
    ),
]
Cut = Annotated[
    str | None,
    typer.Option(
        metavar="RULE",
        help="Cut by evidence: chance=0.05; or, with known edges, precision=0.5 or f1. Also "
        "edges=N, score=X, probability=SHARE and supported=N (of a learned ranking), "
        "density=SHARE, per-target=N, per-regulator=N, recommended, legible or all.",
    ),
]
MinStability = Annotated[
    float,
    typer.Option(
        min=0,
        max=1,
        metavar="SHARE",
        show_default=False,
        help="Keep only the edges that come back in this share of repeats. Like a cut by chance, "
        "it is for expression alone: with a prior, use `grnapp export --ranking result`.",
    ),
]
OnlyNew = Annotated[
    bool, typer.Option("--only-new", help="Of the kept edges, leave out those that are known.")
]
Known = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Edges that are known to be true.")
]
Prior = Annotated[Path | None, typer.Option(metavar="FILE", help="Known edges to learn from.")]
Compare = Annotated[
    str | None,
    typer.Option(
        metavar="COLUMN[=A,B]", help="Compare two groups that this sample-sheet column marks."
    ),
]


def checklist_of(
    format: Format,
    cutoffs: Mapping[str, AnyRule],
    checks: list[Check] | None = None,
    min_stability: float = 0,
    compare: str | None = None,
    only_new: bool = False,
) -> Checklist:
    """`cutoffs` holds what each option that sets the cut-off says; None if it was not given."""
    from grnapp.analysis.checklist import Checklist
    from grnapp.analysis.rule import CutRule

    given = [CutRule.of(rule) for rule in cutoffs.values() if rule is not None]
    if len(given) > 1:
        raise InputError(f"Give only one of {', '.join(cutoffs)}.")
    rule = replace(
        given[0] if given else CutRule(), least_stability=min_stability, only_new=only_new
    )
    column, equals, names = (compare or "").partition("=")
    first, _, second = names.partition(",")
    groups = (first.strip(), second.strip()) if equals else None
    return Checklist(format.rule_for(rule), checks or (), column if compare else None, groups)


def check_and_write(
    analysis: Analysis,
    checklist: Checklist,
    out: Path,
    format: str | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Make the checks that have not been made yet, print what they found, and write the file."""
    from grnapp.cli.computing import ending_plainly
    from grnapp.cli.progress import progress_bar
    from grnapp.engine.executors import open_executor
    from grnapp.export import write
    from grnapp.wording import count_of

    if left := checklist.left_for(analysis):
        with ending_plainly(), open_executor(workers, scheduler) as analysis.executor:
            for title, make in left.items():
                say(title, aside=True)
                with unsaved_on_error(), progress_bar() as monitor:
                    make(monitor=monitor)
    final = analysis.final()
    network = final.cut(checklist.rule)
    for sentence in *[network.reason] * network.rule.is_by_evidence, *network.checks:
        say(sentence, aside=True)
    if final is not analysis and checklist.named:
        alone = replace(analysis, findings=replace(analysis.findings, learning=None)).cut()
        for sentence in alone.checks:
            say(f"From expression alone: {sentence}", aside=True)
    say(f"Verdict: {network.verdict}", aside=True)
    written = write(network, out, format).format
    size = "" if written.name in ("matrix", "known") else f", {count_of(len(network), 'edge')}"
    say(f"Wrote {out} ({written.title}{size}).", aside=True)
    say_warnings(written.cautions_of(network))


def keep_with_run(
    run: Run, known: KnownEdges | None, prior: KnownEdges | None, sets: GeneSets | None = None
) -> None:
    """Those that were given replace the run's."""
    from grnapp.runs.gene_sets import save_gene_sets
    from grnapp.runs.known import PRIOR, save_known_edges

    with unsaved_on_error():
        if known:
            save_known_edges(run, known)
        if prior:
            save_known_edges(run, prior, PRIOR)
        if sets:
            save_gene_sets(run, sets)


@contextmanager
def unsaved_on_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        say_warnings([f"not saved with the run ({error.strerror or error})."])
