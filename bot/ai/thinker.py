"""Runs the computer players for the bot, keeping searches and compilation off the event loop."""

import asyncio
import importlib.util
import logging
import os
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import TypeVar

from loky import cpu_count

from bot import metrics
from bot.ai import levels, normal
from bot.ai.values import Evaluate
from bot.concurrency import Tasks
from bot.game.hand import Move
from bot.game.view import View

log = logging.getLogger(__name__)

# A core's queue may hold this many searches, about a quarter of a second, before they shrink.
FULL_SEARCHES_QUEUED = 10

T = TypeVar("T")
Search = Callable[[View, Random, float], Move]


async def load_search() -> Search:
    if importlib.util.find_spec("numba") is None:
        raise ImportError("Numba is not installed; it may not support this Python yet")
    if (environment := await asyncio.to_thread(_cache_environment)) is not None:
        await _fill_cache(environment)
    return await asyncio.to_thread(_import_search)


def _cache_environment() -> dict[str, str] | None:
    from bot.ai.expert import cache

    return os.environ | cache.environment() if cache.prepare() else None


async def _fill_cache(environment: dict[str, str]) -> None:
    """Compiling holds the GIL for seconds, so another process does it."""
    # -P keeps a `bot` in the working directory from being run in place of ours.
    command = (sys.executable, "-P", "-m", "bot.ai.expert.warm")
    compiler = await asyncio.create_subprocess_exec(
        *command, env=environment, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        await compiler.wait()
    except asyncio.CancelledError:
        compiler.kill()
        await compiler.wait()
        raise


def _import_search() -> Search:
    from bot.ai.expert import player, warm

    warm.warm()
    return player.choose


class NoExpert(Exception):
    pass


class Thinker:
    def __init__(
        self,
        load: Callable[[], Awaitable[Search]] = load_search,
        cores: int | None = None,
        evaluator: Callable[[], Evaluate] = levels.evaluator,
    ) -> None:
        self._load = load
        self._evaluator = evaluator
        self._cores = cores or cpu_count()  # It heeds a container's quota.
        self._loading = False
        self._loaded = asyncio.Event()
        self._search: Search | None = None
        self._waiting = 0
        self._search_ended = asyncio.Event()
        self._rng = Random()
        self._tasks = Tasks()
        self._threads = ThreadPoolExecutor(self._cores, thread_name_prefix="search")
        self._spare_cores = max(1, self._cores - 1)  # One is the event loop's.
        self._spare_threads = ThreadPoolExecutor(self._spare_cores, thread_name_prefix="spare")

    def prepare(self) -> None:
        """Begin loading `expert`. Until it is ready, `normal` plays for it."""
        if not self._loading:
            self._loading = True
            self._tasks.spawn(self._prepare())

    async def choose(self, view: View, level: str) -> Move:
        if level != "expert":
            return levels.player(level)(view, self._rng)
        self.prepare()
        if self._search is None:
            return normal.choose(view)
        effort = min(1, FULL_SEARCHES_QUEUED * self._cores / (1 + self._waiting))
        self._waiting += 1
        try:
            search = partial(self._search, view, Random(self._rng.random()), effort)
            return await _searched(self._threads, search, view)
        finally:
            self._waiting -= 1
            self._search_ended.set()

    async def choose_alike(self, view: View, effort: float) -> Move:
        """The expert's move, which depends on the view alone, however long that takes."""
        try:
            search = await self._expert()
        except NoExpert:
            return normal.choose(view)
        rng = Random(" ".join([*view.hand, *view.plays]))
        return await _searched(self._spare_threads, partial(search, view, rng, effort), view)

    async def in_turn(self, job: Callable[[Evaluate], T]) -> T:
        """Run a short job that someone is waiting for. Raises NoExpert."""
        await self._expert()
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._spare_threads, lambda: job(self._evaluator()))

    async def at_leisure(self, job: Callable[[Evaluate], T]) -> T:
        """Run a short job once the tables' searches leave it a core. Raises NoExpert.

        A thread of low priority would not do: held up with the GIL, it would hold up the loop.
        """
        await self._expert()
        while self._waiting >= self._spare_cores:
            self._search_ended.clear()
            await self._search_ended.wait()
        return await self.in_turn(job)

    async def close(self) -> None:
        await self._tasks.stop()
        for threads in (self._threads, self._spare_threads):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _expert(self) -> Search:
        self.prepare()
        await self._loaded.wait()
        if self._search is None:
            raise NoExpert
        return self._search

    async def _prepare(self) -> None:
        try:
            self._search = await self._load()
        except Exception as error:
            log.warning("The expert player is unavailable (%s), so normal plays for it", error)
        else:
            log.info("The expert player is ready")
        self._loaded.set()


async def _searched(threads: ThreadPoolExecutor, search: Callable[[], Move], view: View) -> Move:
    try:
        move = await asyncio.get_running_loop().run_in_executor(threads, search)
        if move not in view.moves:
            raise ValueError
        return move
    except Exception as error:
        # Only the type: an error's message could name a card.
        log.error("A search failed with %s, so normal plays this move", type(error).__name__)
        metrics.SEARCH_FAILURES.inc()
        return normal.choose(view)
