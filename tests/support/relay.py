"""A network between a browser and the bot, which a test can cut."""

import asyncio
import socket
import struct
from contextlib import suppress


class Connection:
    def __init__(self, near, far):
        self.near, self.far = near, far
        self.flowing = {"up": asyncio.Event(), "down": asyncio.Event()}
        self.finished = asyncio.Event()
        self.is_socket = False
        self.release()

    def release(self):
        for way in self.flowing.values():
            way.set()

    def reset(self):
        for _, writer in (self.near, self.far):
            if not writer.is_closing():
                no_linger = socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
                writer.get_extra_info("socket").setsockopt(*no_linger)
                writer.transport.abort()
        self.release()

    async def carry(self):
        await asyncio.gather(
            self._pump("up", self.near[0], self.far[1]),
            self._pump("down", self.far[0], self.near[1]),
        )
        self.reset()
        self.finished.set()

    async def _pump(self, way, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                self.is_socket |= data.startswith(b"HTTP/1.1 101")
                await self.flowing[way].wait()
                if not writer.is_closing():
                    writer.write(data)
        await self.flowing[way].wait()  # A silent network does not pass on a close either.
        writer.close()


class Relay:
    def __init__(self, target):
        self._target = target
        self._connections = []
        self._admitting = True

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.reset()
        for connection in self._connections:
            await connection.finished.wait()

    def hold(self, *ways):
        """Keep back, with no sign to either end, all that is sent "up" to the bot or "down".

        Returns the connection of the page's socket.
        """
        self._admitting = False
        for connection in self._connections:
            for way in ways:
                connection.flowing[way].clear()
        return next(each for each in reversed(self._connections) if each.is_socket)

    def reset(self):
        self._admitting = False
        for connection in self._connections:
            connection.reset()

    def mend(self):
        """New connections get through. One that is held stays so until it is released."""
        self._admitting = True

    async def _connect(self, reader, writer):
        far = None
        if self._admitting:
            with suppress(OSError):
                far = await asyncio.open_connection("127.0.0.1", self._target)
        if far is None:
            writer.transport.abort()
            return
        connection = Connection((reader, writer), far)
        self._connections.append(connection)
        await connection.carry()
