"""Starts and stops the web server."""

import asyncio
import gc
import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from importlib import import_module

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Route
from streamlit import config

from grnapp.paths import bundle_root
from grnapp.ui import downloads
from grnapp.ui.access import OWN_HOSTS, machine_names, serves_a_lab
from grnapp.ui.gate import Gate

MIDDLEWARE = (Middleware(Gate),)
_EVERY_ADDRESS = ("0.0.0.0", "::")


def start(
    address: str, port: int | None, *, open_browser: bool, lab_names: Sequence[str] | None
) -> None:
    """Serve until interrupted. With `lab_names`, even none, everyone is a visitor."""
    import click
    from streamlit.web.cli import main

    hosts = OWN_HOSTS if lab_names is None else [*lab_names, *_lab_hosts(address)]
    flags = [
        "--browser.gatherUsageStats=false",
        f"--server.address={address}",
        f"--server.headless={not open_browser}",
        *(f"--server.allowedHosts={host}" for host in hosts),
        *([f"--server.port={port}"] if port else []),
    ]
    with suppress(click.Abort):  # Ctrl+C is the usual way out.
        main(["run", str(bundle_root() / "app.py"), *flags], "streamlit", standalone_mode=False)


def routes() -> list[Route]:
    # Streamlit puts only its own routes under a base path.
    base = "/" + st.get_option("server.baseUrlPath").strip("/")
    return [Route(base.rstrip("/") + downloads.PATH, downloads.serve)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    address, hosts = st.get_option("server.address"), st.get_option("server.allowedHosts")
    if address not in OWN_HOSTS and set(hosts) == OWN_HOSTS:
        # `streamlit run --server.address` serves a lab too.
        hosts = _lab_hosts(address)
        config.set_option("server.allowedHosts", hosts)
    gc.freeze()
    gc.enable()
    _announce(address, hosts)
    # What the first page needs is imported while the browser loads the page.
    threading.Thread(target=import_module, args=["grnapp.ui.data.inputs"], daemon=True).start()
    yield
    await asyncio.to_thread(_stop_jobs)


def _lab_hosts(address: str) -> list[str]:
    return [*([] if address in _EVERY_ADDRESS else [address]), *machine_names(), *OWN_HOSTS]


def _announce(address: str, hosts: Sequence[str]) -> None:
    host = hosts[0] if serves_a_lab() and hosts and "*" not in hosts[0] else address
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    url = f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}"
    audience = (
        "Each visitor sees only their own runs" if serves_a_lab() else "Only for this computer"
    )
    print(f"grnapp is at {url}\n{audience}. Press Ctrl+C to stop it.", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _stop_jobs() -> None:
    """Lets them keep their work, also where a signal ends the process without its exit hooks."""
    from grnapp.runs import job_queue

    job_queue().stop()
