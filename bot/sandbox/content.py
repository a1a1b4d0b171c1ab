"""Checks a message's text and keyboard as the server does, and parses its HTML."""

import html
import re
from typing import Any

from bot.sandbox.model import Json, bad_request

_ENTITIES = {
    "b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline",
    "s": "strikethrough", "code": "code", "pre": "pre", "a": "text_link", "tg-spoiler": "spoiler",
    "blockquote": "blockquote",
}  # fmt: skip
_PIECE = re.compile(r'<(/?)([a-z-]+)(?: href="([^"]*)")?>|(<)|([^<]+)')
_DROPPED = re.compile("[\u202a-\u202e]|[\u200e\u200f](?=[\u200e\u200f])")


def units(text: str) -> int:
    """Telegram measures text in UTF-16 code units."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def parse_text(source: str, mode: str | None, longest: int) -> tuple[str, list[Json]]:
    source = _DROPPED.sub("", source).strip()
    text, entities = _parse_html(source) if mode == "HTML" else (source, [])
    if units(text) > longest:
        raise bad_request(
            "message is too long" if longest > 1024 else "message caption is too long"
        )
    if not text.strip() and longest > 1024:
        raise bad_request("message text is empty")
    return text, entities


def _parse_html(source: str) -> tuple[str, list[Json]]:
    text, entities = "", []
    opened: list[tuple[str, int, str]] = []
    for closing, tag, link, stray, plain in _PIECE.findall(source):
        if plain:
            text += html.unescape(plain)
        elif stray or tag not in _ENTITIES:
            raise bad_request(f'can\'t parse entities: Unsupported start tag "{tag}"')
        elif not closing:
            opened.append((tag, units(text), link))
        elif not opened or opened[-1][0] != tag:
            raise bad_request("can't parse entities: Unmatched end tag")
        else:
            _, start, url = opened.pop()
            entity = {"type": _ENTITIES[tag], "offset": start, "length": units(text) - start}
            entities.append(entity | ({"url": html.unescape(url)} if url else {}))
    if opened:
        raise bad_request("can't parse entities: Can't find end tag")
    return text, entities


def parse_keyboard(markup: Any, private: bool = True) -> list[list[Json]]:
    rows: list[list[Json]] = (markup or {}).get("inline_keyboard", [])
    if any(len(row) > 8 for row in rows) or sum(map(len, rows)) > 100:
        raise bad_request("reply markup is too long")
    for row in rows:
        for button in row:
            if "web_app" in button and not private:
                raise bad_request("BUTTON_TYPE_INVALID")
            if (
                not button.get("text")
                or len(button.keys() & {"callback_data", "url", "web_app"}) != 1
            ):
                raise bad_request("can't parse inline keyboard button")
            if not 1 <= len(button.get("callback_data", "-").encode()) <= 64:
                raise bad_request("BUTTON_DATA_INVALID")
            if button.get("style", "primary") not in ("primary", "success", "danger"):
                raise bad_request("invalid button style specified")
    return [row for row in rows if row]


def parse_result(result: Json) -> tuple[str, list[Json], list[list[Json]]]:
    """An article in answer to an inline query: its message's text, entities and keyboard."""
    if result["type"] != "article" or not result["title"]:
        raise bad_request("can't parse inline query result")
    if not 1 <= len(result["id"].encode()) <= 64:
        raise bad_request("RESULT_ID_INVALID")
    content = result["input_message_content"]
    text, entities = parse_text(content["message_text"], content.get("parse_mode"), 4096)
    return text, entities, parse_keyboard(result.get("reply_markup"), private=False)
