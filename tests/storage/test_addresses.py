"""Database addresses as providers hand them out, and as people mistype them."""

import os
import socket
import sys
from random import Random
from urllib.parse import quote

import pytest
from sqlalchemy import make_url, text

from bot.errors import SetupError
from bot.server import upkeep
from bot.storage import copying, migrate
from bot.storage.database import Database

# No word that the bot prints has two of these letters together.
SECRET_LETTERS = "QXZJ"
ODD = [*"@@@//##??%%::&&==  +,;'\"\\[]\n\0é\udce9", "%40", "%zz", "%ff", "%00", "://", "?port="]


async def outcome(address):
    """All that an operator would be shown of a start, and the line that ended it, if any."""
    try:
        database = Database(address)
    except SetupError as error:
        return str(error), str(error)
    try:
        with copying.sole_user(database):
            await migrate.migrate(database)
    except SetupError as error:
        return f"{database} {error}", str(error)
    finally:
        await database.close()
    return str(database), None


async def refusal(address):
    _, line = await outcome(address)
    assert len(line.splitlines()) == 1
    return line


def at(doorman, address):
    here = f"127.0.0.1:{doorman.port}"
    return address.format(here=here, port=doorman.port, folder=doorman.folder)


@pytest.mark.parametrize(
    ("address", "heard"),
    [
        ("postgres://u:p@{here}/d", {}),
        (
            "postgresql://u:p@{here}/d?connect_timeout=9&application_name=a",
            {"application_name": "a"},
        ),
        ("postgresql://u:p@{here}/d?fallback_application_name=a", {"application_name": "a"}),
        ("postgresql://u:p@{here}/d?options=-c%20search_path%3Dx", {"options": "-c search_path=x"}),
        ("postgresql://u:p@{here}/d?keepalives=1&keepalives_idle=30&tcp_user_timeout=9", {}),
        ("postgresql://u:p@{here}/d?gssencmode=disable&channel_binding=prefer&sslsni=1", {}),
        ("postgresql://u:p@{here}/d?target_session_attrs=read-write&client_encoding=auto", {}),
        ("postgresql://u:p@127.0.0.1:1,db.invalid,{here}/d?load_balance_hosts=random", {}),
        ("postgresql://u:p@/d?host={folder}&port={port}", {}),
        ("postgresql://u:p@db.invalid:{port}/d?hostaddr=127.0.0.1", {}),
        (
            "postgresql://u%40x:p%2F%3F@{here}/d%20%C3%A9",
            {"user": "u@x", "password": "p/?", "database": "d é"},
        ),
        ("postgresql://{here}/d?user=u&password=a@b+c", {"password": "a@b+c"}),
        ("host=127.0.0.1 port={port} dbname=d user=u password='a b\\'@'", {"password": "a b'@"}),
        ("host = {folder} port = {port} dbname=d user=u password=p sslmode=''", {}),
        # libpq refuses or misreads these, and earlier versions of the bot took them.
        ("postgresql+asyncpg://u:p@{here}/d?ssl=prefer&prepared_statement_cache_size=0", {}),
        ("postgresql+psycopg2://u:p@{here}/?database=d&timeout=5&command_timeout=5&x=", {}),
        ("postgresql://u:p@{here}/d?pgbouncer=true&statement_cache_size=0", {}),
        ("postgresql://u:p@{here}/d?sslmode=disable&ssl=require", {}),
        ("postgresql://u:p@/d?host=127.0.0.1:1&host={here}", {}),
        ("postgresql://u:p@/d?host={here}", {}),
        ("postgresql+asyncpg:///?dsn=postgresql://u:p%40{here}/d", {}),
        ("postgresql://u@x:p@{here}/d", {"user": "u@x"}),
        ("postgresql://u:p@{here}/d@x", {"database": "d@x"}),
        ("postgresql://{here}/d?user=u&password=a+b", {"password": "a b"}),
        *[
            (f"postgresql://u:{password}@{{here}}/d", {"password": password})
            for password in ("a/b", "12/b", "/b", "a?b#c", "100%", "%zz", "a b", "[a]:b", "1/?a=b")
        ],
    ],
)
async def test_the_server_hears_what_the_address_says(doorman, address, heard):
    await refusal(at(doorman, address))
    expected = {"client_encoding": "utf8", "user": "u", "database": "d", "password": "p"}
    assert expected | heard in doorman.callers


async def test_ipv6_and_an_escaped_folder(doorman):
    await refusal(f"postgresql://u:p@{quote(doorman.folder, safe='')}:{doorman.port}/d")
    assert len(doorman.callers) == 1
    try:
        port = await doorman.listen("::1")
    except OSError:
        pytest.skip("needs IPv6")
    assert f"postgresql://u:***@[::1]:{port}/d" in await refusal(f"postgres://u:p@[::1]:{port}/d")
    assert len(doorman.callers) == 2


async def test_a_service_file_and_a_password_file(doorman, tmp_path):
    (tmp_path / ".pg_service.conf").write_text(f"[s]\nhost=127.0.0.1\nport={doorman.port}\nuser=u")
    (tmp_path / ".pgpass").touch(0o600)
    (tmp_path / ".pgpass").write_text("127.0.0.1:*:d:u:100%")
    await refusal("service=s dbname=d")
    assert [caller["password"] for caller in doorman.callers] == ["100%"]


