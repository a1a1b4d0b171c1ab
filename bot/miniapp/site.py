"""The page and its files, compressed once and served from memory."""

import gzip
import hashlib
import html
import json
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.locales import LANGUAGES, words_for

STATIC = Path(__file__).parent / "static"
TYPES_ONLY = "wire.js"
_IMPORT = re.compile(r'^import\b[^"]*"(\.[^"]+)"', re.MULTILINE)

# Not `mimetypes`, which on Windows goes by the registry.
_SCRIPT = "text/javascript"
_KINDS = {".js": _SCRIPT, ".mjs": _SCRIPT, ".css": "text/css", ".svg": "image/svg+xml"}


def routes(address: str, socket: Handler) -> list[web.RouteDef]:
    """`address` is the public one. A proxy may or may not take its path off."""
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _KINDS and path.name != TYPES_ONLY
    }
    # A phone can keep each file for good, since a new version has a new folder.
    folder = f"static/{hashlib.sha256(b''.join(files.values())).hexdigest()[:10]}"
    root = urlsplit(address).path
    handlers = {"": _page(root, folder, files, _policy(address)), "ws": socket}
    for name, body in files.items():
        kept = {"Cache-Control": "max-age=31536000, immutable"}
        handlers[f"{folder}/{name}"] = _serving(body, _KINDS[Path(name).suffix], kept)
    found = {at + path: handler for at in ("/", root) for path, handler in handlers.items()}
    found[root.rstrip("/") or "/"] = handlers[""]  # As it may have been typed into BotFather.
    return [web.get(path, handler) for path, handler in found.items()]


def _page(root: str, folder: str, files: dict[str, bytes], policy: str) -> Handler:
    """It has the phone fetch at once all that its first screen needs, and nothing else."""
    boot = {
        code: {"rtl": words_for(code).rtl, "words": words_for(code).section("page-", "boot-")}
        for code in LANGUAGES
    }
    template = (STATIC / "index.html").read_text(encoding="utf-8")
    too_old = (html.escape(words_for(code)("app-too-old")) for code in LANGUAGES)
    apology = "".join(f'<p dir="auto">{text}</p>' for text in too_old)

    def opening_with(screen: str) -> Handler:
        modules = dict.fromkeys((*_imported("main.js", files), *_imported(screen, files)))
        parts = {
            "root": html.escape(root),
            "static": folder,
            "too_old": apology,
            "preload": "".join(f'<link rel="modulepreload" href="{folder}/{m}">' for m in modules),
            "boot": json.dumps(boot, ensure_ascii=False).replace("<", "\\u003c"),
        }
        page = re.sub(r"\{\{(\w+)\}\}", lambda found: parts[found[1]], template).encode()
        headers = {"Cache-Control": "no-cache", "Content-Security-Policy": policy}
        return _serving(page, "text/html", headers)

    table, home = opening_with("table/screen.js"), opening_with("page.js")

    async def serve(request: web.Request) -> web.StreamResponse:
        names_a_table = "table" in request.query or "tgWebAppStartParam" in request.query
        return await (table if names_a_table else home)(request)

    return serve


def _imported(module: str, files: dict[str, bytes]) -> Iterator[str]:
    """It, and all that it cannot start without."""
    yield module
    for path in _IMPORT.findall(files[module].decode()):
        yield from _imported(posixpath.normpath(posixpath.join(module, "..", path)), files)


def _policy(address: str) -> str:
    public = urlsplit(address)
    framers = "https://web.telegram.org https://webk.telegram.org https://webz.telegram.org"
    sockets = "'self'"
    if public.scheme == "https":
        # Older Safari does not count a socket as 'self'.
        sockets += f" wss://{public.netloc.encode('idna').decode()}"
    else:  # Only ever loopback, as in the demo.
        framers += " http://127.0.0.1:* http://localhost:*"
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"connect-src {sockets}; base-uri 'self'; form-action 'none'; frame-ancestors {framers}"
    )


def _serving(body: bytes, kind: str, headers: dict[str, str]) -> Handler:
    packed = gzip.compress(body)
    plain_headers = headers | {
        "Content-Type": f"{kind}; charset=utf-8",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }

    async def serve(request: web.Request) -> web.Response:
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=packed, headers=plain_headers | {"Content-Encoding": "gzip"})
        return web.Response(body=body, headers=plain_headers)

    return serve
