"""Connections that never open, proxies and certificates."""

import asyncio
import contextlib
import socket
import ssl

import pytest
import trustme

from bot.chat.telegram import transport
from bot.chat.telegram.api import Api, ApiError
from bot.chat.telegram.failures import Failure
from bot.errors import SetupError
from bot.server import proxy
from bot.server.doctor import doctor
from bot.settings import Settings
from tests.server.wire import TOKEN, failure_of, http, no_expert, result, serving
from tests.support.process import free_port


async def says_nothing(reader, writer):
    await reader.read()


async def hangs_up(reader, writer):
    await reader.read(1)
    writer.transport.abort()


def says(reply):
    async def talk(reader, writer):
        await reader.read(65536)
        writer.write(reply)
        await reader.read()

    return talk


def relay(kind, to, heard):
    """A proxy that puts every call through to one of our own servers."""

    async def pipe(reader, writer):
        with contextlib.closing(writer):
            while data := await reader.read(65536):
                writer.write(data)

    async def talk(reader, writer):
        heard.append(first := await reader.read(65536))
        far_reader, far_writer = await asyncio.open_connection(*to.split(":"))
        if kind != "http":
            writer.write(b"\5\0")
            await reader.read(256)
            writer.write(b"\5\0\0\1\0\0\0\0\0\0")
        elif first.startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            far_writer.write(first)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    return talk


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(transport, "CONNECT_SECONDS", 0.05)


