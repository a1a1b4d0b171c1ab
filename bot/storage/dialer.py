"""Opens connections to PostgreSQL, and finds out whether a pooler stands in between.

A transaction pooler lends the session to others after each transaction, so nothing may be left
in it: no prepared statement with a name, and no LISTEN.
"""

import logging
import random
from typing import Any

from sqlalchemy import event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.util import await_only

from bot.errors import SetupError
from bot.storage import limits, refusals
from bot.storage.addresses import parameters
from bot.storage.addresses.parameters import Server
from bot.storage.addresses.postgres import PostgresAddress

log = logging.getLogger(__name__)

_PREPARED_STATEMENTS = 100
_READ_ONLY = "25006"


class Dialer:
    def __init__(self, address: PostgresAddress, timeout: float) -> None:
        try:
            connection_class = limits.connection_class()
        except ImportError:
            raise SetupError(
                "PostgreSQL needs the asyncpg driver: install this project's postgres extra."
            ) from None
        found = address.parameters
        self.pooled = True  # The guess that does no harm, until a connection shows otherwise.
        self._address = address
        self._unenforced = parameters.unenforced(found)
        self._prepared = int(found.get("prepared_statement_cache_size", _PREPARED_STATEMENTS))
        connect_timeout = int(found.get("connect_timeout", 0))
        self._arguments = parameters.for_asyncpg(found) | {
            "timeout": connect_timeout if connect_timeout > 0 else timeout,
            "command_timeout": timeout,
            "connection_class": connection_class,
        }

    def engine(self, **pool: Any) -> AsyncEngine:
        # The parameters of statements hold cards.
        engine = create_async_engine("postgresql+asyncpg://", hide_parameters=True, **pool)
        event.listen(engine.sync_engine, "do_connect", self._connect)
        event.listen(engine.sync_engine, "handle_error", _leave_a_read_only_server)
        return engine

    def _connect(self, dialect: Any, *_: object) -> Any:
        connection, prepared = await_only(self._open())

        async def opened() -> Any:
            return connection

        return dialect.loaded_dbapi.connect(
            async_creator_fn=opened,
            prepared_statement_cache_size=prepared,
            prepared_statement_name_func=None if prepared else lambda: "",
        )

    async def _open(self) -> tuple[Any, int]:
        """A connection, and how many statements may stay prepared on it."""
        servers = list(self._address.servers)
        if self._address.parameters.get("load_balance_hosts") == "random":
            random.shuffle(servers)
        while True:
            try:
                opened = await self._open_at(servers.pop(0))
            except Exception as error:
                failure = refusals.explain(error, self._address)
                if not (servers and (failure.passing or isinstance(error, OSError))):
                    raise failure from None
            else:
                self._warn_once()
                return opened

    async def _open_at(self, server: Server) -> tuple[Any, int]:
        prepared = self._may_prepare()
        connection, self.pooled = await self._dial(server, prepared)
        if prepared != self._may_prepare():  # asyncpg cannot be told this once it has connected.
            prepared = self._may_prepare()
            await connection.close()
            connection, _ = await self._dial(server, prepared)
        return connection, prepared

    def _may_prepare(self) -> int:
        return 0 if self.pooled else max(self._prepared, 0)

    async def _dial(self, server: Server, prepared: int) -> tuple[Any, bool]:
        """A connection, and whether it leads to a pooler."""
        import asyncpg  # type: ignore[import-untyped]

        arguments = self._arguments | server._asdict() | {"statement_cache_size": prepared}
        try:
            connection = await asyncpg.connect(**arguments)
        except asyncpg.PostgresError as error:
            if not (self._address.other_password and refusals.is_a_wrong_password(error)):
                raise
            arguments["password"] = self._address.other_password
            connection = await asyncpg.connect(**arguments)
        try:
            # A pooler greets its client with a made-up process id, as it has no session for it yet.
            same = f"SELECT 1 WHERE pg_backend_pid() = {connection.get_server_pid()}"
            return connection, await connection.execute(same) == "SELECT 0"
        except BaseException:
            connection.terminate()
            raise

    def _warn_once(self) -> None:
        if self._unenforced:
            log.warning(
                "The database address's %s cannot be enforced by the bot's driver, which requires "
                "TLS instead. Only sslmode=verify-full with an sslrootcert proves who answers.",
                " and ".join(self._unenforced),
            )
            self._unenforced = []


def _leave_a_read_only_server(context: Any) -> None:
    """Old sessions stay read-only after a failover or a lifted quota, and new ones may not be."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True
