"""Fresh databases. Set TEST_POSTGRES_URL to a server's maintenance database to use PostgreSQL."""

import os
import uuid
from contextlib import asynccontextmanager

from sqlalchemy import make_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def fresh_postgres():
    import asyncpg

    name = f"hokm_test_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(POSTGRES)
    await connection.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await connection.close()
