"""`grnapp infer`."""

from pathlib import Path
from typing import Annotated

import typer

from grnapp.cli import checking, options
from grnapp.cli.inputs import with_inputs
from grnapp.cli.output import say
from grnapp.prepare.inputs import Inputs


@with_inputs()
def infer(
    inputs: Inputs,
    out: Annotated[
        Path,
        typer.Option(
            "--out", "-o", metavar="OUT", help="Where to write; its ending picks the format."
        ),
    ],
    method: options.MethodName = "consensus",
    settings: options.Settings = None,
    effort: options.Effort = "standard",
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    top: options.Top = options.USUAL_TOP,
    format: options.Format = None,
    check: checking.CheckNames = None,
    cut: checking.Cut = None,
    min_stability: checking.MinStability = 0,
    compare: checking.Compare = None,
    no_save: Annotated[
        bool, typer.Option("--no-save", help="Keep no run: nothing to resume or open in the app.")
    ] = False,
    only_estimate: Annotated[
        bool, typer.Option("--estimate", help="Only print the time and memory that it would take.")
    ] = False,
) -> None:
    """Infer a network and write its best edges."""
    from grnapp.cli.computing import computed
    from grnapp.cli.progress import estimate_line
    from grnapp.engine.threads import Threads
    from grnapp.export import Contents, Origin, check_output, save, write
    from grnapp.network.cutoff import Cutoff
    from grnapp.parallel import using_cores
    from grnapp.prepare.loading import load_inputs
    from grnapp.runs import estimate, recipe_for

    recipe = recipe_for(method, options.key_values("--set", settings), effort)
    workers = Threads(workers).workers
    check_output(out, format, inputs=inputs.paths)
    given = None if top == options.USUAL_TOP else Cutoff("edges", top)
    with using_cores(workers):
        data = load_inputs(inputs).prepared
    check_output(out, format, data=data, top=top)
    request = checking.Request(given, check, cut, min_stability, data.known, compare)
    request.require_possible(data, recipe)
    for line in *map(str, data.steps), *(f"Warning: {warning}" for warning in data.warnings):
        say(line, aside=True)
    if only_estimate:
        say(estimate_line(estimate(data, recipe, workers), workers))
        return
    with computed(data, recipe, seed, workers=workers, scheduler=scheduler, save=not no_save) as (
        ranking,
        run,
    ):
        origin = Origin.of_recipe(recipe, seed)
        if request:
            checks = request.checks_for(data, recipe, seed, ranking, run)
            request.carry_out(checks, workers, scheduler)
            network = request.network(checks.result, checks.findings, Cutoff("edges", top))
            contents = Contents(network, origin, reason=request.reason, findings=checks.findings)
            write(contents, out, format)
        else:
            save(ranking, out, data=data, top=top, format=format, origin=origin)
