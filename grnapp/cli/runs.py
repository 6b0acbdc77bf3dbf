"""`grnapp runs`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from grnapp.cli import options
from grnapp.cli.checking import check_and_write, checklist_of
from grnapp.cli.output import say, say_json, say_warnings
from grnapp.errors import InputError

runs = typer.Typer(rich_markup_mode=None)


@runs.callback(invoke_without_command=True)
def _alone(context: typer.Context) -> None:
    """List, resume, move and delete saved runs."""
    if context.invoked_subcommand is None:
        list_runs()


@runs.command("list")
def list_runs(as_json: options.AsJson = False) -> None:
    """List the saved runs, newest first."""
    from rich.filesize import decimal

    from grnapp.runs import Store

    store = Store()
    with _plain_file_errors(store.root):
        saved, damaged = store.list(), store.damaged()
    for run_id, reason in damaged.items():
        say(f"Warning: {run_id}: {reason}", aside=True)
    if as_json:
        say_json(
            [
                {
                    "id": run.id,
                    "name": run.name,
                    "status": run.status,
                    "error": run.error,
                    "created": run.created.isoformat(),
                    "method": run.recipe.name,
                    "seed": run.seed,
                    "bytes": run.disk_used,
                }
                for run in saved
            ]
        )
        return
    for run in saved:
        when = f"{run.created.astimezone():%Y-%m-%d %H:%M}"
        say(f"{run.id}  {when}  {run.status:<11} {decimal(run.disk_used):>9}  {run.name}")
        if run.error:
            say(f"    {run.error}")
    say(f"{decimal(store.disk_used())} in {store.root}" if saved else f"No runs in {store.root}.")


@runs.command()
def resume(
    run_id: options.RunId,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="OUT", help="Also write the best edges.")
    ] = None,
    top: options.Top = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Finish a run that was stopped, or write a finished run's edges."""
    from grnapp.analysis.analysis import Analysis
    from grnapp.cli.computing import resumed
    from grnapp.export import check_output
    from grnapp.runs import Store

    run = Store().open(run_id)
    format = check_output(out, inputs=[run.folder]).format if out else None
    with _plain_file_errors(run.folder):
        ranking = resumed(run, workers, scheduler)
    if out and format:
        analysis = Analysis.of_run(run) if run.finished else Analysis.of(ranking)
        say_warnings(run.data.warnings)
        check_and_write(analysis, checklist_of(format, {"--top": top}), out)
    elif run.finished:
        say(f"Run {run.id} is finished.", aside=True)
    else:
        raise InputError(f"Run {run.id} could not be saved. Give -o OUT, or free some disk space.")


@runs.command()
def pack(
    run_id: options.RunId, file: Annotated[Path, typer.Argument(help="The zip file to write.")]
) -> None:
    """Save a run as one file, to open on another machine."""
    from grnapp.runs import Store

    if file.is_dir():
        raise InputError(f"{file} is a folder. Give a file name, such as {file / 'run.zip'}.")
    with _plain_file_errors(file):
        Store().pack(run_id, file)


@runs.command()
def unpack(file: Annotated[Path, typer.Argument(help="A packed run.")]) -> None:
    """Add a packed run to the saved ones, and print its id."""
    from grnapp.runs import Store

    store = Store()
    with _plain_file_errors(file), file.open("rb") as packed, _plain_file_errors(store.root):
        say(store.unpack(packed).id)


@runs.command()
def delete(
    run_id: options.RunId, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False
) -> None:
    """Delete a run for good."""
    from grnapp.runs import Store

    store = Store()
    if not yes:
        say(store.damaged().get(run_id) or store.open(run_id).name, aside=True)
        typer.confirm("Delete this run for good?", abort=True, err=True)
    with _plain_file_errors(store.root):
        store.delete(run_id)


@contextmanager
def _plain_file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from None
