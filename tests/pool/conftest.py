import pytest

from tests.support.pool import Hall, strangers
from tests.support.quick_sqlite import hasten
from tests.support.simulation import SimulatedClock


@pytest.fixture
async def clock(furnished):
    clock = SimulatedClock()
    hasten(furnished)
    clock.busy.append(furnished.engine.pool.checkedout)
    return clock


@pytest.fixture
async def hall(furnished, clock):
    async with Hall(furnished, clock) as opened:
        yield opened


@pytest.fixture
async def people(furnished, clock):
    return await strangers(furnished, 12)
