"""python-telegram-bot's HTTP, on aiohttp: several times cheaper a call than its default."""

from typing import Any

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError
from msgspec import json
from telegram.error import NetworkError
from telegram.request import BaseRequest, RequestData

TIMEOUT_SECONDS = 10


class NotConnected(NetworkError):
    """The request was never sent, so it is known to have had no effect."""


class AiohttpRequest(BaseRequest):
    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        socks = self._proxy if self._proxy and self._proxy.startswith("socks") else None
        self._session = aiohttp.ClientSession(
            connector=(
                ProxyConnector.from_url(socks.replace("socks5h:", "socks5:"), rdns=True, limit=512)
                if socks
                else aiohttp.TCPConnector(limit=512)
            ),
            proxy=None if socks else self._proxy,
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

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
        body: aiohttp.FormData | aiohttp.BytesPayload
        if request_data.contains_files:
            body = aiohttp.FormData(request_data.json_parameters)
            for field, (name, content, kind) in request_data.multipart_data.items():
                body.add_field(field, content, filename=name, content_type=kind)
        else:
            encoded = json.encode(request_data.parameters)
            body = aiohttp.BytesPayload(encoded, content_type="application/json")
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT_SECONDS
        try:
            async with self._session.post(
                url, timeout=aiohttp.ClientTimeout(seconds), allow_redirects=False, data=body
            ) as response:
                content = await response.read()
                if not content.lstrip().startswith(b"{"):  # A gateway's or a filter's own page.
                    raise NetworkError(f"HTTP {response.status}, and not from the Bot API")
                return response.status, content
        # Errors are reworded because theirs can quote the URL, which holds the token.
        except aiohttp.ClientConnectorError as error:
            raise NotConnected(error.strerror or type(error).__name__) from None
        except (ProxyConnectionError, ProxyError, aiohttp.ClientHttpProxyError) as error:
            raise NotConnected(f"the proxy failed with {type(error).__name__}") from None
        except (aiohttp.ClientError, OSError) as error:
            raise NetworkError(type(error).__name__) from None
