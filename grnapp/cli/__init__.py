"""The `grnapp` command. Each subcommand imports what it needs when it runs."""

import sys

import typer

from grnapp.cli.activity import activity
from grnapp.cli.evaluate import evaluate
from grnapp.cli.export import export
from grnapp.cli.infer import infer
from grnapp.cli.inspect import inspect
from grnapp.cli.launch import launch
from grnapp.cli.methods import methods
from grnapp.cli.organisms import organisms
from grnapp.cli.output import allow_any_script, say
from grnapp.cli.runs import runs
from grnapp.cli.study import study
from grnapp.errors import InputError
from grnapp.prepare.inputs import option_of

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(launch)
for _command in inspect, methods, infer, activity, export, evaluate, study:
    app.command()(_command)
app.add_typer(runs, name="runs")
app.add_typer(organisms, name="organisms")


def main() -> None:
    allow_any_script()
    try:
        app(prog_name="grnapp")
    except InputError as error:
        say(f"Error: {error.worded(option_of)}", aside=True)
        sys.exit(2)
