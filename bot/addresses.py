"""Checks hosts and URLs by what the socket, HTTP and SOCKS libraries can later do with them."""

import ipaddress
import re
from urllib.parse import SplitResult, unquote, urlsplit

from yarl import URL

SOCKS_PORT = 1080
LONGEST_HOST = 254  # With a final dot.
LONGEST_SOCKS_LOGIN = 255

# Control characters, and the surrogates that stand for bytes which are not text.
_UNSENDABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class BadAddress(ValueError):
    """Its message ends a sentence that begins with a setting's name, and quotes nothing."""


def is_host(text: str) -> bool:
    """A name or an IP address, whether or not it can be reached."""
    try:
        name = text.encode("idna").decode()  # As the socket module does.
        if ":" in name:
            interface = ipaddress.IPv6Address(name).scope_id
            return interface is None or is_host(interface)
    except ValueError:
        return False
    return len(name) <= LONGEST_HOST and re.fullmatch(r"[\w.-]+", name) is not None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def checked_url(text: str, schemes: tuple[str, ...], *, called: bool) -> str:
    """The URL, with a SOCKS proxy's port filled in. `called` is whether we connect to it."""
    if _UNSENDABLE.search(text):
        raise BadAddress("has a control character or a byte that is not text: type it again")
    try:
        # Pydantic's URL types would rewrite the address, and refuse some that work.
        parts = urlsplit(text)
        socks = parts.scheme.startswith("socks")
        # yarl's `host` raises on broken Punycode, and `raw_host` is what it would look up.
        host = parts.hostname if socks else URL(text).host and URL(text).raw_host
        whole = parts.scheme in schemes and host and parts.port != 0
    except ValueError:
        whole = False
    if not whole:
        forms = " or ".join(f"{scheme}://" for scheme in schemes)
        raise BadAddress(f"is not an address: give a host after {forms}")
    if not is_host(host or ""):
        raise BadAddress("has a bad host: use a name or an IP address")
    if socks:
        return _for_socks(parts)
    if called:
        _check_http_login(URL(text))
    return text


def _for_socks(parts: SplitResult) -> str:
    for login in (unquote(parts.username or ""), unquote(parts.password or "")):
        if not login.isascii() or len(login) > LONGEST_SOCKS_LOGIN:
            raise BadAddress(
                "has a user or password that SOCKS cannot carry: "
                f"use up to {LONGEST_SOCKS_LOGIN} ASCII characters"
            )
    if parts.port is None:
        parts = parts._replace(netloc=f"{parts.netloc.removesuffix(':')}:{SOCKS_PORT}")
    return parts.geturl()


def _check_http_login(url: URL) -> None:
    user, password = url.user or "", url.password or ""
    if ":" in user or any(ord(letter) > 0xFF for letter in user + password):
        raise BadAddress(
            "has a user or password that HTTP cannot carry: "
            "use Latin characters, and no colon in the user"
        )
