from dataclasses import fields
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
