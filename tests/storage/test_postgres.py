"""What the driver promises: proof of who answers, an end to every wait, and Windows."""

import asyncio

import pytest
import trustme
from sqlalchemy import insert, select, text

from bot.clock import Clock
from bot.errors import SetupError
from bot.storage import migrate, selector_thread
from bot.storage.database import Conflict, Step, StorageError
from bot.storage.schema import leases
from tests.support.databases import (
    INITDB,
    PGBOUNCER,
    POSTGRES,
    pgbouncer,
    server_with_tls,
)

pytestmark = pytest.mark.skipif(not POSTGRES, reason="needs PostgreSQL: set TEST_POSTGRES_URL")

AUTHORITY = trustme.CA()
CERTIFICATE = AUTHORITY.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.bytes().decode()
SLEEPERS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event = 'PgSleep'
"""


@pytest.fixture(scope="module")
def secure_url():
    if not INITDB:
        pytest.skip("needs initdb")
    with server_with_tls(CERTIFICATE, "p@ss/word") as url:
        yield url


@pytest.fixture
def reach(open_database):
    return lambda url: migrate.stored_revision(open_database(url))


async def refusal(attempt):
    with pytest.raises(SetupError) as error:
        await attempt
    assert not isinstance(error.value, migrate.NotYet)
    return str(error.value)


async def test_a_providers_address_with_tls_and_a_password(
    secure_url, reach, tmp_path, monkeypatch, caplog
):
    AUTHORITY.cert_pem.write_to_path(root := tmp_path / "root.crt")
    await reach(f"{secure_url}?sslmode=require&channel_binding=require")
    await reach(f"{secure_url}?require_auth=scram-sha-256")
    await reach(f"{secure_url}?ssl=verify_full&sslrootcert={root}&ssl_min_protocol_version=TLSv1_2")
    for mistake, words in (
        (f"{secure_url}?sslrootcert=system", "certificate"),
        (secure_url.replace("word", "ward"), "authentication failed"),
        (secure_url.replace(":p%40ss%2Fword", ""), "no password"),
    ):
        assert words in await refusal(reach(mistake))
    monkeypatch.setenv("SSL_CERT_FILE", str(root))
    await reach(f"{secure_url}?sslrootcert=system")
    assert not caplog.messages


@pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer")
async def test_channel_binding_refuses_a_go_between_that_has_tls_and_the_password(
    postgres_url, reach
):
    tls = {"sslmode": "require", "key_file": "pem", "cert_file": "pem"}
    tls = {f"client_tls_{name}": setting for name, setting in tls.items()}
    async with pgbouncer(postgres_url, "word", {"pem": CERTIFICATE}, auth_type="md5", **tls) as url:
        await reach(f"{url}?sslmode=require")
        assert "channel binding" in await refusal(reach(f"{url}?channel_binding=require"))
        assert "authentication failed" in await refusal(reach(url.replace("word", "ward")))


@pytest.fixture(params=["elsewhere", "windows"])
async def system(request, monkeypatch):
    """Windows' own loop cannot be made here, so ours poses as it, and like it watches no socket."""
    if request.param == "windows":
        loop = asyncio.get_running_loop()
        monkeypatch.setattr(selector_thread, "BaseProactorEventLoop", type(loop))
        monkeypatch.setattr(loop, "add_reader", None)
        monkeypatch.setattr(loop, "add_writer", None)
    yield
    monkeypatch.undo()


async def test_writes_reads_and_news_pass(postgres_url, open_database, system, caplog):
    database, heard = open_database(postgres_url), asyncio.Queue()
    await migrate.migrate(database)
    add = Step(insert(leases), [{"name": name, "holder": "", "beat": 0} for name in "abc"])
    await database.write(add)
    with pytest.raises(Conflict):
        await database.write(add)
    assert len(await database.read(select(leases))) == 3
    listener = asyncio.create_task(database.listen("news", heard.put_nowait, Clock()))
    while heard.empty() and not listener.done():
        await database.write(database.notify("news", "hello"))
    listener.cancel()
    with pytest.raises(asyncio.CancelledError):
        await listener
    assert not caplog.messages


async def test_a_statement_with_no_answer_is_given_up_and_stopped(
    postgres_url, open_database, system, monkeypatch
):
    database = open_database(postgres_url)
    await database.read(select(1))
    with monkeypatch.context() as patch, pytest.raises(StorageError, match="in time") as error:
        patch.setattr("bot.storage.postgres.ANSWER_SECONDS", 0.1)
        await database.read(text("SELECT pg_sleep(60)"))
    assert error.value.passing
    async with asyncio.timeout(30):
        while await database.read(text(SLEEPERS)) != [{"count": 0}]:
            pass
