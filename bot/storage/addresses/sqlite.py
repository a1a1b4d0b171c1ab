"""A SQLite address: a file, and options for Python's driver."""

import os
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL
from sqlalchemy.dialects.sqlite import pysqlite

from bot.storage.addresses import secrecy
from bot.storage.addresses.urls import BadAddress, NotUnderstood, parse_url

_OPTIONS = {
    "uri": "true or false",
    "timeout": "a number of seconds",
    "detect_types": "a whole number",
    "check_same_thread": "true or false",
    "cached_statements": "a whole number",
}
# SQLite's own, which count only in a `file:` address with uri=true.
_URI_OPTIONS = ("vfs", "mode", "cache", "psow", "nolock", "immutable", "modeof")


@dataclass(frozen=True, slots=True)
class SqliteAddress:
    url: URL
    file: Path

    @classmethod
    def of_file(cls, file: Path) -> "SqliteAddress":
        return cls(URL.create("sqlite+aiosqlite", database=str(file)), file)

    def __str__(self) -> str:
        name = " ".join(str(self.file).splitlines())
        return "file" if secrecy.holds_a_secret(name) else name


def read(text: str) -> SqliteAddress:
    url = parse_url(text)
    if url.get_backend_name() != "sqlite":
        raise NotUnderstood
    url = url.set(drivername="sqlite+aiosqlite")
    if url.host or url.port or url.username or url.password:
        raise BadAddress("names a host: put three slashes before a file, as in sqlite:///hokm.db")
    options = {name: _checked(url, name) for name in _OPTIONS if name in url.query}
    name, known = url.database or "", list(options)
    if options.get("uri") and name.startswith("file:"):
        name = unquote(name.removeprefix("file:").removeprefix("//localhost"))
        known += _URI_OPTIONS
    if name in ("", ":memory:") or url.query.get("mode") == "memory" or not _is_a_path(name):
        raise BadAddress("names no file: use a form such as sqlite:///hokm.db")
    return SqliteAddress(url.difference_update_query(url.query.keys() - known), Path(name))


def _checked(url: URL, option: str) -> object:
    """The option's value, once the driver has taken it for a database in memory."""
    alone = URL.create("sqlite", database=":memory:", query={option: url.query[option]})
    try:
        _, options = pysqlite.dialect().create_connect_args(alone)
        sqlite3.connect(":memory:", **options).close()
    except (ValueError, TypeError, OverflowError):
        raise BadAddress(f"has a bad {option}: use {_OPTIONS[option]}") from None
    return options.get(option)


def _is_a_path(name: str) -> bool:
    try:
        return b"\0" not in os.fsencode(name)
    except UnicodeError:
        return False