@pytest.fixture
async def secure(tmp_path):
    """A Bot API on https, whose authority is in `ca.pem`. Gives its address and what it heard."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    heard = []

    async def talk(reader, writer):
        heard.append(await reader.readuntil(b"{}"))
        writer.write(result({"id": 1, "username": "a_bot", "url": "", "pending_update_count": 0}))

    async with serving(talk, ssl=context) as address:
        yield address, heard


@pytest.mark.parametrize("through", [None, "http", "socks5", "socks4"])
@pytest.mark.parametrize("talk", [None, says_nothing, hangs_up, says(http(403, b"No"))])
async def test_a_connection_that_never_opened_had_no_effect(impatient, through, talk):
    nobody = contextlib.nullcontext(f"127.0.0.1:{free_port()}")
    async with serving(talk) if talk else nobody as address:
        error = await failure_of(f"https://{address}", through and f"{through}://{address}")
    assert error.failure is Failure.UNREACHABLE


async def test_nor_did_one_whose_name_was_not_found(monkeypatch):
    def unknown(*arguments, **how):
        raise socket.gaierror(socket.EAI_NONAME, "Unknown")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    error = await failure_of(f"http://localhost:{free_port()}")
    assert (error.failure, str(error)) == (Failure.UNREACHABLE, "the name could not be resolved")


async def test_nor_did_one_that_waited_in_vain_for_the_pool(monkeypatch):
    monkeypatch.setattr(transport, "MOST_CONNECTIONS", 1)
    monkeypatch.setattr(transport, "CONNECT_SECONDS", 0.3)
    async with serving(says_nothing) as address, Api(TOKEN, f"http://{address}", None) as api:
        first = asyncio.create_task(api.call("getMe"))
        with pytest.raises(ApiError) as second:
            await asyncio.create_task(api.call("getMe"))
        first.cancel()
    assert second.value.failure is Failure.UNREACHABLE


@pytest.mark.parametrize("talk", [says_nothing, hangs_up])
async def test_a_call_that_was_sent_may_have_worked(monkeypatch, talk):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.1)
    async with serving(talk) as address:
        assert (await failure_of(f"http://{address}")).failure is Failure.UNCERTAIN


@pytest.mark.parametrize("scheme", ["http", "socks5h"])
async def test_the_bot_plays_through_its_proxy(open_club, scheme):
    club, heard = await open_club(start=False), []
    async with serving(relay(scheme, club.stand_in.url.removeprefix("http://"), heard)) as address:
        await club.start(proxy_url=f"{scheme}://{address}")
        assert "Tap Join" in await club.people[0].says("/newgame")
        await club.stop()
    assert heard


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_the_machines_proxy_is_used_and_its_netrc_is_not(
    secure, scheme, tmp_path, monkeypatch, capsys
):
    (api, requests), heard = secure, []
    (tmp_path / "netrc").write_text("default login someone password other")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    async with serving(relay(scheme, api, heard)) as address:
        monkeypatch.setenv("HTTPS_PROXY", f"{scheme}://{address}")
        settings = Settings(TOKEN, f"sqlite:///{tmp_path}/h.db", f"https://{api}")
        assert await doctor(settings, no_expert)
    assert heard
    assert b"Authorization" not in b"".join(heard + requests)
    assert "proxy: calls go through HTTPS_PROXY." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("variables", "settings", "setting", "url"),
    [
        ({}, {}, None, None),
        ({"HTTPS_PROXY": "p:3128"}, {}, "HTTPS_PROXY", "http://p:3128"),
        ({"HTTPS_PROXY": "p", "https_proxy": "https://q/"}, {}, "https_proxy", "https://q:443"),
        ({"ALL_PROXY": "socks://u:w@[::1]"}, {}, "ALL_PROXY", "socks5://u:w@[::1]:1080"),
        ({"ALL_PROXY": "p", "HTTPS_PROXY": "socks5h://q:9"}, {}, "HTTPS_PROXY", "socks5://q:9"),
        ({"HTTP_PROXY": "p"}, {}, None, None),
        ({"HTTP_PROXY": "p"}, {"telegram_api_url": "http://api"}, "HTTP_PROXY", "http://p:80"),
        ({"HTTP_PROXY": "p"}, {"telegram_api_url": "http://127.0.0.1:8081"}, None, None),
        ({"HTTPS_PROXY": "ftp://p", "NO_PROXY": "a, .telegram.org"}, {}, "NO_PROXY", None),
        ({"HTTPS_PROXY": "p", "no_proxy": "api.telegram.org:443"}, {}, "no_proxy", None),
        ({"HTTPS_PROXY": "p", "NO_PROXY": "gram.org"}, {}, "HTTPS_PROXY", "http://p:80"),
        ({"HTTPS_PROXY": "p", "NO_PROXY": "*"}, {"proxy_url": "q:1"}, "PROXY_URL", "http://q:1"),
    ],
)
def test_which_proxy_is_chosen(monkeypatch, variables, settings, setting, url):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert proxy.chosen(Settings(**settings)) == proxy.Route(setting, url)


@pytest.mark.parametrize(
    "value",
    ["ftp://u:hush@p", "u:hush@", "u:hush@p:x", "u:1#hush@p", "u:hush@a..b", "u:hush€@p", "hush@["],
)
def test_a_bad_proxy_is_named_without_its_password(monkeypatch, value):
    monkeypatch.setenv("HTTPS_PROXY", value)
    with pytest.raises(SetupError, match=r"^HTTPS_PROXY is not") as refusal:
        proxy.chosen(Settings())
    assert "hush" not in str(refusal.value)


async def test_a_python_with_no_authorities_of_its_own_has_certifis(secure, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "none"))
    monkeypatch.setattr("certifi.where", lambda: str(tmp_path / "ca.pem"))
    assert await failure_of(f"https://{secure[0]}") is None


@pytest.mark.parametrize("through", [None, "http", "socks5"])
async def test_the_doctor_names_a_bad_certificate(secure, through, tmp_path, capsys):
    async with serving(relay(through, secure[0], [])) as address:
        settings = Settings(
            TOKEN,
            f"sqlite:///{tmp_path}/h.db",
            f"https://{secure[0]}",
            proxy_url=through and f"{through}://{address}",
        )
        assert not await doctor(settings, no_expert)
    first, *rest = capsys.readouterr().out.splitlines()
    assert "bad certificate: unable to get local issuer" in first
    assert "SSL_CERT_FILE" in first
    assert ("note proxy: the call that failed went by PROXY_URL." in rest) == bool(through)


async def test_an_authoritys_file_that_is_missing_is_named(secure, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    await doctor(Settings(TOKEN, f"sqlite:///{tmp_path}/h.db", f"https://{secure[0]}"), no_expert)
    assert "SSL_CERT_FILE names a file that cannot be read" in capsys.readouterr().out


async def test_so_does_the_bot_which_keeps_trying(secure, open_club, caplog):
    club = await open_club(start=False)
    await club.start(telegram_api_url=f"https://{secure[0]}")
    await club.wait(1)
    assert caplog.text.count("bad certificate") == 1
