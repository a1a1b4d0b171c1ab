"""Which players are looking at their table live, through any worker.

If word of an arrival is lost, the chat goes on showing that hand. A lost departure is mended when
the claim is not repeated.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from bot.clock import Clock
from bot.concurrency import Channel
from bot.runtime.tables import Tables
from bot.runtime.turn_visibility import TurnVisibility
from bot.runtime.worker_bus import BusMessage, LookedAway, Looking, Sitting, WorkerBus
from bot.table.people import PersonId

REPEAT_SECONDS = 5
BELIEVED_SECONDS = 12  # After this, a worker that has not repeated itself is taken for dead.
SITTINGS_A_MESSAGE = 300  # A notice holds 8,000 bytes.
FRONTEND = "live"


class Presence:
    def __init__(self, bus: WorkerBus, clock: Clock) -> None:
        self.changed: Channel[Sitting] = Channel()
        self._bus = bus
        self._clock = clock
        self._own: Counter[Sitting] = Counter()
        self._believed_until: dict[tuple[str, Sitting], float] = {}
        self._at: dict[int, Counter[PersonId]] = {}

    @property
    def tables(self) -> int:
        return len(self._at)

    def at(self, table_id: int) -> Collection[PersonId]:
        return self._at.get(table_id, ())

    def arrive(self, sitting: Sitting) -> None:
        self._own[sitting] += 1
        self._bus.send(Looking([sitting]))
        self._count(sitting, 1)

    def depart(self, sitting: Sitting) -> None:
        self._own[sitting] -= 1
        if not self._own[sitting]:
            del self._own[sitting]
            self._bus.send(LookedAway(sitting))
        self._count(sitting, -1)

    async def keep_in_step(self) -> None:
        """Until cancelled."""
        with self._bus.heard.subscribe(self._hear):
            while True:
                await self._clock.sleep(REPEAT_SECONDS)
                own, now = list(self._own), self._clock.now()
                for start in range(0, len(own), SITTINGS_A_MESSAGE):
                    self._bus.send(Looking(own[start : start + SITTINGS_A_MESSAGE]))
                for claim in [c for c, until in self._believed_until.items() if until <= now]:
                    self._disbelieve(*claim)

    @contextmanager
    def reporting(self, tables: Tables, visibility: TurnVisibility) -> Iterator[None]:
        """A player who is looking can see their turn, whatever becomes of the chat."""

        def report(table_id: int) -> None:
            table = tables.active.get(table_id)
            seen = table.move_number if table and table.awaited in self.at(table_id) else None
            visibility.report(FRONTEND, table_id, seen)

        with (
            tables.subscribe(lambda change: report(change.table.id)),
            self.changed.subscribe(lambda sitting: report(sitting[0])),
        ):
            yield

    def _hear(self, heard: tuple[str, BusMessage]) -> None:
        match heard:
            case worker, Looking(sittings):
                for sitting in sittings:
                    new = (worker, sitting) not in self._believed_until
                    self._believed_until[worker, sitting] = self._clock.now() + BELIEVED_SECONDS
                    if new:
                        self._count(sitting, 1)
            case worker, LookedAway(sitting):
                self._disbelieve(worker, sitting)

    def _disbelieve(self, worker: str, sitting: Sitting) -> None:
        if self._believed_until.pop((worker, sitting), None) is not None:
            self._count(sitting, -1)

    def _count(self, sitting: Sitting, step: int) -> None:
        table_id, person = sitting
        looking = self._at.setdefault(table_id, Counter())
        was_looking = person in looking
        looking[person] += step
        if not looking[person]:
            del looking[person]
        if not looking:
            del self._at[table_id]
        if was_looking != (person in looking):
            self.changed.publish(sitting)
