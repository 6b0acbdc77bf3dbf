"""Arguments and options that several subcommands take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from grnapp.errors import InputError

if TYPE_CHECKING:
    from grnapp.prepare.preparation import Preparation

USUAL_TOP = 100_000

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...", help="The expression table, a 10x folder, or several one-sample files."
    ),
]
GenesIn = Annotated[
    Literal["rows", "columns"] | None,
    typer.Option(help="Where the genes are, if the file does not show it."),
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of an Excel workbook.")]
Regulators = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The genes that may regulate. Default: all.")
]
Targets = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The genes to find regulators of. Default: all.")
]
SampleSheet = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A table that describes the samples.")
]
GeneNames = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Two columns: ids, and the names to show.")
]
Prepare = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=VALUE", help="A choice of preparation, such as most_variable=2000."),
]
Format = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="For a shared ending: nodes, matrix, dream, pyscenic, decoupler, report.",
    ),
]
RunId = Annotated[str, typer.Argument(metavar="RUN", help="An id from `grnapp runs list`.")]
MethodName = Annotated[str, typer.Option("--method", metavar="NAME", help="See `grnapp methods`.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A parameter of the method; may be repeated."),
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
Top = Annotated[int, typer.Option(min=1, metavar="N", help="Edges to write.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def key_values(option: str, items: list[str] | None) -> dict[str, str]:
    pairs = {}
    for item in items or []:
        key, equals, value = item.partition("=")
        if not equals:
            raise InputError(f"{option} takes KEY=VALUE, not '{item}'.")
        pairs[key.strip()] = value.strip()
    return pairs


def preparation(items: list[str] | None) -> "Preparation":
    from grnapp.prepare.preparation import Preparation
    from grnapp.settings import validated

    return validated(Preparation, key_values("--prepare", items), "--prepare")
