"""Duplicate matches between computer players: each deal is replayed with the sides rotated."""

import json
import os
import shlex
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import get_context
from random import Random
from typing import Any

from bot.ai import levels
from bot.ai.engine import write_question
from bot.ai.lines import TOO_LONG, read_json, read_lines
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.hand import Move
from bot.game.quoting import glimpse
from bot.game.rules import Rules
from bot.game.scoring import Result
from bot.game.view import View, view

MOST_CPU_SECONDS = 86_400
PATIENCE_SECONDS = 60  # For one move.


class ArenaError(Exception):
    pass


@dataclass(slots=True)
class Effort:
    moves: int = 0
    seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class DealResult:
    """Side A's results, averaged over the playings of one deal."""

    won: float
    points: float
    efforts: tuple[Effort, Effort]


class OutsidePlayer:
    """A command that speaks the engine's lines. It ends when its input closes."""

    def __init__(self, command: str, patience: float = PATIENCE_SECONDS) -> None:
        self.command = command
        self._patience = patience
        self.cpu_seconds: float | None = None
        self._failure = ""
        try:
            self.process = subprocess.Popen(
                shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError, IndexError) as error:
            raise ArenaError(
                f"{command!r} is neither a player ({', '.join(levels.PLAYERS)}) "
                f"nor a command that runs: {error}"
            ) from None
        assert self.process.stdout
        self._answers = read_lines(self.process.stdout)

    def __call__(self, seen: View, rng: Random) -> Move:
        # A worker goes on to its next deal after a failure, and asking again could wait for ever.
        if self._failure:
            raise ArenaError(self._failure)
        watchdog = threading.Timer(self._patience, self._give_up)
        watchdog.start()
        try:
            return self._move(seen)
        except BaseException as error:
            self._kill()
            if isinstance(error, ArenaError):
                self._failure = self._failure or str(error)
                raise ArenaError(self._failure) from None
            raise
        finally:
            watchdog.cancel()

    def _give_up(self) -> None:
        self._failure = (
            f"{self.command!r} gave no move in {self._patience:g} s: if it is only slow, "
            "raise --patience"
        )
        self._kill()

    def _kill(self) -> None:
        """With its children, since any of them can keep the pipe open."""
        with suppress(OSError):
            if sys.platform == "win32":
                self.process.kill()
            elif self.process.returncode is None:  # Or its number may be another's by now.
                os.killpg(self.process.pid, signal.SIGKILL)

    def _move(self, seen: View) -> Move:
        line = self._ask(seen)
        try:
            answer = read_json(line)
            move = str(answer["move"])
        except (ValueError, KeyError, TypeError):
            said = f"answered {glimpse(line.strip())}" if line else "ended"
            raise ArenaError(f"{self.command!r} {said} instead of giving a move") from None
        self.cpu_seconds = self._seconds(answer["cpu"]) if "cpu" in answer else None
        if move not in seen.moves:
            raise ArenaError(
                f"{self.command!r} answered {glimpse(move)}, which is not a legal move"
            )
        return move

    def _ask(self, seen: View) -> str:
        """The command's answer, which is empty if it has ended."""
        assert self.process.stdin
        try:
            self.process.stdin.write(f"{json.dumps(write_question(seen))}\n".encode())
            self.process.stdin.flush()
            line = next(self._answers, "")
        except OSError:
            return ""
        if line is None:
            raise ArenaError(f"{self.command!r} answered with a line {TOO_LONG}")
        return line

    def _seconds(self, cpu: Any) -> float:
        with suppress(ValueError, TypeError, OverflowError):
            if 0 <= (seconds := float(cpu)) <= MOST_CPU_SECONDS:
                return seconds
        raise ArenaError(
            f"{self.command!r} gave {glimpse(cpu)} as cpu, "
            f"which is not from 0 to {MOST_CPU_SECONDS:,} seconds"
        )


def play_deals(
    sides: tuple[str, str],
    rules: Rules,
    deals: int,
    seed: int,
    jobs: int,
    patience: float = PATIENCE_SECONDS,
) -> Iterator[DealResult]:
    play = partial(play_deal, sides, rules, seed, patience=patience)
    if jobs == 1:
        yield from map(play, range(deals))
        return
    pool = ProcessPoolExecutor(jobs, mp_context=get_context("spawn"))
    try:
        yield from pool.map(play, range(deals), chunksize=2)
    finally:
        pool.shutdown(cancel_futures=True)


def play_deal(
    sides: tuple[str, str], rules: Rules, seed: int, number: int, patience: float = PATIENCE_SECONDS
) -> DealResult:
    teams = [_team(name, patience) for name in sides]
    efforts = (Effort(), Effort())
    won = points = 0.0
    for side in range(rules.sides):
        result = _play_hand(teams, rules, f"{seed}:{number}", side, efforts)
        won += result.winner == side
        rivals = (sum(result.points) - result.points[side]) / (rules.sides - 1)
        points += result.points[side] - rivals
    return DealResult(won / rules.sides, points / rules.sides, efforts)


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% interval. A deal is one sample."""
    spread = statistics.stdev(values) if len(values) > 1 else float("inf")
    return statistics.fmean(values), 1.96 * spread / len(values) ** 0.5


def report(sides: tuple[str, str], rules: Rules, results: Sequence[DealResult]) -> str:
    won, won_error = interval([result.won for result in results])
    points, points_error = interval([result.points for result in results])
    lines = [
        f"{sides[0]} against {sides[1]}: {len(results)} deals, {len(results) * rules.sides} hands",
        f"hands won: {won:.1%} ± {won_error:.1%} (95% interval; even is {1 / rules.sides:.1%})",
        f"points a hand: {points:+.3f} ± {points_error:.3f}",
    ]
    for index, name in enumerate(sides):
        moves = sum(result.efforts[index].moves for result in results)
        seconds = sum(result.efforts[index].seconds for result in results)
        lines.append(f"time a move, {name}: {1000 * seconds / max(moves, 1):.2f} ms")
    return "\n".join(lines)


@cache
def _team(name: str, patience: float) -> list[levels.Player]:
    """`expert+normal` seats two levels as partners."""
    members = name.split("+")
    if all(member in levels.PLAYERS for member in members):
        return [levels.player(member) for member in members]
    return [OutsidePlayer(name, patience)]


def _play_hand(
    teams: Sequence[Sequence[levels.Player]],
    rules: Rules,
    seed: str,
    side_a: int,
    efforts: tuple[Effort, Effort],
) -> Result:
    shuffler, rng = Random(f"deal {seed}"), Random(f"play {seed}")
    hakem = shuffler.randrange(rules.players)
    match = matches.begin(rules, hakem, deal(rules, shuffled(rules, shuffler), hakem))
    while (result := match.hand.result) is None:
        if (seat := match.hand.turn) is None:
            match = matches.deal_again(match, deal(rules, shuffled(rules, shuffler), hakem))
            continue
        index = int(rules.side_of(seat) != side_a)
        team = teams[index]
        choose = team[seat // rules.sides % len(team)]
        seen = view(match, seat)
        timer = time.perf_counter if isinstance(choose, OutsidePlayer) else time.thread_time
        started = timer()
        move = choose(seen, rng)
        efforts[index].seconds += getattr(choose, "cpu_seconds", None) or timer() - started
        efforts[index].moves += 1
        match = matches.apply(match, seat, move)
    return result
