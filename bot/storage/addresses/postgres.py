"""A PostgreSQL address, as libpq reads it or, where only that makes sense, as SQLAlchemy does."""

import configparser
import os
import re
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL

from bot.storage.addresses import parameters, secrecy
from bot.storage.addresses.parameters import Parameters, Server
from bot.storage.addresses.urls import BadAddress, NotUnderstood, parse_url

_URI = re.compile(r"postgres(?:ql)?(\+\w*)?://")
_KEYWORDS = re.compile(r"\s*\w+\s*=")
_UNKNOWN = re.compile(r'invalid (?:URI query parameter:|connection option) "(.*)"')
# asyncpg's names for libpq's parameters.
_RENAMED = {"ssl": "sslmode", "database": "dbname"}


@dataclass(frozen=True, slots=True, repr=False)
class PostgresAddress:
    parameters: Parameters
    servers: list[Server]
    # The server's and the resolver's messages quote names, so while this holds none is shown.
    spilled: bool
    # A + in a query is itself to libpq and a space to SQLAlchemy, and only the server knows.
    other_password: str | None

    def __str__(self) -> str:
        if self.spilled:
            return "postgresql://***"
        user = self.parameters.get("user", "") + (":***" if "password" in self.parameters else "")
        servers = ",".join(map(str, self.servers))
        text = f"postgresql://{user and user + '@'}{servers}/{self.parameters.get('dbname', '')}"
        return " ".join(text.removesuffix("/").splitlines())


def read(text: str) -> PostgresAddress:
    uri = _URI.match(text)
    if not (uri or _KEYWORDS.match(text)):
        raise NotUnderstood
    old = _by_sqlalchemy(text) if uri else None
    try:
        found = _by_libpq(_URI.sub("postgresql://", text, count=1) if uri else text)
        # libpq ends a password at a /, and takes what is left for the database's name.
        if old and "password" in old and "password" not in found and "@" in found.get("dbname", ""):
            found = old
        return _checked(text, found, old.get("password") if old else None)
    except BadAddress:
        if old is None:
            raise
        return _checked(text, old)


def _checked(text: str, found: Parameters, old_password: str | None = None) -> PostgresAddress:
    if dsn := found.get("dsn"):
        text, found = dsn, _by_libpq(dsn) | found
    found = _from_service(found) | found
    if unknown := found.keys() - parameters.KNOWN:
        raise _unknown(min(unknown), text)
    parameters.check(found)
    password = found.get("password", "")
    other_password = old_password if "+" in password and old_password != password else None
    spilled = secrecy.may_have_spilled(text, found)
    return PostgresAddress(found, parameters.servers(found), spilled, other_password)


def _by_libpq(text: str) -> Parameters:
    try:
        from psycopg import Error
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise BadAddress(
            "cannot be read without psycopg and libpq: install this project's postgres extra"
        ) from None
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
    for name, values in url.normalized_query.items():
        found[_RENAMED.get(name, name)] = ",".join(values) if name == "port" else values[-1]
    return {name: str(value) for name, value in (found | _hosts_in_query(url)).items() if value}


def _hosts_in_query(url: URL) -> Parameters:
    """SQLAlchemy's form is ?host=a:1&host=b:2."""
    pairs = [host.split(":") for host in url.normalized_query.get("host", ())]
    if not pairs or any(len(pair) != 2 or not pair[1].isdecimal() for pair in pairs):
        return {}
    hosts, ports = zip(*pairs, strict=True)
    return {"host": ",".join(hosts), "port": ",".join(ports)}


def _from_service(found: Parameters) -> Parameters:
    if "service" not in found:
        return {}
    file = found.get("servicefile") or os.environ.get("PGSERVICEFILE") or "~/.pg_service.conf"
    services = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        services.read(Path(file).expanduser())
        return {name: value for name, value in services[found["service"]].items() if value}
    except (configparser.Error, KeyError, ValueError, RuntimeError):
        raise BadAddress(
            "names a service that cannot be read: check ~/.pg_service.conf or PGSERVICEFILE"
        ) from None


def _unknown(name: str, text: str) -> BadAddress:
    if secrecy.may_name(name, text):
        return BadAddress(f"has the parameter {name}, which PostgreSQL does not know: remove it")
    fix = secrecy.HINT if _URI.match(text) else "put single quotes around the password"
    return BadAddress(f"has an unknown parameter after its password: remove it, or {fix}")
