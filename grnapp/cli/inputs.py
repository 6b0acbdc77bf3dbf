"""The options that make up `Inputs`, for every subcommand that reads expression data."""

import functools
import inspect
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

from grnapp.cli.options import key_values
from grnapp.prepare.inputs import DECLARED, Declaration, Inputs, option_of

if TYPE_CHECKING:
    from grnapp.prepare.choices import Preparation

Command: TypeAlias = Callable[..., None]

_FILES = typer.Argument(
    metavar="FILE...", help="The expression table, a 10x folder, or several one-sample files."
)
_PREPARE = typer.Option(
    metavar="KEY=VALUE",
    help="A choice of preparation; may be repeated. scale=counts, linear or logged; "
    "most_variable=N; keep= or leave_out=COLUMN=VALUE; samples= or leave_out_samples=A,B; "
    "batch_column=COLUMN. True or false: normalise_depth, match_low_counts, log_transform, "
    "merge_duplicates, drop_barely_expressed, drop_empty_samples, fill_missing.",
)
_METAVARS = {Path: "FILE", str: "NAME", list[str]: "COLUMN=ROLE"}


def with_inputs(
    *, only_table: bool = False, files: Any = None, without: Collection[str] = ()
) -> Callable[[Command], Command]:
    """Turns a subcommand's first parameter, `inputs`, into the files and their options.

    `files` is an argument of the subcommand's own, which may then be left out.
    """
    options = {
        name: _option(name, declared)
        for name, declared in DECLARED.items()
        if (declared.reads == "source" or not only_table) and name not in without
    }
    if not only_table:
        options["prepare"] = Annotated[list[str] | None, _PREPARE]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(files: list[Path] | None, **given: Any) -> None:
            chosen = {name: given.pop(name) for name in options}
            preparation = _preparation(chosen.pop("prepare", None))
            command(Inputs(files or [], **chosen, preparation=preparation), **given)

        named = functools.partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        _, *own = inspect.signature(command).parameters.values()
        parameters = [
            named("files", annotation=Annotated[list[Path] | None, files], default=None)
            if files
            else named("files", annotation=Annotated[list[Path], _FILES]),
            *(each.replace(kind=each.KEYWORD_ONLY) for each in own),
            *(named(name, annotation=option, default=None) for name, option in options.items()),
        ]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _option(name: str, declared: Declaration) -> Any:
    metavar = declared.metavar or _METAVARS.get(declared.takes)
    option = typer.Option(option_of(name), metavar=metavar, help=declared.help)
    return Annotated[declared.takes | None, option]


def _preparation(items: list[str] | None) -> "Preparation | None":
    from grnapp.prepare.choices import Preparation
    from grnapp.settings import validated

    choices: dict[str, object] = {}
    for item in items or []:
        for key, value in validated(Preparation, key_values("--prepare", [item]), "--prepare"):
            if key == item.partition("=")[0].strip():
                # Lists add up, so that leave_out may be given once for each group.
                earlier = choices.get(key)
                are_lists = isinstance(earlier, tuple) and isinstance(value, tuple)
                choices[key] = earlier + value if are_lists else value
    return Preparation().changed(choices) if choices else None
