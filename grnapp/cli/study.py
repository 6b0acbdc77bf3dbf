"""`grnapp study`."""

from pathlib import Path
from typing import Annotated

import typer

from grnapp.cli import options
from grnapp.cli.output import say
from grnapp.errors import InputError


def study(
    files: options.Files,
    vary: Annotated[
        list[str],
        typer.Option(metavar="KEY=A,B,...", help="A parameter and its values; once or twice."),
    ],
    method: options.MethodName = "consensus",
    known: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Known edges, to measure accuracy.")
    ] = None,
    seeds: Annotated[int, typer.Option(metavar="N", help="Runs for each setting.")] = 3,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="OUT", help="Every run as .csv, or plots as .html."),
    ] = None,
    settings: options.Settings = None,
    regulators: options.Regulators = None,
    targets: options.Targets = None,
    workers: options.Workers = None,
    genes_in: options.GenesIn = None,
    sheet: options.Sheet = None,
    sample_sheet: options.SampleSheet = None,
    prepare: options.Prepare = None,
) -> None:
    """Show how accuracy, or agreement between seeds, depends on parameters."""
    from grnapp.cli.computing import ending_plainly
    from grnapp.cli.progress import progress_bar
    from grnapp.engine.threads import Threads
    from grnapp.export import check_output
    from grnapp.export.study import write_study
    from grnapp.prepare.loading import load
    from grnapp.trust import studies

    if out:
        if out.suffix not in (".csv", ".html"):
            raise InputError(f"A study is written as .csv or .html, not as {out.name}.")
        check_output(out, inputs=[*files, known, regulators, targets, sample_sheet])
    listed = options.key_values("--vary", vary)
    values = {key: studies.listed_values(text) for key, text in listed.items()}
    data = load(
        files,
        regulators=regulators,
        targets=targets,
        genes_in=genes_in,
        sheet=sheet,
        sample_sheet=sample_sheet,
        preparation=options.preparation(prepare),
    )
    with ending_plainly(), progress_bar() as monitor:
        table = studies.study(
            data,
            method,
            values,
            settings=options.key_values("--set", settings),
            seeds=seeds,
            known=known,
            executor=Threads(workers),
            monitor=monitor,
        )
    say(studies.summarise(table).to_string(index=False, float_format="%.3f"))
    if out:
        write_study(table, out)
