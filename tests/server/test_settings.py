import subprocess
import sys
import traceback
from dataclasses import FrozenInstanceError, fields, replace
from pathlib import Path

import pytest

from bot.env_file import read_env_file
from bot.errors import SetupError
from bot.settings import Settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
PLAIN = "# A comment\nBOT_TOKEN=12:a$b\nTURN_SECONDS=45\n"


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.replace("\n", "\r").encode(),
        *(PLAIN.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        b"export BOT_TOKEN = '12:a$b'  \n\n  turn_seconds=\"45\" # a note",
        "# café\nBOT_TOKEN=12:a$b\nTURN_SECONDS=45".encode("cp1252"),
        "BOT_TOKEN=“12:a$b”\nTURN_SECONDS=\u200f۴۵".encode(),
    ],
)
def test_env_files_as_people_save_them(tmp_path, saved):
    (tmp_path / ".env").write_bytes(saved)
    assert Settings.parse(read_env_file(tmp_path / ".env")) == Settings("12:a$b", turn_seconds=45)


def test_a_bad_line_is_named_by_number_and_not_quoted(tmp_path):
    (tmp_path / ".env").write_text("A=1\n\n12345:secret\n")
    with pytest.raises(SetupError, match="Line 3") as raised:
        read_env_file(tmp_path / ".env")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("typed", ["12,34", "12, 34,", "12 34", "۱۲،۳۴", "[12, 34]", '"12";"34"'])
def test_owners_as_people_list_them(typed):
    assert Settings.parse({"OWNER_IDS": typed}).owner_ids == (12, 34)


def test_the_environment_wins(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text(PLAIN)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURN_SECONDS", "off")
    assert Settings.load().turn_seconds == 0


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PAUSE_SECONDS", "-1"), ("PAUSE_SECONDS", "nan"), ("MESSAGES_PER_SECOND", "0"),
        ("TURN_SECONDS", "1,5"), ("PORT", "70000"), ("HANDS_IN_GROUP", "maybe"),
        ("DAILY_TIMEZONE", "Mars"), ("PLAY_NOW", "later"),
        ("OWNER_IDS", "@me"), ("OWNER_IDS", "-100"),
        ("PROXY_URL", "localhost:1080"), ("TELEGRAM_API_URL", "http://"), ("LOG_LEVEL", "loud"),
    ],
)  # fmt: skip
def test_a_bad_value_is_named(name, value):
    with pytest.raises(SetupError, match=name):
        Settings.parse({name: value})


def test_the_example_lists_every_setting_with_its_default(tmp_path):
    lines = [
        line.removeprefix("#") for line in EXAMPLE.read_text().splitlines() if line[:2] != "# "
    ]
    (tmp_path / ".env").write_text("\n".join(lines))
    values = read_env_file(tmp_path / ".env")
    assert set(values) == {field.name.upper() for field in fields(Settings)}
    assert Settings.parse(values) == Settings()


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("TURN_SECONDS", "OFF", 0), ("PAUSE_SECONDS", "۱٫۵", 1.5), ("PAUSE_SECONDS", "1_0", 10),
        ("DAILY_TIMEZONE", "berlin", "Europe/Berlin"), ("DAILY_TIMEZONE", "+3:30", "UTC+03:30"),
        ("PORT", ' "۸۰" ', 80), ("PORT", "''", 8080), ("METRICS_PORT", " ", None),
        ("HANDS_IN_GROUP", "No", False), ("HANDS_IN_GROUP", "1", True),
        ("LOG_LEVEL", "debug", "DEBUG"), ("TELEGRAM_API_URL", "HTTP://Api:80//", "HTTP://Api:80"),
        ("WEBHOOK_URL", "https://ربات.example/", "https://ربات.example/"),
        ("DATABASE_URL", "sqlite:///caf\udce9.db", "sqlite:///caf\udce9.db"),
    ],
)  # fmt: skip
def test_values_as_people_type_them(name, text, value):
    assert Settings.parse({name: text}) == Settings(**{name.lower(): value})


