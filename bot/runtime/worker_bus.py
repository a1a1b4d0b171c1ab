"""Passing news for the other workers. It is never stored, so it may be lost."""

import itertools
import uuid
from contextlib import suppress

from msgspec import DecodeError, Struct, json

from bot.clock import Clock
from bot.concurrency import Channel, Tasks
from bot.storage.database import Database, StorageError
from bot.table.people import PersonId

_CHANNEL = "hokm_bus"

Sitting = tuple[int, PersonId]  # A table, and a person seated at it.


class Looking(Struct, tag="Looking"):
    sittings: list[Sitting]


class LookedAway(Struct, tag="LookedAway"):
    sitting: Sitting


class Reacted(Struct, tag="Reacted"):
    sitting: Sitting
    reaction: str


BusMessage = Looking | LookedAway | Reacted


class _Envelope(Struct):
    worker: str
    serial: int  # PostgreSQL would merge equal payloads.
    message: BusMessage


class WorkerBus:
    def __init__(self, database: Database) -> None:
        self.heard: Channel[tuple[str, BusMessage]] = (
            Channel()
        )  # Each with the worker that sent it.
        self._database = database
        self._worker = uuid.uuid4().hex
        self._serials = itertools.count()
        self._sending = Tasks()
        self._listening = False  # Never with one worker.

    def send(self, message: BusMessage) -> None:
        if self._listening:
            envelope = _Envelope(self._worker, next(self._serials), message)
            self._sending.spawn(self._notify(json.encode(envelope).decode()))

    async def listen(self, clock: Clock) -> None:
        self._listening = True
        try:
            await self._database.listen(_CHANNEL, self._hear, clock)
        finally:
            self._listening = False
            await self._sending.stop()

    async def _notify(self, payload: str) -> None:
        with suppress(StorageError):
            await self._database.write(self._database.notify(_CHANNEL, payload))

    def _hear(self, payload: str) -> None:
        with suppress(DecodeError):  # A later version's.
            envelope = json.decode(payload, type=_Envelope)
            if envelope.worker != self._worker:
                self.heard.publish((envelope.worker, envelope.message))
