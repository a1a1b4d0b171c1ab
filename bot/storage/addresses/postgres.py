"""A PostgreSQL address, as libpq reads it or, where only that makes sense, as SQLAlchemy does."""

import ipaddress
import os
import re
import ssl
import sys
from dataclasses import dataclass

import certifi
from psycopg import Error, pq
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import URL

from bot.storage.addresses import secrecy
from bot.storage.addresses.urls import BadAddress, NotUnderstood, parse_url

Parameters = dict[str, str]

CONNECT_SECONDS = 10

_URI = re.compile(r"postgres(?:ql)?(\+\w*)?://")
_UNKNOWN = re.compile(r'invalid (?:URI query parameter:|connection option) "(.*)"')
_LIBPQ = {option.keyword.decode() for option in pq.Conninfo.parse(b"")}
# What asyncpg, SQLAlchemy and Prisma add to libpq's parameters.
_RENAMED = {"ssl": "sslmode", "database": "dbname"}
# What a _ stands for in asyncpg's verify_full and TLSv1_2.
_UNDERSCORES = {"sslmode": "-", "ssl_min_protocol_version": ".", "ssl_max_protocol_version": "."}
_CACHE_SIZES = ("prepared_statement_cache_size", "statement_cache_size")
_FOREIGN = {
    *_CACHE_SIZES, "pgbouncer", "dsn", "direct_tls", "servicefile", "timeout", "command_timeout",
    "async_fallback",
}  # fmt: skip
# libpq knows only the one folder that it was built for, which need not be this system's.
_USUAL_HOSTS = "/run/postgresql,/var/run/postgresql,/tmp,/private/tmp,localhost"


@dataclass(frozen=True, slots=True, repr=False)
class PostgresAddress:
    parameters: Parameters  # For libpq.
    shown: str
    hosts: list[str]  # Empty unless every server has to be looked up by name.
    pooled: bool  # False leaves it to be found out.
    prepares: bool
    # The server's and libpq's messages quote names, so while this holds none is shown.
    spilled: bool
    # A + in a query is itself to libpq and a space to SQLAlchemy, and only the server knows.
    other_password: str | None


def read(text: str) -> PostgresAddress:
    uri = _URI.match(text)
    old = _by_sqlalchemy(text) if uri else None
    try:
        found = _by_libpq(_URI.sub("postgresql://", text, count=1) if uri else text)
        # libpq ends a password at a /, and takes what is left for the database's name.
        if old and "password" in old and "password" not in found and "@" in found.get("dbname", ""):
            found = old
        return _address(text, found, old.get("password") if old else None)
    except BadAddress:
        if old is None:
            raise
        return _address(text, old)


def _address(text: str, found: Parameters, old_password: str | None = None) -> PostgresAddress:
    if dsn := found.get("dsn"):
        text, found = dsn, _by_libpq(dsn) | found
    if unknown := found.keys() - _LIBPQ - _FOREIGN:
        raise _unknown(min(unknown), text)
    _check(found)
    hosts, password = found.get("host", "").split(","), found.get("password", "")
    named = "hostaddr" not in found and all(h and h[0] != "/" and not _is_ip(h) for h in hosts)
    spilled = secrecy.may_have_spilled(text, found)
    return PostgresAddress(
        parameters=_for_libpq(found),
        shown="postgresql://***" if spilled else _shown(found),
        hosts=hosts if named else [],
        pooled=found.get("pgbouncer") == "true",
        prepares=all(int(found.get(name, 1)) > 0 for name in _CACHE_SIZES),
        spilled=spilled,
        other_password=old_password if "+" in password and old_password != password else None,
    )


def _check(found: Parameters) -> None:
    """libpq checks the rest as it connects. No value is quoted: any could be part of a password."""
    for name, value in found.items():
        if re.search("[\0\ud800-\udfff]", value):
            raise BadAddress(f"has a bad {name}: write it in UTF-8, with no %00")
        whole = re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", value)
        if name in ("connect_timeout", *_CACHE_SIZES) and not whole:
            raise BadAddress(f"has a bad {name}: use a whole number")
    if not all(_is_host(host) for host in found.get("host", "").split(",") if host):
        raise BadAddress(f"has a bad host: give a name, an IP or a folder, and {secrecy.HINT}")
    ports = found.get("port", "").split(",")
    if not all(re.fullmatch(r"\s*[0-9]{1,5}\s*", p) and 0 < int(p) < 2**16 for p in ports if p):
        raise BadAddress(f"has a bad port: use one from 1 to 65535, and {secrecy.HINT}")
    # Without the file libpq would go on, and check no certificate.
    root = found.get("sslrootcert", "system")
    if found.get("sslmode") == "require" and root != "system" and not os.access(root, os.R_OK):
        raise BadAddress("has an sslrootcert that cannot be read: check the file's path")


