"""`hokm run` may start before its database does."""

import asyncio
import socket
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.clock import Clock
from bot.errors import SetupError
from bot.storage import migrate


class Pauses(Clock):
    """Each pause ends at once, with the next of these things happening."""

    def __init__(self, *happenings):
        self.happenings = list(happenings)
        self.seconds = 0

    def now(self):
        return self.seconds

    async def sleep(self, seconds):
        assert self.happenings, "it waits for something that will not pass"
        self.seconds += seconds
        self.happenings.pop(0)()


def nothing():
    pass


def at(doorman, address):
    here = f"127.0.0.1:{doorman.port}"
    return "postgresql://u:p@" + address.format(here, folder=doorman.folder, port=doorman.port)


def give_up():
    raise asyncio.CancelledError


@pytest.mark.parametrize(
    ("address", "code", "words"),
    [
        ("127.0.0.1:1/d", None, "refused"),
        ("db.invalid,127.0.0.1:1/d", None, "refused"),
        ("/d?host={folder}/none&port={port}", None, "No such file"),
        ("{}/d", "57P03", "das Datenbanksystem startet"),
        ("{}/d", "57P03", "the database system is starting up"),
        ("{}/d", "53300", "sorry, too many clients already"),
        ("{}/d", "08P01", "no more connections allowed (max_client_conn)"),
        ("{}/d", "08P01", "pgbouncer cannot connect to server"),
    ],
)
async def test_a_start_says_once_that_it_waits_and_other_commands_do_not_wait(
    doorman, open_database, caplog, address, code, words
):
    doorman.code, doorman.words = code, words
    database = open_database(at(doorman, address))
    with pytest.raises(asyncio.CancelledError):
        await migrate.migrate_when_up(database, Pauses(*[nothing] * 20, give_up))
    [line] = caplog.messages
    assert words in line
    with pytest.raises(SetupError, match="check that the server is up"):
        await migrate.stored_revision(database)


@pytest.mark.parametrize(
    ("address", "code", "words"),
    [
        ("{}/d", "28P01", "password authentication failed"),
        ("{}/d", "3D000", "does not exist"),
        ("{}/d", "08P01", "no such database: d"),
        ("{}/d", "08P01", "SASL authentication failed"),
        ("{}/d?sslmode=require", None, "SSL"),
        ("127.0.0.1:1,{}/d", "28P01", "password authentication failed"),
        ("ss/x@{}/d", None, "%40"),
    ],
)
async def test_a_mistake_ends_the_start(doorman, open_database, caplog, address, code, words):
    doorman.code, doorman.words = code, words
    database = open_database(at(doorman, address))
    with pytest.raises(SetupError, match=words):
        await migrate.migrate_when_up(database, Pauses())
    assert not caplog.messages


async def test_a_mistyped_host_ends_the_start_within_15_seconds(doorman, open_database):
    from bot.storage.postgres import LOOKUP_SECONDS

    database, clock = open_database("postgresql://u:p@db.invalid/d"), Pauses(*[nothing] * 20)
    with pytest.raises(SetupError, match=r"^.*db\.invalid.*host name was not found.*$"):
        await migrate.migrate_when_up(database, clock)
    assert 5 < clock.now() < 15 - LOOKUP_SECONDS


async def test_a_resolver_that_hangs_is_not_waited_for(doorman, open_database, monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: over.wait())
    monkeypatch.setattr("bot.storage.postgres.LOOKUP_SECONDS", 0.01)
    with pytest.raises(SetupError, match="host name was not found"):
        await migrate.stored_revision(open_database("postgresql://u:p@db.invalid/d"))
    over.set()


async def test_a_container_may_appear_late_and_vanish_again(doorman, open_database):
    doorman.words = "the database system is starting up"
    appear, vanish = lambda: doorman.names.add("db"), lambda: doorman.names.remove("db")
    clock = Pauses(*[nothing] * 4, appear, vanish, *[nothing] * 20, give_up)
    with pytest.raises(asyncio.CancelledError):
        await migrate.migrate_when_up(open_database(at(doorman, "db:{port}/d")), clock)
    assert len(doorman.callers) == 1


async def test_a_start_goes_on_once_the_server_is_up(postgres_url, open_database, monkeypatch):
    import psycopg

    async def refuse(**_):
        raise psycopg.OperationalError("Connection refused")

    database = open_database(postgres_url)
    monkeypatch.setattr("bot.storage.postgres.Connection.connect", refuse)
    await migrate.migrate_when_up(database, clock := Pauses(nothing, monkeypatch.undo))
    assert not clock.happenings
    assert await migrate.stored_revision(database) == migrate.revisions()[0]


async def test_a_start_outwaits_a_lock_on_its_file(tmp_path, open_database, monkeypatch):
    monkeypatch.setattr("bot.storage.database.BUSY_TIMEOUT_MS", 0)
    database = open_database(f"sqlite:///{tmp_path}/hokm.db")
    await migrate.migrate(database)
    with closing(sqlite3.connect(tmp_path / "hokm.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await migrate.migrate_when_up(database, clock := Pauses(other.rollback))
    assert not clock.happenings
