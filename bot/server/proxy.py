"""Which proxy the Bot API is reached through.

aiohttp's `trust_env` is not used: it knows no SOCKS, and would send the logins in ~/.netrc.
"""

import os
from dataclasses import dataclass, field
from urllib import request
from urllib.parse import unquote, urlsplit

from bot.addresses import is_loopback
from bot.errors import SetupError
from bot.settings import Settings

# Each scheme that people write: the one that our libraries know it by, and its usual port.
_SCHEMES = {
    "http": ("http", 80),
    "https": ("https", 443),
    "socks": ("socks5", 1080),
    "socks5": ("socks5", 1080),
    "socks5h": ("socks5", 1080),
    "socks4": ("socks4", 1080),
    "socks4a": ("socks4", 1080),
}


@dataclass(frozen=True, slots=True)
class Route:
    setting: str | None = None  # The variable that decided it.
    url: str | None = field(default=None, repr=False)  # None for no proxy.


def chosen(settings: Settings) -> Route:
    """Raises SetupError, but only for the variable that would be used."""
    if settings.proxy_url:
        return _through("PROXY_URL", settings.proxy_url)
    api = urlsplit(settings.telegram_api_url)
    values = {kind: text.strip() for kind, text in request.getproxies_environment().items()}
    kind = next((kind for kind in (api.scheme, "all") if values.get(kind)), None)
    # A machine-wide proxy must not be handed the token in clear, for a server on this machine.
    if kind is None or (api.scheme == "http" and is_loopback(api.hostname or "")):
        return Route()
    address = f"{api.hostname}:{api.port or _SCHEMES[api.scheme][1]}"
    if request.proxy_bypass_environment(address, values):  # type: ignore[attr-defined]
        return Route(_variable("no"))
    return _through(_variable(kind), values[kind])


def _variable(kind: str) -> str:
    lower = f"{kind}_proxy"
    return lower if os.environ.get(lower) else lower.upper()


def _through(setting: str, text: str) -> Route:
    text = text.strip("\"'")  # Docker's --env-file leaves the quotes on.
    try:
        return Route(setting, _in_full(text if "://" in text else f"http://{text}"))
    except (ValueError, KeyError):
        # The address is not quoted, because it may hold a password.
        raise SetupError(
            f"{setting} is not a proxy's address: use http://host:port or socks5://host:port, "
            "and percent-encode any password."
        ) from None


def _in_full(url: str) -> str:
    parts = urlsplit(url)
    scheme, usual_port = _SCHEMES[parts.scheme]
    login, at, _ = parts.netloc.rpartition("@")
    host = (parts.hostname or "").encode("idna").decode()
    if not host or " " in host or parts.port == 0 or "@" in url.partition(parts.netloc)[2]:
        raise ValueError("no host, or a password that was taken for one")
    unquote(login).encode("latin-1" if scheme.startswith("http") else "ascii")  # As it is sent.
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{login}{at}{host}:{parts.port or usual_port}"
