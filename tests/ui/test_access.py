"""The gate is put around a stand-in, so nothing here opens a socket."""

import asyncio
import os
import webbrowser
from pathlib import Path
from queue import Queue
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
import streamlit as st
from starlette.responses import PlainTextResponse
from streamlit import config
from streamlit.testing.v1.util import patch_config_options

from grnapp.ui import access, server
from grnapp.ui.access import is_visitor
from grnapp.ui.gate import Gate
from grnapp.ui.token import token, token_cookie

PRIVATE = {"server.address": "127.0.0.1", "server.allowedHosts": []}
OWN = "localhost:8501"
KINDS = [("http", 403), ("websocket", "websocket.close")]


@pytest.fixture(autouse=True)
def _own_options_and_home(monkeypatch, tmp_path):
    monkeypatch.setattr(st, "get_option", lambda name: config.get_option(name))
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    token.cache_clear()


def reply(kind, path="/", options=PRIVATE, **headers):
    replies = []

    async def send(message):
        replies.append(message)

    async def inner(scope, receive, send):
        await PlainTextResponse("")(scope | {"type": "http"}, receive, send)

    path, _, query = path.partition("?")
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": kind, "path": path, "query_string": query.encode(), "headers": encoded}
    with patch_config_options(options):
        asyncio.run(Gate(inner)(scope | {"client": ("127.0.0.1", 1)}, None, send))
    return replies[0]


def outcome(*request, **headers):
    first = reply(*request, **{"cookie": f"{token_cookie()}={token()}"} | headers)
    return first.get("status", first["type"])


@pytest.mark.parametrize(("kind", "refusal"), KINDS)
def test_foreign_hosts_and_origins_never_reach_streamlit(kind, refusal):
    for own in OWN, "[::1]:9000", "127.0.0.1":
        assert outcome(kind, host=own, origin=f"http://{own}") == 200
    for host in "rebound.test:8501", "localhost.rebound.test", "[":
        assert outcome(kind, host=host) == refusal
    assert outcome(kind) == refusal
    for origin in "http://other.test", "http://localhost:9999", "null", "http://[":
        assert outcome(kind, host=OWN, origin=origin) == refusal


@pytest.mark.parametrize(("kind", "refusal"), KINDS)
@pytest.mark.parametrize(
    "path", ["/", "/?token=\xe4", "/_stcore/stream", "/_stcore/upload_file/a/b", "/download/a"]
)
def test_nothing_opens_without_the_token(kind, refusal, path):
    for cookie in "", f"{token_cookie()}=", f"{token_cookie()}={'0' * 48}":
        assert outcome(kind, path, host=OWN, cookie=cookie) == refusal
    assert outcome(kind, path, host=OWN, cookie="", via="a proxy") == refusal


def test_the_token_leaves_the_address_for_a_cookie_on_any_forwarded_port():
    headers = dict(reply("http", f"/run?token={token()}&run=a1", host="localhost:9000")["headers"])
    assert headers[b"location"] == b"http://localhost:9000/run?run=a1"
    assert b"HttpOnly" in headers[b"set-cookie"]
    cookie = headers[b"set-cookie"].decode().partition(";")[0]
    assert outcome("websocket", host=OWN, cookie=cookie) == 200


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_the_token_outlasts_a_restart_unless_others_could_read_it(tmp_path):
    make, file = token.__wrapped__, tmp_path / "home" / "token"
    first = make()
    assert make() == first
    assert not (file.stat().st_mode | file.parent.stat().st_mode) & 0o077
    file.chmod(0o644)
    assert first != make() == make()


def test_a_home_that_cannot_be_written_still_has_a_token(tmp_path):
    (tmp_path / "home").touch()
    assert outcome("http", host=OWN) == 200
    assert outcome("http", host=OWN, cookie="") == 403


@pytest.mark.parametrize(
    ("options", "peer", "headers", "expected"),
    [
        ({}, "127.0.0.1", {}, False),
        ({}, "::1", {}, False),
        ({}, "192.0.2.7", {}, True),
        ({}, "127.0.0.1", {"x-forwarded-for": "192.0.2.7"}, True),
        ({"server.address": "0.0.0.0"}, "127.0.0.1", {}, True),
        ({"server.address": None}, "127.0.0.1", {}, True),
        ({"server.allowedHosts": ["lab.test"]}, "127.0.0.1", {}, True),
        ({"server.allowedHosts": ["*"]}, "127.0.0.1", {}, True),
    ],
)
def test_only_a_private_server_trusts_its_own_computer(options, peer, headers, expected):
    with patch_config_options(PRIVATE | options):
        assert is_visitor(peer, headers) is expected


def serve(options, meanwhile=lambda: None):
    async def start_and_stop():
        async with server.lifespan(None):
            return await asyncio.to_thread(meanwhile)

    with patch_config_options(options):
        return asyncio.run(start_and_stop())


def test_another_address_answers_to_the_machines_names(monkeypatch, capsys):
    monkeypatch.setattr(access, "machine_names", lambda: ["Lab.test"])
    lab = PRIVATE | {"server.address": "0.0.0.0", "server.headless": True}
    serve(lab)
    assert "http://Lab.test:" in capsys.readouterr().out
    assert outcome("http", "/", lab, host="lab.test", cookie="") == 200
    assert outcome("http", "/", lab, host="rebound.test") == 403


def test_the_browser_gets_the_token_from_a_private_file(monkeypatch):
    opened = Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)

    def follow():
        address = opened.get(timeout=60)
        page = Path(url2pathname(urlsplit(address).path))
        assert token() not in address
        assert f"token={token()}" in page.read_text()
        assert os.name == "nt" or not page.parent.stat().st_mode & 0o077
        return page

    assert not serve(PRIVATE | {"server.headless": False}, follow).exists()
