"""What a first visit to the Mini App costs on a bad link, until a card can be played.

Chromium starts with an empty cache, and all of its connections, the socket too, share one shaped
link to a real `hokm run`. It speaks HTTP/1.1. TLS counts as its round trips, and not its bytes.
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from tests.support.app import address_for
from tests.support.browser import chromium
from tests.support.venue import Venue
from tests.support.web_view import PHONE

MOST_BYTES, MOST_SECONDS = 100_000, 4
SEGMENT, HEADERS = 1448, 52  # A packet's payload, and what IP and TCP add to it.
TLS_ROUND_TRIPS = 2
SHEETS_MILLISECONDS = 4000  # They are fetched once the table is showing.

# Resolves with the time since the navigation began, at the first frame with a playable card.
PLAYABLE = """window.playable = new Promise((resolve) => {
    const look = () => document.querySelector("button[data-card]:not([aria-disabled=true])")
        ? resolve(performance.now() / 1000) : requestAnimationFrame(look);
    look();
})"""


class Wire:
    """One direction of the link. It carries one packet at a time, whoever's it is."""

    def __init__(self, bits_a_second: float) -> None:
        self.carried = 0
        self._bits_a_second = bits_a_second
        self._free_at = 0.0

    def book(self, payload: int, ready_at: float) -> float:
        """When the packet will have left."""
        size = payload + HEADERS
        self.carried += size
        self._free_at = max(self._free_at, ready_at) + 8 * size / self._bits_a_second
        return self._free_at


class Link:
    def __init__(self, target: int, kilobits: float, round_trip: float, handshake: int) -> None:
        """`handshake` is the round trips that a connection takes before its first byte."""
        self.up, self.down = Wire(1000 * kilobits), Wire(1000 * kilobits)
        self.connections = 0
        self._target = target
        self._round_trip = round_trip
        self._handshake = handshake

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.connections += 1
        for _ in range(self._handshake):
            for wire in (self.up, self.down):
                await _sleep_until(wire.book(0, time.monotonic()) + self._round_trip / 2)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        await asyncio.gather(
            self._pump(reader, self.up, far_writer), self._pump(far_reader, self.down, writer)
        )

    async def _pump(
        self, reader: asyncio.StreamReader, wire: Wire, writer: asyncio.StreamWriter
    ) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await reader.read(SEGMENT):
                left_at = wire.book(len(packet), time.monotonic())
                loop.call_at(left_at + self._round_trip / 2, writer.write, packet)
                await _sleep_until(left_at)  # So that the connections take turns.
        await asyncio.sleep(self._round_trip)
        writer.close()


async def _sleep_until(moment: float) -> None:
    await asyncio.sleep(moment - time.monotonic())


@dataclass(frozen=True)
class Visit:
    seconds: float
    until_playable: int  # Bytes, both ways.
    in_all: int  # With the sheets, which follow.
    connections: int


async def visits(venue: Venue, address: str, link: Link) -> tuple[Visit, Visit]:
    """A first one, and then a second with the cache that it left."""
    async with asyncio.TaskGroup() as connections:
        server = await asyncio.start_server(
            lambda *ends: connections.create_task(link.carry(*ends)), "127.0.0.1", 0
        )
        port = server.sockets[0].getsockname()[1]
        page = await venue.browser.new_page(**PHONE)
        await page.add_init_script(PLAYABLE)
        shaped = urlsplit(address)._replace(netloc=f"127.0.0.1:{port}").geturl()

        async def visit() -> Visit:
            link.up.carried = link.down.carried = link.connections = 0
            await page.goto(shaped, wait_until="commit")
            seconds = await asyncio.wait_for(page.evaluate("playable"), 60)
            until_playable = link.up.carried + link.down.carried
            await page.wait_for_timeout(SHEETS_MILLISECONDS)
            await page.goto("about:blank")
            in_all = link.up.carried + link.down.carried
            return Visit(seconds, until_playable, in_all, link.connections)

        both = await visit(), await visit()
        await page.context.close()
        server.close()
    return both


async def measure(folder: Path, kilobits: float, round_trip: float, runs: int) -> None:
    async with chromium() as browser, Venue(folder, browser) as venue:
        await venue.start()
        await venue.seat(venue.people[:4])
        await venue.move()  # The call.
        await venue.until(lambda: venue.mover)
        address = await address_for(venue.mover, venue.table_message())
        print(f"{kilobits:g} kbit/s each way, {round_trip:g} s round trips, median of {runs}")
        print(f"Targets: {MOST_BYTES / 1000:g} kB and {MOST_SECONDS} s\n")
        print("| Visit | Playable after | Range | kB by then | kB in all | New connections |")
        print("|---|---|---|---|---|---|")
        links = [Link(venue.port, kilobits, round_trip, 1 + TLS_ROUND_TRIPS) for _ in range(runs)]
        pairs = [await visits(venue, address, link) for link in links]
        for name, alike in zip(("First", "Second"), zip(*pairs, strict=True), strict=True):
            times = [each.seconds for each in alike]
            print(
                f"| {name} | {median(times):.2f} s | {min(times):.2f} to {max(times):.2f} "
                f"| {median(each.until_playable for each in alike) / 1000:.1f} "
                f"| {median(each.in_all for each in alike) / 1000:.1f} "
                f"| {median(each.connections for each in alike):g} |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kilobits", type=float, default=400, help="a second, each way")
    parser.add_argument("--round-trip", type=float, default=0.3, help="in seconds")
    parser.add_argument("--runs", type=int, default=5)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), asked.kilobits, asked.round_trip, asked.runs))


if __name__ == "__main__":
    main()
