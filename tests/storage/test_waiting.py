"""`hokm run` may start before its database does."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.clock import Clock
from bot.errors import SetupError
from bot.storage import migrate


class Pauses(Clock):
    """Each pause ends at once, with the next of these things happening."""

    def __init__(self, *happenings):
        self.happenings = list(happenings)

    async def sleep(self, seconds):
        assert self.happenings, "it waits for something that will not pass"
        self.happenings.pop(0)()


def nothing():
    pass


def give_up():
    raise asyncio.CancelledError


@pytest.mark.parametrize(
    ("address", "code", "words"),
    [
        ("127.0.0.1:1/d", None, "refused"),
        ("db.invalid/d", None, "host name"),
        ("/d?host=/no/such/folder", None, "socket"),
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
    database = open_database("postgresql://u:p@" + address.format(f"127.0.0.1:{doorman.port}"))
    with pytest.raises(asyncio.CancelledError):
        await migrate.migrate_when_up(database, Pauses(*[nothing] * 3, give_up))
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
        ("{}/d?sslmode=require", None, "TLS"),
        ("ss/x@{}/d", None, "%40"),
    ],
)
async def test_a_mistake_ends_the_start(doorman, open_database, caplog, address, code, words):
    doorman.code, doorman.words = code, words
    database = open_database("postgresql://u:p@" + address.format(f"127.0.0.1:{doorman.port}"))
    with pytest.raises(SetupError, match=words):
        await migrate.migrate_when_up(database, Pauses())
    assert not caplog.messages


async def test_a_start_goes_on_once_the_server_is_up(postgres_url, open_database, monkeypatch):
    async def refuse(*_, **__):
        raise ConnectionRefusedError

    database = open_database(postgres_url)
    monkeypatch.setattr(asyncio.get_running_loop(), "create_connection", refuse)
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
