"""Arguments and options that several subcommands take."""

from typing import Annotated, Literal

import typer

from grnapp.errors import InputError
from grnapp.prepare.inputs import DECLARED

Format = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="For .csv or .tsv, in place of the edges: nodes, known, functions, activity, matrix, "
        "pyscenic or decoupler; for .txt or .tsv, dream; for .html, report. The ending alone picks "
        "csv, tsv, xlsx, graphml, gexf, cytoscape, sif, gmt, network (.html) or everything (.zip).",
    ),
]
RegulatorsIn = Annotated[
    Literal["rows", "columns"] | None, typer.Option(help=DECLARED["regulators_in"].help)
]
RunId = Annotated[
    str, typer.Argument(metavar="RUN", help="An id from `grnapp runs list`, or newest.")
]
MethodName = Annotated[str, typer.Option("--method", metavar="NAME", help="See `grnapp methods`.")]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="A parameter that `grnapp methods NAME` lists; may be repeated.",
    ),
]
Seed = Annotated[int, typer.Option(metavar="N", help="Fixes the result.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Cores to use. Default: all.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Compute on the Dask cluster at this address.")
]
Effort = Annotated[
    Literal["quick", "standard", "thorough"],
    typer.Option(help="Ensembles of a quarter, once or four times their default size."),
]
Top = Annotated[
    int | None,
    typer.Option(
        min=1,
        metavar="N",
        help="Keep the best N edges. Default: 100,000; for .html, .gmt and .zip, the recommended "
        "cut-off; for pySCENIC and decoupler, all.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def key_values(option: str, items: list[str] | None) -> dict[str, str]:
    pairs = {}
    for item in items or []:
        key, equals, value = item.partition("=")
        if not equals:
            raise InputError(f"{option} takes KEY=VALUE, not '{item}'.")
        pairs[key.strip()] = value.strip()
    return pairs
