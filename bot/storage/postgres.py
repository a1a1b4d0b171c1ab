"""Connections to PostgreSQL through psycopg, and so through libpq, its own client.

A transaction pooler lends the session to others after each transaction, so behind one nothing
may be left in it: no prepared statement, no setting and no LISTEN.
"""

import asyncio
import contextlib
import logging
import socket
import threading
from concurrent.futures import Future
from typing import Any

import psycopg
from sqlalchemy import URL
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.psycopg import PGDialectAsync_psycopg
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.util import await_only

from bot.storage import refusals, selector_thread
from bot.storage.addresses import postgres as addresses

ANSWER_SECONDS = 10.0
CANCEL_SECONDS = 1
LOOKUP_SECONDS = 6  # A resolver gives its first name server 5.

# Its warnings repeat errors that we report, and can quote a row.
logging.getLogger("psycopg").setLevel(logging.ERROR)


class Connection(psycopg.AsyncConnection[Any]):
    """It is in autocommit mode, so that our own BEGIN can bring settings in the same round trip."""

    begin: str | None = "BEGIN"
    pooled = False

    async def wait(self, *arguments: Any, **options: Any) -> Any:
        """Every exchange comes through here. libpq would wait for a frozen server for ever."""
        async with asyncio.timeout(ANSWER_SECONDS):
            return await selector_thread.run(super().wait(*arguments, **options))

    async def cancel_safe(self, *, timeout: float = 0) -> None:
        """psycopg calls this for a statement that we give up. We hang up without its result."""
        with contextlib.suppress(psycopg.Error):
            await super().cancel_safe(timeout=CANCEL_SECONDS)
        await self.close()


class Dialect(PGDialectAsync_psycopg):
    supports_statement_cache = True

    @classmethod
    def get_async_dialect_cls(cls, url: URL) -> type["Dialect"]:
        return cls

    def do_begin(self, dbapi_connection: Any) -> None:
        connection = dbapi_connection.driver_connection
        if connection.begin:
            await_only(connection.execute(connection.begin, prepare=False))

    def is_disconnect(self, e: Exception, connection: Any, cursor: Any) -> bool:
        # Old sessions stay read-only after a failover or a lifted quota, and new ones may not be.
        read_only = isinstance(e, psycopg.errors.ReadOnlySqlTransaction)
        return read_only or (connection is not None and connection.closed)


registry.register("postgresql.hokm", __name__, "Dialect")


class Postgres:
    def __init__(self, url: str) -> None:
        self._address = addresses.read(url)
        self._host_found = not self._address.hosts

    def __str__(self) -> str:
        return self._address.shown

    def engine(self, pool_size: int) -> AsyncEngine:
        return create_async_engine(
            "postgresql+hokm://",
            async_creator=self.connect,
            hide_parameters=True,  # They hold cards.
            pool_size=pool_size,
            max_overflow=0,
            use_native_hstore=False,
        )

    async def connect(self) -> Connection:
        """Raises Unreachable."""
        address = self._address
        # A name that was once found is not mistyped, so from then on its absence is an outage.
        if not self._host_found:
            self._host_found = any(await asyncio.gather(*map(_resolves, address.hosts)))
        if not self._host_found:
            raise refusals.unknown_host(address)
        try:
            connection = await self._log_in()
        except psycopg.Error as error:
            raise refusals.explain(str(error), address) from None
        try:
            # A pooler greets its client with a made-up process id, as it has no session for it yet.
            session = await (await connection.execute("SELECT pg_backend_pid()")).fetchone()
        except BaseException:
            await connection.close()
            raise
        connection.pooled = address.pooled or session != (connection.info.backend_pid,)
        if connection.pooled or not address.prepares:
            connection.prepare_threshold = None
        return connection

    async def _log_in(self) -> Connection:
        parameters, other_password = self._address.parameters, self._address.other_password
        try:
            return await _open(**parameters)
        except psycopg.Error as error:
            if not (other_password and refusals.by_the_server(str(error))):
                raise
        return await _open(**parameters | {"password": other_password})


async def _open(**parameters: Any) -> Connection:
    return await selector_thread.run(Connection.connect(autocommit=True, **parameters))


async def _resolves(host: str) -> bool:
    """A look-up cannot be stopped, so it gets a thread that the process will not wait for."""
    found: Future[bool] = Future()
    found.set_running_or_notify_cancel()

    def look_up() -> None:
        try:
            found.set_result(bool(socket.getaddrinfo(host, None)))
        except OSError:
            found.set_result(False)

    threading.Thread(target=look_up, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(found), LOOKUP_SECONDS)
    except TimeoutError:
        return False
