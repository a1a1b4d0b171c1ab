"""The operator's commands that work on the database: export, backup, copy and rebuild."""

import json
import os
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from bot.clock import Clock
from bot.cups.model import Stage
from bot.cups.record import record as record_of_a_cup
from bot.cups.store import Cups
from bot.errors import SetupError
from bot.ratings.records import Records
from bot.runtime.repository import Unreadable
from bot.runtime.tables import Tables
from bot.storage import copying, files, migrate
from bot.storage.addresses import secrecy
from bot.storage.database import Database, StorageError


class NoDatabase(SetupError):
    pass


@asynccontextmanager
async def existing(url: str | Path) -> AsyncIterator[Database]:
    """A database that the bot has already made, at whatever schema it has."""
    database = Database(url)
    try:
        if await migrate.stored_revision(database) is None:
            raise NoDatabase(f"The bot has not run on {database} yet: check DATABASE_URL.")
        yield database
    except StorageError as error:
        raise migrate.unusable(database, error) from None
    finally:
        await database.close()


@asynccontextmanager
async def up_to_date(database: Database) -> AsyncIterator[Database]:
    """The database, or if its schema is old an upgraded copy: an older bot may still need it."""
    if await migrate.stored_revision(database) == migrate.revisions()[0]:
        yield database
        return
    with tempfile.TemporaryDirectory(prefix="hokm-") as folder:
        file = Path(folder, "upgraded.db")
        await copy_into(database, Database(file, origin="TMPDIR"))
        async with existing(file) as upgraded:
            await migrate.migrate(upgraded)
            yield upgraded


async def export(url: str, cups: bool = False) -> None:
    try:
        async with existing(url) as stored, up_to_date(stored) as database:
            tables = Tables(database, Clock())
            async for record in _cups(tables) if cups else Records(tables).export(_name_skipped):
                print(json.dumps(record))
    except NoDatabase as nothing_yet:
        print(nothing_yet, file=sys.stderr)


async def backup(url: str, path: Path | None) -> None:
    """The copy is a SQLite file whatever the source, and gets its name only when it is whole."""
    path = path or Path(time.strftime("hokm-%Y%m%d-%H%M%S.db"))
    if secrecy.holds_a_secret(str(path)):
        raise SetupError("hokm backup writes a file: for an address, use hokm copy.")
    if os.path.exists(path):
        raise SetupError(f"{path} exists already: choose another name.")
    partial = path.with_name(path.name + ".partial")
    try:
        async with existing(url) as source:
            partial.unlink(missing_ok=True)
            partial.touch(mode=files.PRIVATE)
            rows = await copy_into(
                source, Database(partial, origin="the path given to hokm backup")
            )
        partial.rename(path)
    except OSError as error:
        raise SetupError(f"{path} cannot be written ({error.strerror}): choose another.") from None
    finally:
        if os.path.isfile(partial):
            partial.unlink()
    print(f"Wrote {rows} rows to {path}.")


async def copy(url: str, target_url: str) -> None:
    target = Database(target_url, origin="the address given to hokm copy")
    async with existing(url) as source:
        with copying.sole_user(source):
            async with up_to_date(source) as current:
                rows = await copy_into(current, target)
    print(f"Copied {rows} rows. Point DATABASE_URL at the new database and start the bot.")


async def rebuild(url: str) -> None:
    async with existing(url) as database:
        with copying.sole_user(database):
            await migrate.migrate(database)
            tables = Tables(database, Clock())
            matches = await Records(tables).rebuild(_name_skipped)
            await Cups(tables).rebuild()
    print(f"Rebuilt the ratings and statistics from {matches} matches.")


async def _cups(tables: Tables) -> AsyncIterator[dict[str, Any]]:
    cups = Cups(tables)
    async for cup in cups.all_closed():
        if cup.stage is Stage.FINISHED:
            yield record_of_a_cup(await cups.view(cup))


def _name_skipped(error: Unreadable) -> None:
    print(f"Skipped a match: {error}.", file=sys.stderr)


async def copy_into(source: Database, target: Database, replacing: bool = False) -> int:
    """Closes the target."""
    try:
        return await copying.copy(source, target, replacing)
    except StorageError as error:
        raise SetupError(f"Copying to {target} failed ({error}): nothing was copied.") from None
    finally:
        await target.close()
