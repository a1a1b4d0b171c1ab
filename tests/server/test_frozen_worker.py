"""A worker that stops dead inside a PostgreSQL transaction. `benchmarks.frozen` has the timings."""

import asyncio
import contextlib

import pytest
from sqlalchemy import bindparam, event, insert, select, text, update
from sqlalchemy.util import await_only

from benchmarks.frozen import FOLLOWER, HOLD_FIRST_TABLE, LEADER, two_workers
from bot.clock import Clock
from bot.concurrency import Tasks
from bot.server.election import LEADERLESS_SECONDS, Election
from bot.storage import copying, limits, migrate
from bot.storage.database import Step, StorageError
from bot.storage.schema import leases
from tests.support.databases import value
from tests.support.process import GIVE_UP_SECONDS
from tests.support.simulation import SimulatedClock

BEAT = update(leases).where(leases.c.name == bindparam("row")).values(beat=leases.c.beat + 1)


@pytest.fixture
async def pair(tmp_path, postgres_url):
    async with two_workers(tmp_path, postgres_url, groups=2) as pair:
        yield pair
    assert "Traceback" not in pair.premises.log


@pytest.fixture
async def databases(postgres_url, open_database):
    """Two workers' views of one database, with the rows "held" and "free" to write to."""
    ours, theirs = open_database(postgres_url), open_database(postgres_url)
    await migrate.migrate(ours)
    rows = [{"name": name, "holder": "", "beat": 0} for name in ("held", "free")]
    await ours.write(Step(insert(leases), rows))
    return ours, theirs


@pytest.fixture
async def tasks():
    tasks = Tasks()
    yield tasks
    await tasks.stop()


def beat(database, row):
    return database.write(Step(BEAT, [{"row": row}], guard=True))


async def beats(database):
    return {row["name"]: row["beat"] for row in await database.read(select(leases))}


@contextlib.asynccontextmanager
async def holding_for_good(database, statement, row=None):
    async with database.connect(lock_wait=None) as connection:
        await connection.execute(statement, {"row": row})
        yield


async def lead():
    await asyncio.Future()


async def test_play_goes_on_whichever_worker_freezes_and_wherever(pair):
    """One story, because each pair of processes takes seconds to start."""
    held, other = pair.crowd.groups
    first_leader = await pair.holder()

    # Other groups play while one table waits for its row.
    pair.send_taps_to(LEADER)
    await pair.rival.execute(f"BEGIN; {HOLD_FIRST_TABLE}")
    waiting = await pair.tap(held)
    before = pair.offer(held)
    await pair.waiter()
    await pair.play(other)
    assert waiting.answer is None
    await pair.rival.execute("ROLLBACK")
    assert await pair.toast(waiting) == ""
    await pair.premises.until(lambda: pair.offer(held) not in (None, before))

    # A worker frozen in a move loses the table, and later recovers.
    for worker in (FOLLOWER, LEADER):
        lost_tap = await pair.freeze_holding_the_first_table(worker)
        await asyncio.gather(pair.play(held), pair.play(other))
        assert (await pair.holder() == first_leader) == (worker == FOLLOWER)
        pair.thaw(worker)
        assert "could not save" in await pair.toast(lost_tap)
        pair.send_taps_to(worker)
        await pair.play(held)

    # The new leader freezes as it renews its lease, and the first can lead again.
    second_leader = await pair.holder()
    await pair.freeze_renewing_the_lease(FOLLOWER)
    await pair.takeover_from(second_leader)
    await pair.play(held)
    pair.thaw(FOLLOWER)
    pair.send_taps_to(FOLLOWER)
    await pair.play(held)
    assert await pair.holder() == first_leader


async def test_blocked_work_of_every_kind_holds_up_no_other(databases):
    ours, theirs = databases

    async def by_write(row):
        await beat(ours, row)

    async def by_execute(row):
        await ours.execute(
            update(leases).where(leases.c.name == row).values(beat=leases.c.beat + 1)
        )

    async def by_transaction(row):
        async with ours.transaction() as connection:
            await connection.execute(BEAT, {"row": row})

    async with holding_for_good(theirs, BEAT, "held"):
        # More of each than the pool has connections. The last write shares the others' batch.
        ways = [by_write, by_execute, by_transaction] * 10
        blocked = [asyncio.create_task(way("held")) for way in ways]
        await asyncio.create_task(by_write("free"))
        await by_execute("free")
        assert await beats(ours) == {"held": 0, "free": 2}
        assert not any(task.done() for task in blocked)
    await asyncio.gather(*blocked)
    assert await beats(ours) == {"held": 30, "free": 2}


