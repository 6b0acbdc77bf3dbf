"""The Quit button, and a closed terminal. Both stop the app as Ctrl+C does."""

import _thread
import signal
import sys
import threading
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from grnapp.ui.access import owner_of
from grnapp.ui.jobs import active_jobs, stop_jobs
from grnapp.wording import count_of

_SCRIPT = (Path(__file__).with_name("assets") / "quit.js").read_text(encoding="utf-8")
_CONSOLE_CLOSED = 2  # Windows' CTRL_CLOSE_EVENT
_ONCE = threading.Lock()
_KEPT_ALIVE: list[object] = []


def quit_button() -> None:
    """Only for this computer's user."""
    if st.button("Quit", icon=":material/power_settings_new:", type="tertiary", key="quit"):
        _set_step("asking")
    step = st.session_state.get("quitting")
    if step == "asking" and active_jobs():
        _ask()
    elif step:  # The page asks for the stop, so that it has heard of it before the server goes.
        st.components.v2.component("quit", js=_SCRIPT)(key="quitter", height=0)


def _set_step(step: str | None = None) -> None:
    st.session_state["quitting"] = step


@st.dialog("Quit grnapp?", on_dismiss=_set_step)
def _ask() -> None:
    st.write(
        f"grnapp is still working on {count_of(len(active_jobs()), 'job')}. A run keeps what "
        "it has done, and can be resumed from History."
    )
    with st.container(horizontal=True):
        goes_on = st.button("Keep working", type="primary", on_click=_set_step)
        stops = st.button("Stop and quit", on_click=_set_step, args=["confirmed"])
    if goes_on or stops:
        st.rerun()


def _stop_server() -> None:
    if _ONCE.acquire(blocking=False):  # A second interruption would skip the tidying up.
        _thread.interrupt_main()  # Calls the handler of Ctrl+C without a signal, so on Windows too.


async def _serve(request: Request) -> Response:
    if owner_of(request) is not None:
        return Response(status_code=403)
    _stop_server()
    return Response(status_code=204)


ROUTE = Route("/{base_path:path}quit", _serve, methods=["POST"])


def quit_with_the_terminal() -> None:
    """Lets jobs keep their work when its window is closed. Call from the main thread."""
    if sys.platform == "win32":
        import ctypes

        def on_event(event: int) -> bool:
            if event == _CONSOLE_CLOSED:
                stop_jobs()  # Windows ends the process when this returns.
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(on_event)
        _KEPT_ALIVE.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Not under nohup.
        signal.signal(signal.SIGHUP, lambda *_: _stop_server())
