"""The checks that every request passes before Streamlit sees it."""

import secrets
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from grnapp.ui.access import VISITOR_COOKIE, host_names, is_visitor, serves_a_lab
from grnapp.ui.token import is_token, token, token_cookie

_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
_HEALTH = "/_stcore/health"  # Says only "ok", to scripts that wait for the server.
_HEADERS = {
    # The browser itself refuses to load anything from elsewhere, or to frame the app there.
    "Content-Security-Policy": (
        "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"
    ),
    "Referrer-Policy": "same-origin",
}
_FOREIGN = "grnapp does not answer to this name. To allow it, start grnapp with --serve and --name."
_LOCKED = """<!doctype html><meta charset="utf-8"><title>grnapp</title>
<link rel="icon" href="data:,">
<body style="font: 16px/1.5 sans-serif; max-width: 36rem; margin: 15vh auto; padding: 1rem">
<h1>This grnapp is private</h1>
<p>It opens only for the person who started it. If that is you, look in the terminal where it runs
for the line <b>grnapp is at</b>, and open that whole address. Or paste its token, the part after
<code>token=</code>, here. This browser will remember it.</p>
<form><input name="token" aria-label="Token" size="48" required> <button>Open</button></form>
"""


class Gate:
    """Lets in the token's holder, or else a lab's visitors, each of whom is given a secret."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        app = self._app
        if answer := _own_answer(connection):
            app = answer if scope["type"] == "http" else WebSocketClose(1008)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if not answer and (cookie := _visitor_cookie(connection)):
                    headers.append("Set-Cookie", cookie)
            await send(message)

        await app(scope, receive, send_with_headers)


def _own_answer(connection: HTTPConnection) -> Response | None:
    """None for a request that may go on to the app."""
    if _is_foreign(connection):
        return PlainTextResponse(_FOREIGN, 403)
    if serves_a_lab() or connection.scope["path"] == _HEALTH:
        return None
    if is_token(connection.query_params.get("token", "").strip()):
        # The token moves to a cookie, so that it is not in bookmarks, screenshots or copied links.
        cookie = {"Set-Cookie": _cookie(connection, token_cookie(), token())}
        return RedirectResponse(connection.url.remove_query_params("token"), 303, cookie)
    if is_token(connection.cookies.get(token_cookie(), "")):
        return None
    return HTMLResponse(_LOCKED, 403)


def _is_foreign(connection: HTTPConnection) -> bool:
    # Streamlit checks only WebSockets, and asks the internet for this computer's address when
    # it meets a foreign origin.
    host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return True
    is_ours = any(fnmatchcase(name, ours.lower().rstrip(".")) for ours in host_names())
    return not is_ours or origin not in (None, f"http://{host}", f"https://{host}")


def _visitor_cookie(connection: HTTPConnection) -> str | None:
    """Set, or renewed, with the page itself."""
    headers, peer = connection.headers, connection.client
    is_page = "text/html" in headers.get("accept", "")
    if not is_page or not is_visitor(peer.host if peer else None, headers):
        return None
    secret = connection.cookies.get(VISITOR_COOKIE, "")
    if not (secret.isascii() and secret.isalnum()):
        secret = secrets.token_hex(32)
    return _cookie(connection, VISITOR_COOKIE, secret)


def _cookie(connection: HTTPConnection, name: str, value: str) -> str:
    secure = "; Secure" if connection.url.scheme == "https" else ""
    return f"{name}={value}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
