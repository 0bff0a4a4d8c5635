"""The settings that say where data goes, and whether their values lead off this machine."""

import re
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

_UNREADABLE = "an address that cannot be read"


def is_this_machine(host: str) -> bool:
    """By its spelling alone: a name that resolves here today may not tomorrow."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return address.is_loopback or address.is_unspecified


def destination(variable: str, value: str) -> str | None:
    """Where this setting leads, with no password in it. None for this machine, and for a setting that is no address."""
    if variable not in _READERS:
        return None
    try:
        found = _READERS[variable](value)
    except ValueError:
        return _UNREADABLE
    return found and printable(found)


def printable(value: str) -> str:
    """So that a value cannot rewrite the question that it is shown in."""
    return "".join(each if each.isprintable() else "?" for each in value)


def without_login(url: str) -> str:
    parts = urlsplit(url if "//" in url else f"//{url}")
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl().removeprefix("//")


def _web(url: str) -> str | None:
    host = urlsplit(url if "//" in url else f"//{url}").hostname
    if not host:
        raise ValueError
    return None if is_this_machine(host) else without_login(url)


def _postgres(value: str) -> str | None:
    # The parser that will connect, since another could see a different host in the same text.
    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError

    try:
        url = make_url(value)
    except ArgumentError:
        raise ValueError from None
    if value.count("@") > 1:  # Part of the password would be shown as the host.
        raise ValueError
    hosts = ",".join([url.host or "", *url.normalized_query.get("host", ())]).split(",")
    # A path names a Unix socket.
    return _elsewhere([host for host in hosts if not host.startswith("/")])


def _elsewhere(hosts: list[str]) -> str | None:
    named = [host.strip() for host in hosts if host.strip()]
    far = [host for host in named if not (is_this_machine(host) or is_this_machine(re.sub(r":\d+$", "", host)))]
    return ", ".join(far) or None


_READERS: dict[str, Callable[[str], str | None]] = {
    "GRIDWEAVE_BASE_URL": _web,
    "GRIDWEAVE_REFLECTION_BASE_URL": _web,
    "GRIDWEAVE_QDRANT_URL": _web,
    "GRIDWEAVE_DATABASE_URL": _postgres,
    # Pages from these names may read the service.
    "GRIDWEAVE_HOSTS": lambda names: _elsewhere(names.split(",")),
}
