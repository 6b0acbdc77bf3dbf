"""`grnapp` with no subcommand."""

import gc
import socket
from contextlib import nullcontext
from typing import Annotated

import typer

from grnapp.cli.output import say
from grnapp.errors import InputError
from grnapp.version import __version__

_LOOPBACK = "127.0.0.1"
_REOPENING_SECONDS = 8


def launch(
    context: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, metavar="N", help="Default: the first free one from 8501."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    serve: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Serve a lab on this address; 0.0.0.0 for all."),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="HOST", help="With --serve: a name that visitors use."),
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Infer and explore gene regulatory networks. With no command, open the app."""
    if version:
        say(f"grnapp {__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    if names and not serve:
        raise InputError("--name goes with --serve. Add --serve ADDRESS, or leave it out.")
    address = serve or _LOOPBACK
    _check_free(address, port)

    from grnapp.ui.instance import this_instance

    # Any option asks for a server of its own.
    with nullcontext() if port or no_browser or serve else this_instance().claim() as running:
        if running:
            _open_again(running)
            return
        gc.disable()  # Imports leave no garbage to look for. The server turns this on again.
        from grnapp.ui.server import start

        lab_names = (names or []) if serve else None
        start(address, port, open_browser=not no_browser, lab_names=lab_names)


def _open_again(address: str) -> None:
    import asyncio

    from grnapp.ui.token import open_browser, with_token

    url = with_token(address)
    say(f"grnapp is at {url}\nIt was already running, and now opens in your browser.")
    asyncio.run(open_browser(url, _REOPENING_SECONDS))


def _check_free(address: str, port: int | None) -> None:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    remedies = {
        0: f"Cannot listen on {address}. Give --serve an address of this computer, or 0.0.0.0.",
        port: f"Port {port} is taken or reserved. Choose another, or leave --port out.",
    }
    for number, remedy in remedies.items():
        if number is not None:
            try:
                socket.create_server((address, number), family=family).close()
            except OSError as error:
                raise InputError(remedy) from error
