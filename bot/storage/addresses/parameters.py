"""libpq's connection parameters: which values hold, and what asyncpg is told of them."""

import ipaddress
import os
import re
import ssl
from typing import Any, NamedTuple
from urllib.parse import urlencode

from bot.storage.addresses import secrecy
from bot.storage.addresses.urls import BadAddress

Parameters = dict[str, str]

_TLS_MODES = ("require", "verify-ca", "verify-full")
_TLS_VERSIONS = ("TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3")
_TLS_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", *_TLS_MODES),
    "sslnegotiation": ("postgres", "direct"),
    "sslcertmode": ("disable", "allow", "require"),
    "ssl_min_protocol_version": _TLS_VERSIONS,
    "ssl_max_protocol_version": _TLS_VERSIONS,
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer", "require"),
    "gsslib": ("gssapi", "sspi"),
    "load_balance_hosts": ("disable", "random"),
    "replication": ("false", "off", "no", "0"),
    "target_session_attrs": (
        "any", "read-write", "read-only", "primary", "standby", "prefer-standby",
    ),
}  # fmt: skip
_NUMBERS = ("connect_timeout", "prepared_statement_cache_size", "statement_cache_size")
# asyncpg reads these only from an address of its own.
_IN_DSN = (
    *_TLS_FILES, "sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version",
    "ssl_max_protocol_version", "passfile", "target_session_attrs", "krbsrvname", "gsslib",
)  # fmt: skip
# The bot has its own timeouts and pings, and always speaks UTF-8 and protocol 3.0.
_IGNORED = (
    "keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout",
    "timeout", "command_timeout", "client_encoding", "min_protocol_version", "max_protocol_version",
    "sslcompression", "sslsni", "sslkeylogfile", "gssdelegation", "async_fallback",
)  # fmt: skip
_REFUSED = (
    "requirepeer", "sslcrldir", "scram_client_key", "scram_server_key", "oauth_issuer",
    "oauth_client_id", "oauth_client_secret", "oauth_scope",
)  # fmt: skip
KNOWN = {
    *_CHOICES, *_NUMBERS, *_IN_DSN, *_IGNORED, *_REFUSED, "host", "hostaddr", "port", "user",
    "password", "dbname", "options", "application_name", "fallback_application_name",
    "require_auth", "service", "servicefile", "dsn", "direct_tls",
}  # fmt: skip


class Server(NamedTuple):
    """None leaves the choice to PGHOST or PGPORT, and then to the usual places."""

    host: str | None
    port: int | None

    def __str__(self) -> str:
        host = (self.host or "").replace("/", "%2F")
        return (f"[{host}]" if ":" in host else host) + (f":{self.port}" if self.port else "")


def check(found: Parameters) -> None:
    """No value is quoted, because any could be a piece of a password."""
    for name, value in found.items():
        if name in _REFUSED:
            raise BadAddress(f"has {name}, which the bot's driver cannot honour: remove it")
        if re.search("[\0\ud800-\udfff]", value):
            raise BadAddress(f"has a bad {name}: write it in UTF-8, with no %00")
        if name in _CHOICES and _spelled(name, value) not in _CHOICES[name]:
            raise BadAddress(f"has a bad {name}: use one of {', '.join(_CHOICES[name])}")
        if name in _NUMBERS and not re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", value):
            raise BadAddress(f"has a bad {name}: use a whole number")
    _check_tls(found)


def servers(found: Parameters) -> list[Server]:
    hosts, ports = found.get("host", "").split(","), found.get("port", "").split(",")
    if "hostaddr" in found:
        numeric = found["hostaddr"].split(",")
        names = hosts if "host" in found else numeric
        if len(names) != len(numeric) or not all(_is_ip(ip) for ip in numeric if ip):
            raise BadAddress("has a bad hostaddr: give one IP address for each host")
        hosts = [ip or name for ip, name in zip(numeric, names, strict=True)]
    if not all(_is_host(host) for host in hosts if host):
        raise BadAddress(f"has a bad host: give a name, an IP or a folder, and {secrecy.HINT}")
    if not all(re.fullmatch(r"\s*[0-9]{1,5}\s*", p) and 0 < int(p) < 2**16 for p in ports if p):
        raise BadAddress(f"has a bad port: use one from 1 to 65535, and {secrecy.HINT}")
    if len(ports) == 1:
        ports *= len(hosts)
    if len(ports) != len(hosts):
        raise BadAddress("has a bad list of ports: give one port, or one for each host")
    return [Server(h or None, int(p) if p else None) for h, p in zip(hosts, ports, strict=True)]


