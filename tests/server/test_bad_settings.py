"""A malformed setting gets one line that names it and shows no secret, or else it works."""

import asyncio
import contextlib
import logging
import os
import socket
from dataclasses import fields
from random import Random
from urllib.parse import urlsplit

import pytest
from yarl import URL

from bot.chat.outbox.budget import Budget, Pace
from bot.chat.outbox.chat_queue import EPHEMERAL_SHARE
from bot.chat.outbox.global_limit import GlobalLimit
from bot.chat.telegram.api import Api, ApiError
from bot.cli import main
from bot.clock import Clock
from bot.env_file import read_env_file
from bot.errors import SetupError
from bot.locales import Words
from bot.runtime.throttle import Throttle
from bot.server import logs
from bot.settings import Settings
from bot.wording.options import label

SECRET = "QwZxKvJq_PzWxQkVj"
TOKEN = f"7391846205:{SECRET}"
LISTENING = {"WEBHOOK_URL": "https://bot.example/", "WEBHOOK_SECRET": "s", "METRICS_PORT": "9090"}
NAMES = [field.name.upper() for field in fields(Settings) if field.name != "database_url"]
BAD_HOSTS = ["a..b", ".a", "x" * 64, "a." * 200, "a b", "a\0b", "a\nb", "a\udcffb", "a\u200fb"]
BAD_HOSTS += ["[::1", "[a]", "a:b", "a=b", TOKEN]
PIECES = [
    *"./:@[]%#?\\ \t\n\0\x7f\x85=-_09eé\udcff\u200f\u2028۱ب℀😀",
    *("..", "::", "%3A", "%00", "%ff", "%D8%A8", ":0", ":99999", "xn--", "x" * 300),
    *("e-9", "e30", "e299", "e307", "nan", TOKEN, f"BOT_TOKEN={TOKEN}"),
]


def assert_names_it_and_nothing_secret(error, name):
    [line] = str(error).splitlines()
    assert name in line
    assert line.isprintable()
    assert not any(TOKEN[start : start + 4] in line for start in range(len(TOKEN) - 3))


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("HOST", [*BAD_HOSTS, "0.0.0.0:80", "http://a", "fe80::1%\udcff"]),
        ("METRICS_HOST", BAD_HOSTS),
        ("TELEGRAM_API_URL", [f"http://{host}/" for host in BAD_HOSTS]),
        (
            "TELEGRAM_API_URL",
            ["http://xn--", "http://a/ # a note", "http://a/\udcff", "http://u:رمز@a"],
        ),
        ("WEBHOOK_URL", [f"https://{host}/" for host in BAD_HOSTS]),
        ("PROXY_URL", [f"{kind}://{host}:1" for host in BAD_HOSTS for kind in ("http", "socks5")]),
        ("PROXY_URL", ["socks5://u:é@a", f"socks5://u:{'x' * 256}@a", "http://u%3A:p@a"]),
        ("TURN_SECONDS", ["1e308", "1e-9", TOKEN, f"60BOT_TOKEN={TOKEN}"]),
        ("PAUSE_SECONDS", ["1e308", SECRET]),
        ("PRIVATE_MESSAGES_PER_MINUTE", ["1e308", TOKEN]),
        ("PORT", [TOKEN, f"80\n{SECRET}"]),
        ("LOG_LEVEL", [SECRET]),
        ("BOT_TOKEN", [f"{TOKEN}\udcff"]),
        ("WEBHOOK_SECRET", [f"{SECRET}\udcff"]),
    ],
)
def test_a_bad_value_gets_one_line(name, texts):
    for text in texts:
        with pytest.raises(SetupError, match=f"^{name} ") as raised:
            Settings.parse(LISTENING | {name: text})
        assert_names_it_and_nothing_secret(raised.value, name)
        assert raised.value.__context__ is None


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("HOST", ["::", "fe80::1%eth0", "0", "*", "my_host", "bot.example.", "ربات.example"]),
        ("TELEGRAM_API_URL", ["http://[::1]:81", "http://u:p w@my_api/a b", "https://a/?to=b"]),
        ("WEBHOOK_URL", ["https://ربات1.example/حکم", "https://a.example:8443/a?b=c"]),
        ("PROXY_URL", ["http://a", "http://u:é@a:1", "socks5h://u:p%40 @[::1]:9050/"]),
    ],
)
def test_an_unusual_address_that_works_is_left_as_it_is(name, texts):
    for text in texts:
        assert getattr(Settings.parse(LISTENING | {name: text}), name.lower()) == text


def test_a_host_that_nothing_listens_on_is_not_judged():
    assert Settings.parse({"HOST": "https://a.example", "METRICS_HOST": "a..b"})


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("socks5://127.0.0.1", "socks5://127.0.0.1:1080"),
        ("SOCKS4://u:p@[::1]:/", "socks4://u:p@[::1]:1080/"),
        ("Socks5://a:9050", "socks5://a:9050"),
    ],
)
def test_a_socks_proxy_gets_its_usual_port(text, address):
    assert Settings.parse({"PROXY_URL": text}).proxy_url == address


