"""`grnapp export`."""

from pathlib import Path
from typing import Annotated

import typer

from grnapp.cli import checking, options
from grnapp.cli.output import say
from grnapp.errors import InputError


def export(
    run_id: options.RunId,
    out: Annotated[
        Path,
        typer.Option(
            "--out",
            "-o",
            metavar="OUT",
            help="Where to write. Its ending picks the format: .csv, .tsv, .xlsx, .graphml, .gexf, "
            ".cyjs, .sif, .gmt, .html, or .zip for everything. Add .gz to compress.",
        ),
    ],
    format: options.Format = None,
    top: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help=f"Keep the best N edges. Default: {options.USUAL_TOP:,}; for .html and .zip, as "
            "many as make a legible picture.",
        ),
    ] = None,
    min_score: Annotated[
        float | None, typer.Option(metavar="X", help="Keep the edges that score at least X.")
    ] = None,
    density: Annotated[
        float | None, typer.Option(metavar="SHARE", help="Keep this share of all possible edges.")
    ] = None,
    per_target: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Keep each target's best N regulators.")
    ] = None,
    whole: Annotated[bool, typer.Option("--all", help="Keep the whole ranking.")] = False,
    check: checking.CheckNames = None,
    cut: checking.Cut = None,
    min_stability: checking.MinStability = 0,
    known: checking.Known = None,
    compare: checking.Compare = None,
) -> None:
    """Write a saved run as a table, a graph file or a report."""
    from grnapp.export import Contents, Origin, check_output, write
    from grnapp.network.cutoff import Cutoff, Kind
    from grnapp.network.result import Result
    from grnapp.runs import Store
    from grnapp.runs.findings import load_findings
    from grnapp.runs.known import load_known_edges
    from grnapp.wording import count_of

    given: dict[Kind, float | None]
    given = {"edges": top, "score": min_score, "density": density, "per-target": per_target}
    cutoffs = [Cutoff(kind, value) for kind, value in given.items() if value is not None]
    if len(cutoffs) + whole + (cut is not None) > 1:
        raise InputError(
            "Give only one of --top, --min-score, --density, --per-target, --cut and --all."
        )
    run = Store().open(run_id)
    output = check_output(out, format, inputs=[run.folder, known])
    ranking = run.ranking() if run.finished else None
    if ranking is None:
        advice = "Wait for it." if run.status == "running" else f"Use: grnapp runs resume {run.id}"
        raise InputError(f"Run {run.id} is not finished. {advice}")

    request = checking.Request(next(iter(cutoffs), None), check, cut, min_stability, known, compare)
    result, findings = Result(ranking, run.data, load_known_edges(run)), load_findings(run)
    if request:
        recipe = run.recipe.build()
        request.require_possible(run.data, recipe, has_known=result.known is not None)
        checks = request.checks_for(run.data, recipe, run.seed, ranking, run)
        request.carry_out(checks)
        result, findings = checks.result, checks.findings
    most = ranking.edge_count
    usual = Cutoff("edges", most if whole else min(options.USUAL_TOP, most))
    if output.ending in (".html", ".zip") and not whole:
        usual = result.starting_cutoff
    network = request.network(result, findings, usual)
    origin = Origin.of_run(run, ranking)
    write(Contents(network, origin, reason=request.reason, findings=findings), out, format)
    if output.format.name == "matrix":
        say(f"Wrote {out} ({output.format.title}).", aside=True)
        return
    say(f"Wrote {out} ({output.format.title}, {count_of(len(network), 'edge')}).", aside=True)
    if network.ties:
        say(f"Warning: {network.ties}", aside=True)
