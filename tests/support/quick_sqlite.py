"""A real SQLite file, without what makes it slow to open for each of hundreds of stories."""

from threading import Thread

import aiosqlite
from sqlalchemy import event


class _SharedStatements(dict):
    """Compiled SQL, kept from one engine to the next. A key begins with its engine's dialect."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_STATEMENTS = _SharedStatements()


class _SameThread:
    """Stands in for an aiosqlite connection's queue, and runs each call on the event loop.

    The answer still comes later, so tasks interleave as they would, but always in the same way.
    """

    def put_nowait(self, call):
        answer, function = call
        answer.get_loop().call_soon(self._run, answer, function)

    def _run(self, answer, function):
        try:
            aiosqlite.core.set_result(answer, function())
        except Exception as error:
            aiosqlite.core.set_exception(answer, error)


def hasten(database):
    async def connect():
        connection = aiosqlite.connect(database.file)
        connection._tx, connection._thread = _SameThread(), Thread(target=lambda: None)
        return await connection

    def dial(dialect, _record, _arguments, _options):
        return dialect.loaded_dbapi.connect(async_creator_fn=connect)

    if database.file:
        database.engine.update_execution_options(compiled_cache=_STATEMENTS)
        event.listen(database.engine.sync_engine, "do_connect", dial)
        event.listen(
            database.engine.sync_engine,
            "connect",
            lambda connection, _: connection.cursor().execute("PRAGMA synchronous = OFF"),
        )
