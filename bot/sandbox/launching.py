"""The address with which an app opens a Mini App, and its signed launch data."""

import hashlib
import hmac
import json
from pathlib import Path
from urllib.parse import quote, urlencode

from bot.sandbox.model import User

BRIDGE = Path(__file__).with_name("bridge.js")
THEMES = {
    "light": {"bg_color": "#ffffff", "text_color": "#000000", "button_color": "#2481cc"},
    "dark": {"bg_color": "#17212b", "text_color": "#f5f5f5", "button_color": "#5288c1"},
}


def launch_data(
    token: str, user: User, at: float, start_param: str | None = None, may_write: bool = True
) -> str:
    person = {key: value for key, value in user.wire().items() if key != "is_bot"}
    if may_write:
        person["allows_write_to_pm"] = True
    fields = {
        "user": json.dumps(person, ensure_ascii=False, separators=(",", ":")),
        "chat_instance": "1",
        "auth_date": str(int(at)),
        "signature": "not-checked-by-bots",
    }
    if start_param:
        fields["start_param"] = start_param
    secret = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    checked = "\n".join(f"{key}={fields[key]}" for key in sorted(fields))
    fields["hash"] = hmac.new(secret, checked.encode(), hashlib.sha256).hexdigest()
    return urlencode(fields, quote_via=quote)


def address(page: str, data: str, theme: str) -> str:
    fragment = {
        "tgWebAppData": data,
        "tgWebAppVersion": "9.0",
        "tgWebAppPlatform": "unknown",
        "tgWebAppThemeParams": json.dumps(THEMES[theme]),
    }
    return f"{page}#{urlencode(fragment, quote_via=quote)}"
