"""The operator's desk on the command line. A running bot takes up a change within seconds."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from bot.clock import Clock
from bot.desk import Desk
from bot.desk.letters import Party
from bot.desk.switches import read_id
from bot.desk.usage import Day
from bot.errors import SetupError
from bot.locales import DEFAULT, words_for
from bot.ratings.zones import zone_named
from bot.runtime.tables import Tables
from bot.server.upkeep import existing
from bot.settings import Settings
from bot.storage import desk as rows
from bot.storage import migrate
from bot.storage.database import Database
from bot.table.refusal import Refused
from bot.wording.refusals import explain


async def figures(settings: Settings, days: int) -> None:
    async with _desk(settings) as (desk, _):
        for row in (Day._fields, *await desk.usage.days(days)):
            print(*(f"{cell!s:>10}" for cell in row))


async def letters(settings: Settings) -> None:
    def named(party: Party | None) -> object:
        return party and {"telegram_id": party.telegram_id, "name": party.name}

    async with _desk(settings) as (desk, _):
        for each in await desk.letters.waiting():
            sent = {
                "at": f"{datetime.fromtimestamp(each.at, desk.usage.zone):%F %R}",
                "from": named(each.sender),
                "text": each.text,
            }
            _print(sent | {"about": named(each.about), "match": each.table_id})


async def block(settings: Settings, whom: str | None) -> None:
    async with _desk(settings) as (desk, database):
        if whom is None:
            for row in await rows.blocked(database):
                _print({key: row[key] for key in ("telegram_id", "name")})
        else:
            await desk.switches.block(read_id(whom))
            print(f"{read_id(whom)} is blocked.")


async def unblock(settings: Settings, whom: str) -> None:
    async with _desk(settings) as (desk, _):
        await desk.switches.unblock(read_id(whom))
        print(f"{read_id(whom)} is no longer blocked.")


def _print(line: object) -> None:
    print(json.dumps(line, ensure_ascii=False))


@asynccontextmanager
async def _desk(settings: Settings) -> AsyncIterator[tuple[Desk, Database]]:
    async with existing(settings.database_url) as database:
        if await migrate.stored_revision(database) != migrate.revisions()[0]:
            raise SetupError(f"{database} is of an older version: hokm run upgrades it.")
        zone = zone_named(settings.daily_timezone)
        try:
            yield Desk(Tables(database, Clock()), settings.owner_ids, zone), database
        except Refused as refusal:
            raise SetupError(explain(refusal, words_for(DEFAULT))) from None