async def test_a_write_gives_up_on_a_row_that_is_never_freed(databases, monkeypatch):
    ours, theirs = databases
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.1)
    async with holding_for_good(theirs, BEAT, "held"):
        with pytest.raises(StorageError, match="holds a lock"):
            await ours.write(Step(BEAT, [{"row": "free"}, {"row": "held"}]))
    assert await beats(ours) == {"held": 0, "free": 0}


@pytest.mark.parametrize("mid_statement", [False, True], ids=["idle", "in mid-statement"])
async def test_a_silent_transaction_is_ended(databases, tasks, mid_statement, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.5)
    monkeypatch.setattr("bot.server.election.SWEEP_SECONDS", 0.1)
    ours, theirs = databases
    with pytest.raises(StorageError):
        async with theirs.transaction() as frozen:
            await frozen.execute(BEAT, {"row": "held"})
            if mid_statement:  # The server's own timer misses this one.
                libpq = (await frozen.get_raw_connection()).driver_connection.pgconn
                libpq.enter_pipeline_mode()
                libpq.send_query_params(b"SELECT 2", None)
                libpq.flush()
                tasks.spawn(Election(ours, Clock()).run(lead))
            await beat(ours, "held")
    await beat(theirs, "held")
    assert (await beats(ours))["held"] == 2


async def test_the_limits_end_with_their_transaction(databases):
    ours, _ = databases
    settings = text(
        "SELECT pg_backend_pid() AS session, array_agg(setting ORDER BY name) AS settings "
        "FROM pg_settings "
        "WHERE name IN ('application_name', 'idle_in_transaction_session_timeout', 'lock_timeout')"
    )
    [inside], [after] = await ours.execute(settings), await ours.execute_at_once(settings)
    assert inside["session"] == after["session"]
    assert not {"", "0"} & set(inside["settings"])
    assert after["settings"] == ["", "0", "0"]


async def test_migrations_and_copies_run_without_the_limits(postgres_url, tmp_path, open_database):
    server, file = open_database(postgres_url), open_database(f"sqlite:///{tmp_path}/hokm.db")
    timeouts = {}

    def note(connection, cursor, statement, *_):
        show = "SHOW idle_in_transaction_session_timeout"
        for work in ("CREATE TABLE", "SELECT count", "SET TRANSACTION"):
            if work in statement:
                driver = connection.connection.driver_connection
                timeouts.setdefault(work, set()).add(await_only(value(driver, show)))

    event.listen(server.engine.sync_engine, "after_cursor_execute", note)
    await migrate.migrate(file)
    await copying.copy(file, server)
    await copying.copy(server, file)
    assert list(timeouts.values()) == [{"0"}] * 3


async def test_a_worker_frozen_as_it_starts_keeps_no_other_from_starting(databases):
    ours, theirs = databases
    lock = text(f"SELECT pg_advisory_xact_lock({migrate._MIGRATION_LOCK})")
    async with holding_for_good(theirs, lock), asyncio.timeout(GIVE_UP_SECONDS):
        await migrate.migrate(ours)


async def test_workers_know_whether_anyone_leads(databases, tasks):
    clock, refusing = SimulatedClock(), False
    elections = [Election(database, clock) for database in databases]

    def refuse_writes(connection, cursor, statement, *_):
        if refusing and not statement.startswith("SELECT"):
            raise OSError("read-only")

    for database in databases:
        clock.busy.append(database.engine.pool.checkedout)
        event.listen(database.engine.sync_engine, "before_cursor_execute", refuse_writes)

    async def after(seconds):
        await clock.advance(seconds)
        return [election.led for election in elections]

    assert await after(60) == [True, True]  # Still starting.
    for election in elections:
        tasks.spawn(election.run(lead))
    assert await after(2 * LEADERLESS_SECONDS) == [True, True]
    refusing = True
    assert await after(LEADERLESS_SECONDS + 1) == [False, False]
    refusing = False
    assert await after(3) == [True, True]
