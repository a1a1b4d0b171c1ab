import asyncio
import os
import socket

import pytest

from tests.support.databases import Doorman


@pytest.fixture
async def doorman(monkeypatch, tmp_path):
    """A stand-in server, and a fence that lets no connection or look-up go anywhere else."""
    pytest.importorskip("asyncpg")
    pytest.importorskip("psycopg", exc_type=ImportError)
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    loop = asyncio.get_running_loop()
    by_tcp, by_socket = loop.create_connection, loop.create_unix_connection

    async def fenced_tcp(factory, host, port, **options):
        if host not in ("127.0.0.1", "::1"):
            raise socket.gaierror(socket.EAI_NONAME, f"{host} is not known")
        if port not in doorman.ports:
            raise ConnectionRefusedError(111, f"Connect call failed {host, port}")
        return await by_tcp(factory, host, port, **options)

    async def fenced_socket(factory, path, **options):
        if os.path.dirname(path) != doorman.folder:
            raise FileNotFoundError(2, "No such file or directory", path)
        return await by_socket(factory, path, **options)

    async with Doorman() as doorman:
        monkeypatch.setattr(loop, "create_connection", fenced_tcp)
        monkeypatch.setattr(loop, "create_unix_connection", fenced_socket)
        yield doorman
