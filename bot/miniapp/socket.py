"""One socket, and the limits on what may pass over it."""

import asyncio
import socket
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Struct, json

from bot import metrics
from bot.clock import Clock
from bot.miniapp.protocol import Closing, Farewell

LARGEST_FRAME = 8192
FRAMES_A_SECOND = 10
BURST = 50
SEND_BUFFER = 32_768
MOST_UNSENT = 32  # Frames that wait for a reader, once the network's own buffers are full.
QUIET_SECONDS = 20  # Then we ping, and wait half as long: through a VPN, a pong can take six.
CLOSING_SECONDS = 1


class Socket:
    def __init__(self, request: web.Request, clock: Clock) -> None:
        self._request = request
        self._clock = clock
        # Compression would cost each socket more memory than all the rest of it.
        self._socket = web.WebSocketResponse(
            timeout=CLOSING_SECONDS,
            heartbeat=QUIET_SECONDS,
            max_msg_size=LARGEST_FRAME + 1,
            compress=False,
        )
        self._unsent: list[bytes | int] = []  # An int is a close code.
        self._writer: asyncio.Task[None] | None = None  # Only while there is something to send.
        self._paid_until = 0.0
        self.open = True

    async def __aenter__(self) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        if transport := self._request.transport:  # Or the system would let it grow to megabytes.
            buffer = socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER
            transport.get_extra_info("socket").setsockopt(*buffer)
        metrics.APP_SOCKETS.inc()
        return self._socket

    async def __aexit__(self, *_: object) -> None:
        metrics.APP_SOCKETS.dec()
        self.close(WSCloseCode.GOING_AWAY)
        if (writer := self._writer) is None:
            return
        try:
            await asyncio.wait([writer], timeout=CLOSING_SECONDS)
        finally:
            if writer.cancel():
                self._hang_up()

    async def receive(self) -> str | None:
        """The next frame, or None once there will be no more."""
        message = await self._socket.receive()
        if message.type is WSMsgType.BINARY:
            self.drop("malformed", WSCloseCode.UNSUPPORTED_DATA)
        elif getattr(message.data, "code", None) == WSCloseCode.MESSAGE_TOO_BIG:
            metrics.APP_DROPS.labels("too-large").inc()
        elif message.type is WSMsgType.TEXT and self.open:
            now = self._clock.now()
            self._paid_until = max(self._paid_until, now) + 1 / FRAMES_A_SECOND
            if self._paid_until - now <= BURST / FRAMES_A_SECOND:
                return str(message.data)
            self.drop("too-fast", WSCloseCode.POLICY_VIOLATION)
        return None

    def refund(self) -> None:
        """The last frame was a legal move, and those may come at any speed."""
        self._paid_until -= 1 / FRAMES_A_SECOND

    def send(self, frame: Struct | bytes) -> None:
        if not self.open:
            return
        if len(self._unsent) >= MOST_UNSENT:
            self.drop("fell-behind", WSCloseCode.TRY_AGAIN_LATER)
            self._hang_up()
        else:
            self._post(frame if isinstance(frame, bytes) else json.encode(frame))

    def dismiss(self, why: Closing, text: str) -> None:
        self.send(Farewell(text))
        self.drop(why.name.lower().replace("_", "-"), why)

    def drop(self, why: str, code: int) -> None:
        if self.open:
            metrics.APP_DROPS.labels(why).inc()
        self.close(code)

    def close(self, code: int) -> None:
        if self.open:
            self.open = False
            self._post(code)

    def _post(self, item: bytes | int) -> None:
        self._unsent.append(item)
        self._writer = self._writer or asyncio.create_task(self._write())

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while self._unsent:
                if isinstance(item := self._unsent.pop(0), bytes):
                    await self._socket.send_frame(item, WSMsgType.TEXT)
                else:
                    await self._socket.close(code=item)
        self._writer = None

    def _hang_up(self) -> None:
        if transport := self._request.transport:
            transport.abort()
