"""Who may connect, and whether they are this computer's user or a lab's visitor."""

import hashlib
import socket
from collections.abc import Mapping
from functools import cache

import streamlit as st
from starlette.requests import HTTPConnection

OWN_HOSTS = frozenset({"localhost", "127.0.0.1", "::1"})
VISITOR_COOKIE = "grnapp_visitor"
_EVERY_ADDRESS = ("0.0.0.0", "::")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def serves_a_lab() -> bool:
    """Whether the server listens on, or answers to, anything but this computer's own names."""
    hosts = st.get_option("server.allowedHosts")
    return not OWN_HOSTS.issuperset([st.get_option("server.address"), *hosts])


def host_names() -> list[str]:
    """Those to which the server answers. The first is the one to tell people."""
    address: str = st.get_option("server.address") or "0.0.0.0"
    usual = [address, *OWN_HOSTS] if address in OWN_HOSTS else lab_hosts(address)
    return list(st.get_option("server.allowedHosts") or usual)


def lab_hosts(address: str) -> list[str]:
    return [*([] if address in _EVERY_ADDRESS else [address]), *machine_names(), *OWN_HOSTS]


def is_visitor(peer: str | None, headers: Mapping[str, str]) -> bool:
    """Everyone is a visitor in a lab, and so is anyone who comes from afar or through a proxy."""
    is_remote = peer is not None and peer not in OWN_HOSTS
    return serves_a_lab() or is_remote or any(name in headers for name in _PROXY_HEADERS)


def owner_with(secret: str) -> str:
    """Stands for the visitor whose browser holds this secret."""
    return hashlib.sha256(secret.encode()).hexdigest()


def owner_of(connection: HTTPConnection) -> str | None:
    """As `state.owner`, for a request that comes from outside a page."""
    peer = connection.client
    if not is_visitor(peer.host if peer else None, connection.headers):
        return None
    return owner_with(connection.cookies.get(VISITOR_COOKIE, ""))


@cache
def machine_names() -> list[str]:
    """The names and addresses by which colleagues are likely to reach this computer."""
    import psutil

    name = socket.gethostname()
    addresses = [
        address.address.partition("%")[0]
        for interface in psutil.net_if_addrs().values()
        for address in interface
        if address.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return [name, f"{name.partition('.')[0]}.local", *addresses]
