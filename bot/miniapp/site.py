"""The page and its files, compressed once and served from memory."""

import gzip
import hashlib
import json
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.locales import LANGUAGES, words_for

STATIC = Path(__file__).parent / "static"
TYPES_ONLY = "wire.js"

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
    page_headers = {"Cache-Control": "no-cache", "Content-Security-Policy": _policy(address)}
    handlers = {
        "": _serving(_page(folder, list(files)), "text/html", page_headers),
        "ws": socket,
    }
    for name, body in files.items():
        kept = {"Cache-Control": "max-age=31536000, immutable"}
        handlers[f"{folder}/{name}"] = _serving(body, _KINDS[Path(name).suffix], kept)
    roots = {"/", urlsplit(address).path}
    return [web.get(root + path, handler) for root in roots for path, handler in handlers.items()]


def _page(folder: str, files: list[str]) -> bytes:
    modules = [name for name in files if _KINDS[Path(name).suffix] == _SCRIPT]
    boot = {
        code: {"rtl": words_for(code).rtl, "words": words_for(code).section("page-", "boot-")}
        for code in LANGUAGES
    }
    parts = {
        "static": folder,
        "preload": "".join(f'<link rel="modulepreload" href="{folder}/{m}">' for m in modules),
        "boot": json.dumps(boot, ensure_ascii=False).replace("<", "\\u003c"),
    }
    page = (STATIC / "index.html").read_text(encoding="utf-8")
    for name, text in parts.items():
        page = page.replace("{{" + name + "}}", text)
    return page.encode()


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
        f"connect-src {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors {framers}"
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
