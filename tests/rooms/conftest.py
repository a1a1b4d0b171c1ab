from contextlib import ExitStack

import pytest

from bot.ratings.records import Records
from bot.rooms.queue_worker import QueueWorker
from bot.runtime.autoplay import Autoplay
from tests.support.quick_sqlite import hasten
from tests.support.simulation import SimulatedClock
from tests.support.tables import House


@pytest.fixture
async def house(furnished):
    """With its queue worker, and nobody playing the computers' cards."""
    clock = SimulatedClock()
    hasten(furnished)
    clock.busy.append(furnished.engine.pool.checkedout)
    house = House(furnished, clock)
    worker = QueueWorker(house.lobbies, house, lambda: house.reachable)
    booking = Autoplay(
        house.tables, house.actions.origin_of, Records(house.tables).book, None, house.rng, beat=1e6
    )
    with ExitStack() as stack:
        stack.enter_context(house.lobbies.queues.following())
        stack.enter_context(house.tables.subscribe(worker.table_changed))
        stack.enter_context(
            house.tables.subscribe(lambda c: c.table.result and booking.table_changed(c))
        )
        yield house
    await worker.stop(0)
    await booking.stop(0)
