"""Behind PgBouncer in transaction mode, which hands each transaction a different session."""

import asyncio
import json
import shutil
import subprocess
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import text

from benchmarks.frozen import LEADER, Pair
from bot.clock import Clock
from bot.errors import SetupError
from bot.storage import migrate
from tests.support.databases import PGBOUNCER, fresh_postgres, pgbouncer
from tests.support.process import Premises, hokm

pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer")

LEFT_BEHIND = """
    SELECT name FROM pg_prepared_statements
    UNION ALL SELECT pg_listening_channels()
    UNION ALL SELECT name FROM pg_settings WHERE source = 'session' AND setting <> reset_val
    UNION ALL SELECT locktype FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
"""


@pytest.fixture
async def pooled(postgres_url):
    async with pgbouncer(postgres_url) as url:
        yield url


async def left_in_the_sessions(url):
    """Holds all four of the pooler's sessions at once, and looks in each."""
    import asyncpg

    found = []
    async with AsyncExitStack() as stack:
        for _ in range(4):
            connection = await asyncpg.connect(url, statement_cache_size=0)
            stack.push_async_callback(connection.close)
            await stack.enter_async_context(connection.transaction())
            found += await connection.fetch(LEFT_BEHIND)
    return found


async def test_one_worker_plays_a_match_and_every_command_works(open_club, pooled, tmp_path):
    async def command(*arguments, url=pooled):
        code, out, errors = await hokm(*arguments, cwd=tmp_path, database_url=url)
        assert (code, errors) == (0, "")
        return out

    club = await open_club(url=pooled)
    await club.seat(club.people[:3], "/newgame to 1")
    await club.play_to_the_end()
    assert await club.server.database.answers()
    await club.stop()

    _, findings, _ = await hokm("doctor", cwd=tmp_path, database_url=pooled)
    assert "it is current" in findings
    record = json.loads(await command("export"))
    assert "from 1 matches" in await command("rebuild")
    await command("backup", "backup.db")
    async with fresh_postgres() as empty, pgbouncer(empty) as target:
        await command("copy", target, url="sqlite:///backup.db")
        assert json.loads(await command("export", url=target)) == record
        assert await left_in_the_sessions(target) == []
    assert await left_in_the_sessions(pooled) == []


async def test_two_workers_share_a_table_and_outlast_a_frozen_leader(
    pooled, postgres_url, tmp_path
):
    import asyncpg

    hook = {"webhook_url": "http://127.0.0.1/", "webhook_secret": "secret", "host": "127.0.0.1"}
    async with AsyncExitStack() as stack:
        premises = await stack.enter_async_context(Premises(tmp_path, database_url=pooled, **hook))
        onlookers = [await asyncpg.connect(postgres_url) for _ in range(2)]
        for onlooker in onlookers:
            stack.push_async_callback(onlooker.close)
        pair = Pair(premises, *onlookers)
        await pair.start(groups=1)
        assert "WARNING" not in premises.log
        stack.callback(pair.thaw, LEADER)
        await pair.freeze_holding_the_first_table(LEADER)
        await pair.play(pair.crowd.groups[0])
    assert "Traceback" not in premises.log
    assert await left_in_the_sessions(pooled) == []


async def test_workers_that_start_together_migrate_once(pooled, open_database):
    databases = [open_database(pooled) for _ in range(2)]
    await asyncio.gather(*(migrate.migrate_when_up(each, Clock()) for each in databases))
    assert await migrate.stored_revision(databases[0]) == migrate.revisions()[0]


async def test_without_a_pooler_statements_stay_prepared(postgres_url, open_database):
    prepared = text("SELECT name FROM pg_prepared_statements")
    assert await open_database(postgres_url).read(prepared)
    unprepared = open_database(f"{postgres_url}?prepared_statement_cache_size=0")
    assert not await unprepared.read(prepared)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
async def test_a_providers_address_with_tls_and_a_password(
    postgres_url, open_database, tmp_path, monkeypatch, caplog
):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out crt"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"openssl {request} {names}".split(), cwd=tmp_path, check=True)
    files = {name: (tmp_path / name).read_text() for name in ("key", "crt")}
    tls = {"sslmode": "require", "key_file": "key", "cert_file": "crt"}
    tls = {f"client_tls_{name}": value for name, value in tls.items()}

    async with pgbouncer(postgres_url, "p@ss/word", files, **tls) as url:
        await migrate.migrate(open_database(f"{url}?sslmode=require&channel_binding=require"))
        [warning] = caplog.messages
        assert "channel_binding cannot be enforced" in warning
        await migrate.migrate(
            open_database(f"{url}?sslmode=verify-full&sslrootcert={tmp_path}/crt")
        )

        for mistake, line in (
            (f"{url}?sslrootcert=system", "certificate"),
            (url.replace("word", "ward"), "authentication failed"),
            (url.replace(":p%40ss%2Fword", ""), "authentication failed"),
        ):
            with pytest.raises(SetupError, match=line) as error:
                await migrate.migrate(open_database(mistake))
            assert not isinstance(error.value, migrate.NotYet)
        monkeypatch.setenv("SSL_CERT_FILE", f"{tmp_path}/crt")
        await migrate.migrate(open_database(f"{url}?sslrootcert=system"))