@pytest.mark.parametrize(
    ("name", "text", "refusal"),
    [
        ("HANDS_IN_GROUP", "y", "is 'y': use on or off."),
        ("PORT", "80.0", "is '80.0': use a port from 1 to 65535."),
        ("PORT", "+80", "is '+80': use a port from 1 to 65535."),
        ("METRICS_PORT", "000080", "is '000080': use a port from 1 to 65535."),
        ("PAUSE_SECONDS", "off", "is 'off': use a number from 0 to 1e+20, as in 1.5."),
        ("TURN_SECONDS", "inf", "is 'inf': use a number from 0.01 to 1e+20, as in 1.5, or off."),
        ("MESSAGES_PER_SECOND", "{0}", "is '{0}': use a number from 1 to 1e+300, as in 1.5."),
        ("LOG_LEVEL", "x" * 40, "is not valid: use one of DEBUG, INFO, WARNING, ERROR."),
        ("WEBHOOK_URL", "http://a:0", "is not an address: give a host after https:// or http://."),
    ],
)
def test_a_refusal_gives_the_setting_the_cause_and_the_fix(name, text, refusal):
    with pytest.raises(SetupError) as raised:
        Settings.parse({name: text})
    assert str(raised.value) == f"{name} {refusal}"


def test_secrets_show_in_no_error_and_no_repr():
    names = ("BOT_TOKEN", "DATABASE_URL", "PROXY_URL", "WEBHOOK_SECRET")
    secrets = dict.fromkeys(names, "http://hunter2@a")
    assert "hunter2" not in repr(Settings.parse(secrets))
    secrets["PROXY_URL"] = "hunter2@a"
    with pytest.raises(SetupError, match="PROXY_URL") as raised:
        Settings.parse(secrets)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))
    assert "hunter2" not in str(raised.value.__context__)


def test_only_load_reads_the_environment(monkeypatch):
    monkeypatch.setenv("PORT", "not a port")
    assert Settings().port == Settings.parse({}).port == Settings.parse({"port": "1"}).port == 8080


@pytest.mark.parametrize(("text", "seconds"), [("", 45), (" ", 45), ('""', 60)])
def test_a_blank_variable_leaves_the_file_in_charge_but_empty_quotes_do_not(
    tmp_path, monkeypatch, text, seconds
):
    (tmp_path / ".env").write_text(PLAIN)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURN_SECONDS", text)
    assert Settings.load().turn_seconds == seconds


def test_settings_are_a_plain_frozen_dataclass():
    settings = Settings("12:a$b", turn_seconds=45)
    assert {settings} == {replace(Settings(), bot_token="12:a$b", turn_seconds=45)}
    assert replace(settings, port=0).port == 0
    assert Settings.__dataclass_fields__["port"].type is int
    with pytest.raises(FrozenInstanceError):
        settings.port = 1


def test_the_engine_and_the_arena_start_without_pydantic():
    program = "import sys, bot.cli, bot.ai.arena, bot.ai.engine; print('pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("saved", "values"),
    [
        (b"", {}),
        ("\n".encode("utf-16-be"), {}),
        ("A=1".encode("utf-16-le"), {"A": "1"}),
        (b"A=1\r\n\x1a", {"A": "1"}),
        ("\ufeffA=۱".encode("utf-32-le"), {"A": "۱"}),
        ("\ufeffA=۱".encode("utf-32-be"), {"A": "۱"}),
        ("\u200fA=۱".encode("utf-16"), {"A": "۱"}),
        ("#تنظیمات\nA=\u200f۱".encode("utf-16-le"), {"A": "۱"}),
        ("# سلام\nA=1".encode("cp1256"), {"A": "1"}),
        (b"# caf\xe9\n" + "A=sqlite:///حکم.db".encode(), {"A": "sqlite:///حکم.db"}),
        ("# coding: latin-1\nA=sqlite:///José.db".encode(), {"A": "sqlite:///José.db"}),
    ],
)
def test_files_that_mislead_encoding_detectors(tmp_path, saved, values):
    (tmp_path / ".env").write_bytes(saved)
    assert read_env_file(tmp_path / ".env") == values


@pytest.mark.parametrize(
    "saved", ["\u200fPORT=80".encode("utf-16-be"), b"HOST=a\n" + "PORT=80".encode("utf-16-le")]
)
def test_a_file_in_an_unclear_encoding_is_refused_and_not_misread(tmp_path, saved):
    (tmp_path / ".env").write_bytes(saved)
    with pytest.raises(SetupError, match="save it as UTF-8"):
        read_env_file(tmp_path / ".env")