def _for_libpq(found: Parameters) -> Parameters:
    def given(name: str) -> str:
        return found.get(name) or os.environ.get(f"PG{name.upper()}", "")

    ours = {"client_encoding": "utf8"}
    if int(found.get("connect_timeout", 0)) <= 0:
        ours["connect_timeout"] = str(CONNECT_SECONDS)
    if sys.platform != "win32" and not any(map(given, ("host", "hostaddr", "service"))):
        ours["host"] = _USUAL_HOSTS
    for name in _UNDERSCORES.keys() & found.keys():
        ours[name] = found[name].replace("_", _UNDERSCORES[name])
    if "direct_tls" in found:
        ours["sslnegotiation"] = "direct"
    if "servicefile" in found:
        os.environ["PGSERVICEFILE"] = found["servicefile"]  # libpq takes it in no other way.
    if given("sslrootcert") == "system":
        if given("sslmode") not in ("", "verify-full", "verify_full"):
            raise BadAddress("has sslrootcert=system, which needs sslmode=verify-full: add that")
        # The OpenSSL in psycopg's wheel does not know where this system keeps its authorities.
        ours["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
        ours["sslmode"] = "verify-full"
    return {name: value for name, value in found.items() if name in _LIBPQ} | ours


def _shown(found: Parameters) -> str:
    hosts, ports = (found.get(name, "").split(",") for name in ("host", "port"))
    servers = ",".join(
        (f"[{host}]" if ":" in host else host.replace("/", "%2F")) + (port and f":{port}")
        for host, port in zip(hosts, ports * len(hosts), strict=False)
    )
    user = found.get("user", "") + (":***" if "password" in found else "")
    text = f"postgresql://{user and user + '@'}{servers}/{found.get('dbname', '')}"
    return " ".join(text.removesuffix("/").splitlines())


def _by_libpq(text: str) -> Parameters:
    try:
        if "\0" not in text:  # libpq would stop reading there.
            return {name: str(value) for name, value in conninfo_to_dict(text).items() if value}
    except (Error, UnicodeError) as error:
        # Its messages quote the address, so none is passed on.
        if unknown := _UNKNOWN.match(str(error)):
            raise _unknown(unknown[1], text) from None
    if _URI.match(text):
        raise BadAddress(f"has a bad host, port, % or parameter: check them, and {secrecy.HINT}")
    raise BadAddress("is not all name=value: put single quotes around a value that has spaces")


def _by_sqlalchemy(text: str) -> Parameters | None:
    try:
        url = parse_url(text)
    except NotUnderstood:
        return None
    # It takes all that comes before an @ in the query for a user and a password.
    if secrecy.holds_a_secret(f"{url.username} {url.password}") and "?" in text.partition("@")[0]:
        return None
    found = {
        "user": url.username,
        "password": url.password,
        "host": url.host,
        "port": url.port,
        "dbname": url.database,
    }
    query = dict(url.normalized_query)
    if "sslmode" in query:
        query.pop("ssl", None)
    for name, values in query.items():
        found[_RENAMED.get(name, name)] = ",".join(values) if name == "port" else values[-1]
    return {name: str(value) for name, value in (found | _hosts_in_query(url)).items() if value}


def _hosts_in_query(url: URL) -> Parameters:
    """SQLAlchemy's form is ?host=a:1&host=b:2."""
    pairs = [host.split(":") for host in url.normalized_query.get("host", ())]
    if not pairs or any(len(pair) != 2 or not pair[1].isdecimal() for pair in pairs):
        return {}
    hosts, ports = zip(*pairs, strict=True)
    return {"host": ",".join(hosts), "port": ",".join(ports)}


def _unknown(name: str, text: str) -> BadAddress:
    if secrecy.may_name(name, text):
        return BadAddress(f"has the parameter {name}, which PostgreSQL does not know: remove it")
    fix = secrecy.HINT if _URI.match(text) else "put single quotes around the password"
    return BadAddress(f"has an unknown parameter after its password: remove it, or {fix}")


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