@pytest.fixture
async def local_port():
    """A server that lets a SOCKS client go as far as its password, and then hangs up."""

    async def greet(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            if (await reader.read(4096)).startswith(b"\5"):
                writer.write(b"\5\2")
                await reader.read(4096)
                writer.write(b"\1\1")
            else:
                writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")

    async with await asyncio.start_server(greet, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1]


def end_of(url):
    """The host and port, as read by the library that would connect to them."""
    if url.startswith("socks"):
        return urlsplit(url).hostname, urlsplit(url).port
    return URL(url).raw_host, URL(url).port


async def use(settings, local_port, words):
    """What the bot does with its settings. Only our own server is ever called or looked up."""
    logs.configure(settings)
    settings.check_for_telegram()
    for rate in (settings.group_messages_per_minute, settings.private_messages_per_minute):
        Budget(EPHEMERAL_SHARE * rate, 1).ready_at(Pace.STEADY)
        Throttle(rate, Clock()).charge(1)
    GlobalLimit(settings.messages_per_second, Clock()).take_now()
    Clock().call_later(settings.pause_seconds, print).cancel()
    label("turn_seconds", settings.turn_seconds, words)
    (settings.webhook_url or "").encode()
    ends = {end_of(url) for url in (settings.telegram_api_url, settings.proxy_url) if url}
    for host in (settings.host, settings.metrics_host, *(host for host, _ in ends)):
        with contextlib.suppress(socket.gaierror):
            socket.getaddrinfo(host, 1, flags=socket.AI_NUMERICHOST)
    async with Api(settings.bot_token, settings.telegram_api_url, settings.proxy_url) as api:
        if ends == {("127.0.0.1", local_port)}:
            with pytest.raises(ApiError):
                await api.call("getMe")


def mutated(text, rng):
    for _ in range(rng.randint(1, 2)):
        start = rng.randint(0, len(text))
        text = text[:start] + rng.choice(PIECES) + text[start + rng.choice([0, 0, 1, 99]) :]
        if SECRET in text:  # Cut to a few characters, it would pass for a slip of the hand.
            break
    return text


async def test_a_mutated_setting_is_refused_in_one_line_or_works(local_port, tmp_path, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.chdir(tmp_path)
    here = f"user:password@127.0.0.1:{local_port}"
    good = LISTENING | {"BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": f"http://{here}/api"}
    samples = [(name, good.get(name, "10")) for name in NAMES]
    samples += [("HOST", "::1"), ("METRICS_HOST", "localhost"), ("LOG_LEVEL", "info")]
    samples += [("PROXY_URL", f"{kind}://{here}") for kind in ("http", "socks5", "socks4")]
    rng, words, worked = Random(0), Words("fa"), 0
    for name, text in samples:
        for _ in range(60 if name.endswith("URL") else 15):
            values = good | {name: mutated(text, rng)}
            if rng.random() < 0.2 and not set("\0\n\\") & set(values[name]):
                line = f"{name}='{values.pop(name)}'"
                (tmp_path / ".env").write_text(line, "utf-8", errors="surrogateescape")
            os.environ = values  # noqa: B003 (the real one cannot hold a NUL)
            try:
                await use(Settings.load(), local_port, words)
                worked += 1
            except SetupError as error:
                assert_names_it_and_nothing_secret(error, name)
            (tmp_path / ".env").unlink(missing_ok=True)
    assert worked > 50


def test_a_virtual_environment_named_env_is_passed_over(tmp_path):
    (tmp_path / ".env").mkdir()
    assert read_env_file(tmp_path / ".env") == {}


def test_an_env_file_has_a_limit(tmp_path):
    (tmp_path / ".env").write_bytes(b"A=1\n".ljust(1_000_000, b"#"))
    assert read_env_file(tmp_path / ".env") == {"A": "1"}
    (tmp_path / ".env").write_bytes(b"A=1\n".ljust(1_000_001, b"#"))
    with pytest.raises(SetupError, match="over 1,000,000 bytes"):
        read_env_file(tmp_path / ".env")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
async def test_an_endless_env_file_is_refused_before_it_ends(tmp_path):
    os.mkfifo(tmp_path / ".env")
    reading = asyncio.create_task(asyncio.to_thread(read_env_file, tmp_path / ".env"))
    with await asyncio.to_thread(open, tmp_path / ".env", "wb", 0) as pipe:
        await asyncio.to_thread(pipe.write, b"#" * 1_000_001)
        with pytest.raises(SetupError, match="over 1,000,000 bytes"):
            await asyncio.wait_for(reading, 30)


def test_an_address_that_lost_its_quotes_is_not_printed(capsys):
    with pytest.raises(SystemExit):
        main(["copy", "host=db", "password=hunter2"])
    said = capsys.readouterr().err
    assert "quote" in said
    assert "hunter2" not in said