async def test_a_service_file_named_in_the_address(doorman, tmp_path, monkeypatch):
    monkeypatch.setenv("PGSERVICEFILE", "")  # So that it is put back.
    (tmp_path / "services").write_text(f"[s]\nhost=127.0.0.1\nport={doorman.port}\nuser=u")
    await refusal(f"postgresql://:p@/d?service=s&servicefile={tmp_path}/services")
    assert doorman.callers


async def test_a_silent_host_gives_way_to_the_next(doorman, monkeypatch):
    # psycopg would wait for at least 2 seconds.
    hurried = lambda parameters: int(parameters["connect_timeout"]) / 20  # noqa: E731
    monkeypatch.setattr("psycopg.connection_async.timeout_from_conninfo", hurried)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        doorman.ports.append(port := silent.getsockname()[1])
        await refusal(at(doorman, f"postgresql://u:p@127.0.0.1:{port},{{here}}/d"))
    assert doorman.callers


async def test_with_no_host_the_usual_sockets_are_tried(doorman, monkeypatch):
    monkeypatch.setattr("bot.storage.addresses.postgres._USUAL_HOSTS", f"/none,{doorman.folder}")
    await refusal(f"postgresql://u:p@/d?port={doorman.port}")
    assert doorman.callers


async def test_an_install_without_the_driver_is_told_what_to_add(monkeypatch):
    monkeypatch.setitem(sys.modules, "bot.storage.postgres", None)
    assert "postgres extra" in await refusal("postgresql://u:p@db.invalid/d")
    assert "is not understood" in await refusal("mysql://u:p@db.invalid/d")


@pytest.mark.parametrize(
    ("address", "part"),
    [
        ("postgresql://u:p@{here},{here}/d?schema=public", "schema"),
        ("host=127.0.0.1 colour=red password=p", "colour"),
        ("host=127.0.0.1 password=a b", "quotes"),
        ("postgresql://u:p@{here}/d?sslmode=yes", "sslmode"),
        ("postgresql://u:p@{here}/d?connect_timeout=soon", "connect_timeout"),
        ("postgresql://u:p@{here}/d?prepared_statement_cache_size=x", "prepared_statement_cache"),
        ("postgresql://u:p@{here}/d?target_session_attrs=x", "target_session_attrs"),
        ("postgresql://u:p@{here}/d?sslmode=require&sslrootcert={folder}/x", "sslrootcert"),
        ("postgresql://u:p@{here}/d?sslmode=require&sslrootcert=system", "sslrootcert"),
        ("postgresql://u:p@{here}/d?sslmode=disable&channel_binding=require", "channel binding"),
        ("postgresql://u:p@{here}/d?service=none", "service"),
        ("postgresql://u:p@127.0.0.1:99999/d", "port"),
        ("postgresql://u:p@127.0.0.1:x/d", "port"),
        ("host=127.0.0.1 port=1,2", "port"),
        ("postgresql://u:p@a..b/d", "host"),
        ("postgresql://u:p@ss@{here}/d", "%40"),
        ("postgresql://u:p@ss/x@{here}/d", "%40"),
        ("hokm.db", "is not understood"),
        # The doorman has no TLS, and must not be told the password without it.
        ("postgresql://u:p@{here}/d?channel_binding=require", "channel binding"),
        ("postgresql://u:p@{here}/d?sslmode=verify-full", "SSL"),
        ("postgresql://u:p@{here}/d?require_auth=scram-sha-256", "authentication method"),
        ("postgresql://u:p@{here}/d?ssl=require", "SSL"),
        ("postgresql://u:p@{here}/d?ssl=true", "SSL"),
        ("postgresql://u:p@{here}/d?sslrootcert=system", "SSL"),
    ],
)
async def test_one_line_names_the_part_at_fault(doorman, address, part):
    assert part in await refusal(at(doorman, address))
    assert not doorman.callers


async def test_the_real_server_takes_the_parameters(postgres_url, open_database):
    more = "connect_timeout=10&application_name=hokm&options=-c%20work_mem%3D7MB&keepalives=1"
    server = make_url(postgres_url)
    words = f"host={server.host} port={server.port or 5432} user={server.username}"
    words += f" password='{server.password or ''}' dbname={server.database}"
    for address in (f"{postgres_url}?{more}", f"{words} options='-c work_mem=7MB'"):
        assert await open_database(address).read(text("SHOW work_mem")) == [{"work_mem": "7MB"}]


