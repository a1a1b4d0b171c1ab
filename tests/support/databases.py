"""Fresh databases. Set TEST_POSTGRES_URL to a server's maintenance database to use PostgreSQL."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from sqlalchemy import URL, make_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default="")


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@asynccontextmanager
async def session(url):
    """A plain connection, which opens no transaction unasked and prepares nothing."""
    from psycopg import AsyncConnection

    connection = await AsyncConnection.connect(url, autocommit=True, prepare_threshold=None)
    try:
        yield connection
    finally:
        await connection.close()


async def value(connection, query, *parameters):
    row = await (await connection.execute(query, parameters or None)).fetchone()
    return row and row[0]


async def create_postgres(name=None, template="template1"):
    name = name or f"hokm_test_{uuid.uuid4().hex}"
    async with session(POSTGRES) as connection:
        await connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)


async def drop_postgres(url):
    async with session(POSTGRES) as connection:
        await connection.execute(f"DROP DATABASE {make_url(url).database} WITH (FORCE)")


@asynccontextmanager
async def fresh_postgres():
    url = await create_postgres()
    try:
        yield url
    finally:
        await drop_postgres(url)


async def fill_if_empty(url, template):
    """Makes the database a copy of another of its kind, which is quicker than migrating it."""
    name, source = make_url(url).database, make_url(template).database
    if url.startswith("sqlite"):
        if not Path(name).exists():
            shutil.copy(source, name)
        return
    async with session(url) as connection:
        if await value(connection, "SELECT count(*) FROM pg_stat_user_tables"):
            return
    await drop_postgres(url)
    await create_postgres(name, source)


@contextmanager
def server_with_tls(key_and_certificate, password):
    """The address of a new server that asks for the password by SCRAM."""
    owner = "nobody" if os.geteuid() == 0 else None  # It refuses to be root.
    port = _free_port()
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            command = [Path(INITDB).resolve().with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=owner, check=True)

        for name, content in (("pem", key_and_certificate), ("password", password)):
            Path(folder, name).touch(0o600)
            Path(folder, name).write_text(content)
        for path in (folder, *Path(folder).iterdir()) if owner else ():
            shutil.chown(path, owner)
        run("initdb", "-Uu", "-Ascram-sha-256", "--pwfile=password", "--no-sync", "--no-locale")
        tls = "-c ssl=on -c ssl_cert_file=../pem -c ssl_key_file=../pem"
        run("pg_ctl", "start", "-llog", "-o", f"-p {port} -h 127.0.0.1 -k '' -F {tls}")
        try:
            url = URL.create("postgresql", "u", password, "127.0.0.1", port, "postgres")
            yield url.render_as_string(hide_password=False)
        finally:
            run("pg_ctl", "stop", "-mimmediate")


@asynccontextmanager
async def pgbouncer(url, password=None, files=None, **settings):
    """The same database's address behind a transaction pooler. `files` go in its folder."""
    server, port = make_url(url), _free_port()
    target = f"host={server.host} port={server.port or 5432} user={server.username}"
    if server.password:
        target += f" password={server.password}"
    settings = {
        "listen_addr": "127.0.0.1",
        "listen_port": port,
        "unix_socket_dir": "",
        "pool_mode": "transaction",
        # Few sessions, taken in turn, so that a client seldom gets the same one twice.
        "default_pool_size": 4,
        "server_round_robin": 1,
        "auth_type": "scram-sha-256" if password else "trust",
        "auth_file": "users",
        "log_connections": 0,
        "log_disconnections": 0,
    } | settings
    lines = ["[databases]", f"{server.database} = {target}", "[pgbouncer]"]
    lines += [f"{name} = {value}" for name, value in settings.items()]
    files = {"ini": "\n".join(lines), "users": f'"{server.username}" "{password or ""}"'} | (
        files or {}
    )
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        for name, content in files.items():
            Path(folder, name).write_text(content + "\n")
            Path(folder, name).chmod(0o644)
        as_nobody = ["--user", "nobody"] if os.geteuid() == 0 else []  # It refuses to be root.
        process = await asyncio.create_subprocess_exec(
            PGBOUNCER, *as_nobody, "ini", cwd=folder, stderr=asyncio.subprocess.PIPE
        )
        try:
            said = b""
            while b"process up" not in said:
                line = await process.stderr.readline()
                assert line, said.decode()
                said += line
            yield server.set(host="127.0.0.1", port=port, password=password).render_as_string(False)
        finally:
            if process.returncode is None:
                process.kill()
            await process.communicate()


class Doorman:
    """Speaks enough of PostgreSQL's protocol to note who calls, and then turns them away."""

    def __init__(self):
        self.callers, self.ports = [], []
        self.names = {"127.0.0.1"}  # Those that resolve.
        self.code, self.words = "28P01", None
        self._servers = []

    async def __aenter__(self):
        self.folder = tempfile.mkdtemp()  # Short, as a socket's path must be.
        self.port = await self.listen("127.0.0.1")
        path = f"{self.folder}/.s.PGSQL.{self.port}"
        self._servers.append(await asyncio.start_unix_server(self._answer, path))
        return self

    async def __aexit__(self, *_):
        for server in self._servers:
            server.close()
        shutil.rmtree(self.folder)

    async def listen(self, host):
        self._servers.append(await asyncio.start_server(self._answer, host, 0))
        self.ports.append(self._servers[-1].sockets[0].getsockname()[1])
        return self.ports[-1]

    async def _answer(self, reader, writer):
        async def message():
            return await reader.readexactly(int.from_bytes(await reader.readexactly(4)) - 4)

        def send(kind, body):
            writer.write(kind + (len(body) + 4).to_bytes(4) + body)

        try:
            if len(hello := await message()) == 4:  # A request for TLS.
                writer.write(b"N")
                hello = await message()
            words = hello[4:].decode().split("\0")[:-2]
            caller = dict(zip(words[::2], words[1::2], strict=True))
            send(b"R", (3).to_bytes(4))  # Asks for the password in clear.
            await reader.readexactly(1)
            self.callers.append(caller | {"password": (await message())[:-1].decode()})
            # Like the real server, it quotes what it was told.
            refusal = self.words or f"no pg_hba.conf entry for {list(caller.values())}"
            send(b"E", f"SFATAL\0C{self.code}\0M{refusal}\0\0".encode())
        except (OSError, asyncio.IncompleteReadError):
            pass
        finally:
            writer.close()
