"""`grnapp methods`."""

import textwrap
from typing import Annotated

import typer

from grnapp.cli import options
from grnapp.cli.output import say, say_json


def methods(
    name: Annotated[
        str | None, typer.Argument(help="Show this method's source and parameters.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """List the methods and their parameters."""
    from grnapp.methods.describing import describe
    from grnapp.methods.recipe import catalogue

    described = [describe(each) for each in ([name] if name else catalogue())]
    if as_json:
        say_json(described)
        return
    for method in described:
        say(f"{method['name']:<21}{method['advice']}")
        if name:
            say(f"\nIt scores edges by {method['summary']}.\n")
            if method["citation"]:
                source = f"Source: {method['citation']}, doi:{method['doi']}."
                say(textwrap.fill(f"{source} {method['departures']}", 78) + "\n")
            for key, parameter in method["parameters"].items():
                choices = parameter.get("choices")
                say(
                    f"  {key}={parameter['default']}"
                    + (f"  ({', '.join(choices)})" if choices else "")
                )
                say(textwrap.indent(textwrap.fill(parameter["description"], 72), " " * 6))
    if not name:
        say("\n`grnapp methods NAME` shows a method's parameters.")
