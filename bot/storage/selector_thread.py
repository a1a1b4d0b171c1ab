"""Lets psycopg work under Windows' default event loop, the proactor, which cannot watch a socket.

A selector loop can, but on Windows it starts no subprocess and holds only 512 sockets, and the
loop is not ours to choose when a program runs `Server`. So psycopg waits on a loop of its own.
"""

import asyncio
import contextlib
import threading
from asyncio.proactor_events import BaseProactorEventLoop
from collections.abc import Coroutine
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


async def run(work: Coroutine[Any, Any, T]) -> T:
    here = asyncio.get_running_loop()
    if not isinstance(here, BaseProactorEventLoop):
        return await work
    there, ended = _loop(), asyncio.Event()
    task: asyncio.Task[T]

    def start() -> None:
        nonlocal task
        task = there.create_task(work)
        task.add_done_callback(lambda _: here.call_soon_threadsafe(ended.set))

    there.call_soon_threadsafe(start)
    try:
        await ended.wait()
    except asyncio.CancelledError:
        there.call_soon_threadsafe(lambda: task.cancel())
        while not ended.is_set():  # Two threads must never use one connection at once.
            with contextlib.suppress(asyncio.CancelledError):
                await ended.wait()
        raise
    return task.result()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.SelectorEventLoop()
    threading.Thread(target=loop.run_forever, name="postgres", daemon=True).start()
    return loop
