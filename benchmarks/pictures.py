"""The time and size of the picture table, over every position of a match."""

import time
from dataclasses import replace
from random import Random

from benchmarks.crowd import percentile
from bot.ai import normal
from bot.chat.screens import pictures
from bot.chat.screens.scene import Scene
from bot.game.rules import Rules
from bot.locales import words_for
from bot.pictures.render import render
from bot.table import lifecycle
from bot.table.viewing import table_view
from tests.support.matches import positions
from tests.support.tables import empty_lobby


def main() -> None:
    for players in (4, 6):
        rules = Rules(players, points=3)
        table = lifecycle.begin(empty_lobby(rules), 0, Random(1)).table
        seconds, sizes = [], []
        for match in positions(rules, Random(1), normal.choose):
            past = replace(table.attendance, holders=table.attendance.holders * len(match.hands))
            seen = table_view(replace(table, match=match, attendance=past), None)
            picture = pictures.table(Scene(seen, words_for("fa")))
            started = time.thread_time()
            sizes.append(len(render(picture)))
            seconds.append(time.thread_time() - started)
        print(
            f"{players} players: first {seconds[0] * 1000:.0f} ms, then p99 "
            f"{percentile(seconds[1:], 0.99) * 1000:.1f} ms; largest {max(sizes) / 1000:.0f} kB"
        )


if __name__ == "__main__":
    main()
