"""Starts and stops the web server."""

import asyncio
import gc
import runpy
import sys
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from importlib import import_module

import streamlit as st
from starlette.middleware import Middleware

from grnapp.paths import bundle_root
from grnapp.ui import downloads, quitting
from grnapp.ui.access import host_names, lab_hosts, serves_a_lab
from grnapp.ui.gate import Gate
from grnapp.ui.instance import this_instance
from grnapp.ui.jobs import stop_jobs
from grnapp.ui.token import open_browser, with_token

MIDDLEWARE = (Middleware(Gate),)
ROUTES = (downloads.ROUTE, quitting.ROUTE)


def start(
    address: str, port: int | None, *, open_browser: bool, lab_names: Sequence[str] | None
) -> None:
    """Serve until interrupted. With `lab_names`, even none, everyone is a visitor."""
    options = {
        "browser.gatherUsageStats": False,
        "server.address": address,
        "server.headless": not open_browser,
        "server.allowedHosts": [] if lab_names is None else [*lab_names, *lab_hosts(address)],
        **({"server.port": port} if port else {}),
    }
    sys.argv = [str(bundle_root() / "app.py")]  # Streamlit looks for its settings beside this.
    quitting.quit_with_the_terminal()
    with suppress(KeyboardInterrupt):  # The usual way out.
        runpy.run_path(sys.argv[0])["app"].run(config=options)


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    gc.freeze()
    gc.enable()
    url = _url()
    this_instance().announce(url)
    if serves_a_lab():
        advice = "Each visitor sees only their own runs. Press Ctrl+C to stop it."
    else:
        url, advice = with_token(url), "Only for you. To stop it, press Quit there or Ctrl+C here."
    print(f"grnapp is at {url}\n{advice}", flush=True)
    opening = None if st.get_option("server.headless") else asyncio.create_task(open_browser(url))
    # What the first page needs is imported while the browser loads the page.
    threading.Thread(target=import_module, args=["grnapp.drafts.revising"], daemon=True).start()
    yield
    this_instance().announce("")
    if opening:
        opening.cancel()
    await asyncio.to_thread(stop_jobs)


def _url() -> str:
    address: str = st.get_option("server.address") or "localhost"
    host = host_names()[0] if serves_a_lab() and "*" not in host_names()[0] else address
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}"