@pytest.mark.parametrize(
    ("address", "part"),
    [
        ("sqlite:///h.db?timeout=abc", "timeout"),
        ("sqlite:///h.db?timeout=1&timeout=2", "timeout"),
        ("sqlite:///h.db?detect_types=abc", "detect_types"),
        ("sqlite:///h.db?cached_statements=99999999999", "cached_statements"),
        ("sqlite:///h.db?uri=perhaps", "uri"),
        ("sqlite:///h.db?mode=memory", "names no file"),
        ("sqlite:///file::memory:?uri=true", "names no file"),
        ("sqlite:///file:h.db?uri=true&vfs=none", "vfs"),
        ("sqlite:///file:h.db?uri=true&mode=ro", "readonly"),
        ("sqlite://h.db", "three slashes"),
        ("sqlite://folder/h.db", "three slashes"),
        ("sqlite:///h\0.db", "file"),
        (f"sqlite:///{'h' * 300}.db", "too long"),
        ("sqlite:///no\nfolder/h.db", "folder"),
        ("sqlite:///loop", "cannot be used"),
    ],
)
@pytest.mark.filterwarnings("error")
async def test_a_bad_sqlite_address_gets_one_line(address, part, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.symlink("loop", "loop")
    assert part in await refusal(address)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "address",
    ["sqlite+aiosqlite:///h.db?timeout=5", "sqlite:///h.db?a=b", "sqlite:///file:h.db?uri=true"],
)
async def test_good_sqlite_addresses_open_a_private_file(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert await outcome(address) == ("h.db", None)
    assert (tmp_path / "h.db").stat().st_mode & 0o777 == 0o600


async def test_a_read_only_folder_gets_one_line_even_behind_a_link(tmp_path, monkeypatch):
    (folder := tmp_path / "data").mkdir()
    (tmp_path / "link.db").symlink_to(folder / "h.db")
    monkeypatch.setattr(os, "access", lambda path, _: path != folder)  # Root may write anywhere.
    for file in ("data/h.db", "link.db"):
        assert "cannot be written" in await refusal(f"sqlite:///{tmp_path}/{file}")


@pytest.mark.parametrize(
    "target",
    ["mysql://u:QX@h/d", "sqlite:///no/h.db", "postgres://u:QX@{here}/d", "host=h password=Q QX"],
)
async def test_copy_blames_its_argument(doorman, target, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await outcome("sqlite:///h.db")
    with pytest.raises(SetupError, match="given to hokm copy") as error:
        await upkeep.copy("sqlite:///h.db", at(doorman, target))
    assert "DATABASE_URL" not in str(error.value)
    assert "QX" not in str(error.value)


async def test_a_backup_takes_any_file_name_but_no_address(tmp_path):
    await outcome(url := f"sqlite:///{tmp_path}/h.db")
    await upkeep.backup(url, tmp_path / "why?%41.db")
    assert (tmp_path / "why?%41.db").stat().st_size > 0
    with pytest.raises(SetupError, match="hokm copy") as error:
        await upkeep.backup(url, type(tmp_path)("postgresql://u:QX@h/d"))
    assert "QX" not in str(error.value)


def odd_address(rng, doorman):
    def piece():
        return "".join(rng.choices(SECRET_LETTERS, k=3))

    # A piece of digits can pass for a port.
    secret = rng.choice([piece(), piece(), "7979", ""])
    secret += "".join(rng.choice(ODD) + piece() for _ in range(rng.randrange(4)))
    scheme = rng.choice(["postgresql://"] * 5 + ["postgres://", "postgresql+asyncpg://"] * 2)
    if rng.random() < 0.1:
        scheme = rng.choice(["postgres:/", "", "mysql://", "sqlite://", "dbname=postgres://"])
    host = rng.choice(["{here}"] * 4 + ["127.0.0.1", "db.invalid", "[::1]:1", "", "a:1,{here}"])
    more = rng.choice(["", "", "sslmode=disable", "ssl=allow", "x=1", "port=x", "user=a@b", "&"])
    key = rng.choice(["password", "password", "sslpassword"])
    shape = rng.choice(
        [f"{scheme}u:<>@{host}/d?{more}", f"{scheme}u:<>@{host}", f"{scheme}u@x:<>@{host}/d"] * 2
        + [f"{scheme}{host}/d?{more}&{key}=<>", f"{scheme}u@{host}?{key}=<>&{more}"]
        + [f"{scheme}{host}/d{rng.choice('?&; ')}{key}=<>", f"{scheme}u%3A<>@{host}/d"]
        + [f"host=127.0.0.1 port={{port}} {more} {key}=<>", f"{key}='<>' host={{folder}} {more}"]
        + [f"host=127.0.0.1 port={{port}} user= {key}=<>", f"host=127.0.0.1;{key}=<>"]
    )
    return at(doorman, shape).replace("<>", secret)


async def test_no_address_gives_a_traceback_or_a_piece_of_its_secret(
    doorman, caplog, recwarn, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    caplog.set_level("DEBUG", "bot")
    rng = Random(1)
    pieces = [a + b for a in SECRET_LETTERS for b in SECRET_LETTERS] + ["7979"]
    for _ in range(400):
        address = odd_address(rng, doorman)
        caplog.clear()
        shown, _ = await outcome(address)
        assert len(shown.splitlines()) == 1, address
        shown += caplog.text + "".join(str(warning.message) for warning in recwarn)
        shown = (
            shown.replace(doorman.folder.rpartition("/")[2], "")
            .replace(str(doorman.port), "")
            .upper()
        )
        assert not [piece for piece in pieces if piece in shown], (address, shown)
    assert len(doorman.callers) > 30
