import os
import socket

import pytest

from tests.support.databases import Doorman


@pytest.fixture
async def doorman(monkeypatch, tmp_path):
    """A stand-in server, and a fence that lets no connection or look-up go anywhere else."""
    psycopg = pytest.importorskip("psycopg", exc_type=ImportError)
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    look_up, start = socket.getaddrinfo, psycopg.generators.connect_start

    def fenced_look_up(host, *arguments, **options):
        if host not in doorman.names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return look_up("127.0.0.1", *arguments, **options)

    def fenced_start(conninfo):
        to = psycopg.conninfo.conninfo_to_dict(conninfo)
        place = to.get("hostaddr") or to.get("host", "")
        here = place in ("127.0.0.1", "::1") or place.startswith(doorman.folder)
        if not ((here and to.get("port") in map(str, doorman.ports)) or "service" in to):
            to |= {"hostaddr": "127.0.0.1", "port": closed.getsockname()[1]}
        return start(psycopg.conninfo.make_conninfo(**to))

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        async with Doorman() as doorman:
            monkeypatch.setattr(socket, "getaddrinfo", fenced_look_up)
            monkeypatch.setattr(psycopg.generators, "connect_start", fenced_start)
            yield doorman
