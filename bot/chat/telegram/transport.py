"""python-telegram-bot's HTTP, on aiohttp: several times cheaper a call than its default."""

import os
import socket
import ssl
from typing import Any

import aiohttp
import certifi
from aiohttp.connector import Connection
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from msgspec import json
from telegram.error import NetworkError, TelegramError
from telegram.request import BaseRequest, RequestData

from bot.chat.telegram import responses

CONNECT_SECONDS = 10  # For a place in the pool, the name, the proxy and TLS together.
TIMEOUT_SECONDS = 30  # For the whole call. The server may sleep 8 s of it on a flood wait.
LARGEST_REPLY = 16_000_000
MOST_CONNECTIONS = 512


class NotConnected(NetworkError):
    """The request was never sent, so it is known to have had no effect."""


class BadCertificate(NotConnected):
    pass


class _Connector(aiohttp.TCPConnector):
    async def connect(self, *args: Any, **kwargs: Any) -> Connection:
        # Only here can a reset during a handshake be told from one after the request.
        try:
            return await super().connect(*args, **kwargs)
        except Exception as error:
            raise _not_connected(error) from None


class _SocksConnector(_Connector, ProxyConnector):
    pass


class AiohttpRequest(BaseRequest):
    """Its errors are in our own words: the libraries' can quote the token, or a whole reply."""

    def __init__(self, url: str, proxy: str | None) -> None:
        self._proxy = proxy
        self._encrypted = any(each.lower().startswith("https:") for each in (url, proxy or ""))
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        socks = self._proxy if self._proxy and self._proxy.startswith("socks") else None
        trust = trusted_authorities() if self._encrypted else True
        self._session = aiohttp.ClientSession(
            connector=(
                _SocksConnector.from_url(socks, rdns=True, limit=MOST_CONNECTIONS, ssl=trust)
                if socks
                else _Connector(limit=MOST_CONNECTIONS, ssl=trust)
            ),
            proxy=None if socks else self._proxy,
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS, connect=CONNECT_SECONDS),
        )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        return responses.read(200, payload)

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session and request_data
        try:
            body = _body(request_data)
            async with self._session.post(url, allow_redirects=False, data=body) as response:
                content = await _content(response)
        except TelegramError:
            raise
        except aiohttp.InvalidURL:
            raise NotConnected("the address is not valid") from None
        except TimeoutError:
            raise NetworkError(f"no reply in {TIMEOUT_SECONDS} s") from None
        except Exception as error:
            raise NetworkError(type(error).__name__) from None
        if response.status == 407:
            raise NotConnected("the proxy answered HTTP 407")
        if response.status != 200:
            responses.read(response.status, content)  # Raises, before the library can misread it.
        return response.status, content


def trusted_authorities() -> ssl.SSLContext:
    """The system's authorities, or those in SSL_CERT_FILE, and certifi's in case it has none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _body(request: RequestData) -> aiohttp.FormData | aiohttp.BytesPayload:
    if not request.contains_files:
        encoded = json.encode(request.parameters)
        return aiohttp.BytesPayload(encoded, content_type="application/json")
    form = aiohttp.FormData(request.json_parameters)
    for field, (name, content, kind) in request.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return form


async def _content(response: aiohttp.ClientResponse) -> bytes:
    chunks: list[bytes] = []
    size = 0
    while max(size, response.content_length or 0) <= LARGEST_REPLY:
        if response.content.at_eof():
            return b"".join(chunks)
        chunks.append(await response.content.readany())
        size += len(chunks[-1])
    raise responses.NotTelegram(f"a reply of over {LARGEST_REPLY // 1_000_000} MB")


def _not_connected(error: Exception) -> NotConnected:
    cause: BaseException = error
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        cause = error.certificate_error
    elif isinstance(error, aiohttp.ClientConnectorError):
        cause = error.os_error
    match error, cause:
        case _, ssl.SSLCertVerificationError(verify_message=why):
            return BadCertificate(why.rstrip("."))
        case aiohttp.ClientHttpProxyError(status=status), _:
            return NotConnected(f"the proxy answered HTTP {status}")
        case aiohttp.ClientProxyConnectionError() | ProxyConnectionError(), _:
            return NotConnected("no connection to the proxy")
        case ProxyError() | ProxyTimeoutError(), _:
            return NotConnected("the proxy did not put the call through")
        case _, ssl.SSLError():
            return NotConnected("the TLS handshake failed")
        case _, TimeoutError():
            return NotConnected(f"no connection in {CONNECT_SECONDS} s")
        case _, socket.gaierror() | UnicodeError():
            return NotConnected("the name could not be resolved")
        case _, OSError(errno=int(number)):
            return NotConnected(os.strerror(number))
    return NotConnected(f"{type(cause).__name__} while connecting")