def unenforced(found: Parameters) -> list[str]:
    """The demands that asyncpg has no way to check. TLS is required in their place."""
    names = ("channel_binding", "gssencmode", "sslcertmode")
    demands = [name for name in names if found.get(name) == "require"]
    return [*demands, "require_auth"] if "require_auth" in found else demands


def for_asyncpg(found: Parameters) -> dict[str, Any]:
    """The arguments of `asyncpg.connect`, but for the server and the timeouts."""
    query = {name: _spelled(name, found[name]) for name in _IN_DSN if name in found}
    if mode := _tls_mode(found):
        query["sslmode"] = mode
    if _root(found) == "system":
        query["sslrootcert"] = _system_roots()
    if found.get("sslcertmode") == "disable":
        query.pop("sslcert", None)
    settings = {
        "application_name": found.get("application_name") or found.get("fallback_application_name"),
        "options": found.get("options"),
    }
    return {
        "dsn": f"postgresql://?{urlencode(query)}",
        "user": found.get("user"),
        "password": found.get("password"),
        "database": found.get("dbname"),
        "direct_tls": True if "direct_tls" in found else None,
        "server_settings": {name: value for name, value in settings.items() if value},
    }


def _check_tls(found: Parameters) -> None:
    mode, root = _tls_mode(found), _root(found)
    if mode == "disable":
        if demands := unenforced(found):
            raise BadAddress(f"has {demands[0]}, which needs TLS here: remove sslmode=disable")
        return
    if root == "system" and mode != "verify-full":
        raise BadAddress("has sslrootcert=system, which needs sslmode=verify-full: add that")
    if mode in ("verify-ca", "verify-full") and not root:
        usual = os.path.expanduser("~/.postgresql/root.crt")
        if not os.path.isfile(usual):
            raise BadAddress(f"has sslmode={mode} and no sslrootcert: give it a file, or system")
    if mode == "verify-full" and "hostaddr" in found and "host" in found:
        raise BadAddress("has a hostaddr, whose certificate the bot cannot verify: remove it")
    for name in _TLS_FILES:
        file = found.get(name)
        unused = name in ("sslrootcert", "sslcrl") and mode not in _TLS_MODES
        if file and file != "system" and not unused and not os.access(file, os.R_OK):
            raise BadAddress(f"has an {name} that cannot be read: check the file's path")


def _tls_mode(found: Parameters) -> str | None:
    mode = _spelled("sslmode", found.get("sslmode") or os.environ.get("PGSSLMODE", ""))
    if not mode and _root(found) == "system":
        return "verify-full"
    if mode in ("", "allow", "prefer") and unenforced(found):
        return "require"
    return mode or None


def _root(found: Parameters) -> str | None:
    return found.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")


def _system_roots() -> str:
    """asyncpg takes only a file, which Python on Windows and macOS may not have."""
    import certifi

    return ssl.get_default_verify_paths().cafile or certifi.where()


def _spelled(name: str, value: str) -> str:
    """asyncpg also takes verify_full and TLSv1_2."""
    if name == "sslmode":
        return value.replace("_", "-")
    return value.replace("_", ".") if name.endswith("_protocol_version") else value


def _is_host(host: str) -> bool:
    if host.startswith("/") or _is_ip(host):
        return True
    try:
        return bool(re.fullmatch(rb"[\w.-]+", host.encode("idna")))
    except UnicodeError:
        return False


def _is_ip(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
