"""`grnapp evaluate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from grnapp.cli import options
from grnapp.cli.output import say, say_json


def evaluate(
    ranking: Annotated[Path, typer.Argument(help="An edge table, from grnapp or another tool.")],
    known: Annotated[Path, typer.Argument(help="The known edges, as a list or a matrix.")],
    all_pairs: Annotated[
        bool, typer.Option("--all-pairs", help="Count pairs that the known edges say nothing of.")
    ] = False,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Edges to score.")] = 100_000,
    density: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="DREAM4's null density file, or DREAM5's two."),
    ] = None,
    regulators_in: options.RegulatorsIn = None,
    ranking_regulators_in: Annotated[
        Literal["rows", "columns"] | None, typer.Option(help="The same, for a matrix of scores.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Score a ranking against known edges, as DREAM5 does."""
    from grnapp.errors import InputError
    from grnapp.evaluation import evaluation
    from grnapp.network.significance import read_densities

    if density and len(density) > 2:
        raise InputError("--density takes one file (DREAM4) or two (DREAM5).")
    densities = read_densities(*density) if density else None
    try:
        result = evaluation.evaluate(
            ranking,
            known,
            all_pairs=all_pairs,
            top=top,
            densities=densities,
            regulators_in=regulators_in,
            ranking_regulators_in=ranking_regulators_in,
        )
    except InputError as error:
        raise InputError(error.worded(lambda name: f"--{name.replace('_', '-')}")) from error
    if as_json:
        say_json(result.to_dict())
        return
    say(f"{'':<22}{'value':>8}{'chance':>8}")
    rows = {"AUPR": (result.aupr, result.chance), "AUROC": (result.auroc, 0.5)}
    rows |= {f"Precision at {k:,}": (p, result.chance) for k, p in result.precision_at.items()}
    rows["Early precision ratio"] = (result.early_precision_ratio, 1)
    if result.directionality:
        rows["Directionality"] = (result.directionality.score, 0.5)
    for label, (value, chance) in rows.items():
        say(f"{label:<22}{value:>8.3f}{chance:>8.3f}")
    if tests := result.significance:
        aupr, auroc = (
            f"{'<=' if p <= tests.smallest_p else '='} {p:.3g}"
            for p in (tests.aupr_p, tests.auroc_p)
        )
        say(f"\nFrom {tests.source}: AUPR p {aupr}, AUROC p {auroc}; score {tests.score:.1f}.")
    for note in result.notes:
        say(note)
