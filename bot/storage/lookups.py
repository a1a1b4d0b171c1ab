"""Reads by key. Those asked for at the same moment share one query, as after a restart."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Executable, RowMapping, Select, bindparam

from bot.concurrency import Tasks

MOST_KEYS = 500

Found = dict[int, list[RowMapping]]


class Lookup:
    def __init__(
        self, query: Select[*tuple[Any, ...]], key: ColumnElement[int], *order: Any
    ) -> None:
        self.statement = query.where(key.in_(bindparam("keys", expanding=True))).order_by(
            key, *order
        )
        self.key_of = itemgetter(key.key)


class Lookups:
    def __init__(self, read: Callable[[Executable, Any], Awaitable[Sequence[RowMapping]]]) -> None:
        self._read = read
        self._open: dict[Lookup, tuple[set[int], asyncio.Future[Found]]] = {}
        self._tasks = Tasks()

    async def stop(self) -> None:
        await self._tasks.stop()

    async def find(self, lookup: Lookup, keys: Collection[int]) -> list[RowMapping]:
        """The query begins after this call does, so it sees all that was written before."""
        if not keys:
            return []
        if lookup not in self._open or len(self._open[lookup][0]) >= MOST_KEYS:
            self._open[lookup] = set(), asyncio.get_running_loop().create_future()
            self._tasks.spawn(self._run(lookup, *self._open[lookup]))
        wanted, answer = self._open[lookup]
        wanted.update(keys)
        found = await asyncio.shield(answer)
        return [row for key in dict.fromkeys(keys) for row in found.get(key, ())]

    async def _run(self, lookup: Lookup, keys: set[int], answer: asyncio.Future[Found]) -> None:
        if lookup in self._open and self._open[lookup][1] is answer:
            del self._open[lookup]
        try:
            rows = await self._read(lookup.statement, {"keys": list(keys)})
            answer.set_result({key: list(alike) for key, alike in groupby(rows, lookup.key_of)})
        except Exception as error:
            answer.set_exception(error)
            answer.exception()  # Every asker may have given up meanwhile.
        finally:
            answer.cancel()
