"""The `hokm` command. Each subcommand imports only what it needs, so the engine starts quickly."""

import argparse
import asyncio
import gc
import importlib.util
import io
import json
import os
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from bot.ai import levels
from bot.ai.lines import read_documents, read_json, read_lines
from bot.errors import SetupError
from bot.game.rules import Rules

EXIT_WITHIN_SECONDS = 4.5


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    args, surplus = parser.parse_known_args(arguments)
    if surplus:  # argparse would print them all, and they may be the rest of an address.
        flags = [word.partition("=")[0] for word in surplus if word.startswith("--")]
        parser.error(f"unrecognized arguments: {' '.join(flags) or 'quote any that has spaces'}")
    if isinstance(sys.stdout, io.TextIOWrapper):  # A path or a name may not fit the locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args.run(args)
    except SetupError as error:
        sys.exit(str(error))
    except FileNotFoundError:
        if _has_working_directory():
            raise
        sys.exit("The working directory has been deleted: change to one that exists.")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # The reader has had enough, as with `hokm export | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _has_working_directory() -> bool:
    try:
        os.getcwd()
    except FileNotFoundError:
        return False
    return True


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="hokm", description="Hokm for Telegram.")
    parser.add_argument("--version", action="version", version=version("hokm-bot"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], does: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does, description=does)
        added.set_defaults(run=run)
        return added

    command("run", _run, "Migrate the database, register the command menu and serve Telegram.")
    demo = command("demo", _demo, "Play in a browser, on a local stand-in for Telegram.")
    demo.add_argument("--port", type=_whole(0, 65535), default=8765, help="0 picks a free one")
    demo.add_argument("--no-browser", action="store_true")
    command("doctor", _doctor, "Check the token, API, webhook, database and schema.")
    export = command("export", _upkeep, "Print every finished match as a line of JSON.")
    export.add_argument("--cups", action="store_true", help="every finished cup instead")
    export.set_defaults(job="export")
    backup = command("backup", _upkeep, "Write a consistent SQLite copy, even while the bot runs.")
    backup.add_argument("path", nargs="?", type=Path, help="default: hokm-DATE-TIME.db")
    backup.set_defaults(job="backup")
    restore = command("restore", _restore, "Check a backup, and put it in the database's place.")
    restore.add_argument("path", type=Path)
    copy = command("copy", _upkeep, "Copy the stopped bot's database into an empty one.")
    copy.add_argument("url", help="such as postgresql://user:password@host/name")
    copy.set_defaults(job="copy")
    rebuild = command("rebuild", _upkeep, "Work ratings and statistics out again from the matches.")
    rebuild.set_defaults(job="rebuild")
    figures = command("figures", _desk, "Print the people, groups and matches of each day.")
    figures.add_argument("--days", type=_whole(1, 90), default=14)
    letters = command("letters", _desk, "Print the reports and feedback that wait, as JSON lines.")
    block = command("block", _desk, "Block a person or a group, or list those who are blocked.")
    block.add_argument("id", nargs="?", help="a Telegram id; a group's is below 0")
    unblock = command("unblock", _desk, "Let a person or a group back in.")
    unblock.add_argument("id")
    for each in (figures, letters, block, unblock):
        each.set_defaults(job=each.prog.split()[-1])

    engine = command("engine", _engine, "Be a computer player on standard input and output.")
    engine.add_argument("--level", choices=levels.PLAYERS, default="expert")
    engine.add_argument("--seed", type=int, default=0)
    review = command("review", _review, "Name the costly cards in match records, a line a hand.")
    review.add_argument("path", nargs="?", default="-", help="default: standard input")
    review.add_argument("--seed", type=int, default=0)
    arena = command("arena", _arena, "Play two computer players against each other.")
    for side in "AB":
        arena.add_argument(
            side,
            help=f"{', '.join(levels.PLAYERS)}, partners such as expert+normal, or a command",
        )
    arena.add_argument("--deals", type=_whole(2, 10**8), default=200)
    arena.add_argument("--seed", type=int, default=0)
    arena.add_argument("--jobs", type=_whole(1, 1024), default=os.cpu_count() or 1)
    arena.add_argument(
        "--patience", type=_whole(1, 86_400), default=60, help="seconds that a command has to move"
    )
    arena.add_argument("--rules", type=_rules, default=Rules(), help="such as '{\"players\": 3}'")
    return parser


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"use a whole number from {least} to {most}")
        return int(text)

    return read


def _rules(text: str) -> Rules:
    try:
        return Rules.from_dict(dict(read_json(text)))
    except (TypeError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"give the rules as a JSON object ({error})") from None


def _until_signalled(serve: Callable[[asyncio.Event], Awaitable[None]]) -> None:
    async def run() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()

        def on_signal(*_: object) -> None:
            loop.call_soon_threadsafe(stop.set)
            # Everything acknowledged is durable, so a stuck shutdown may simply be cut off.
            deadline = threading.Timer(EXIT_WITHIN_SECONDS, os._exit, [0])
            deadline.daemon = True
            deadline.start()

        for number in (signal.SIGINT, signal.SIGTERM):
            try:
                loop.add_signal_handler(number, on_signal)
            except NotImplementedError:  # Windows.
                signal.signal(number, on_signal)
        await serve(stop)

    # Full collections stop the loop for longer the more there is to walk, so skip the code.
    gc.freeze()
    # The young generations are walked while they are small, and the old one seldom.
    gc.set_threshold(700, 1, 3000)
    loop_factory = None
    if importlib.util.find_spec("uvloop"):
        loop_factory = importlib.import_module("uvloop").new_event_loop
    with asyncio.Runner(loop_factory=loop_factory) as runner:
        runner.run(run())


def _run(_: argparse.Namespace) -> None:
    from bot.settings import Settings

    settings = Settings.load()
    settings.check_for_telegram()
    from bot.server import logs
    from bot.server.app import Server

    logs.configure(settings)
    _until_signalled(lambda stop: Server(settings).run(stop))


def _demo(args: argparse.Namespace) -> None:
    from bot.demo.app import run_demo

    _until_signalled(lambda stop: run_demo(args.port, not args.no_browser, stop))


def _doctor(_: argparse.Namespace) -> None:
    from bot.server import logs
    from bot.server.doctor import doctor
    from bot.settings import Settings

    settings = Settings.load()
    logs.configure(settings)
    if not asyncio.run(doctor(settings)):
        sys.exit(1)


def _upkeep(args: argparse.Namespace) -> None:
    from bot.server import upkeep
    from bot.settings import Settings

    more = [getattr(args, name) for name in ("path", "url", "cups") if name in args]
    asyncio.run(getattr(upkeep, args.job)(Settings.load().database_url, *more))


def _desk(args: argparse.Namespace) -> None:
    from bot.server import desk_commands
    from bot.settings import Settings

    more = [getattr(args, name) for name in ("days", "id") if name in args]
    asyncio.run(getattr(desk_commands, args.job)(Settings.load(), *more))


def _restore(args: argparse.Namespace) -> None:
    from bot.server.restore import restore
    from bot.settings import Settings

    asyncio.run(restore(Settings.load().database_url, args.path))


def _player(level: str) -> levels.Player:
    try:
        return levels.player(level)
    except ImportError:
        raise SetupError(
            "The expert needs Numba, which is not installed: use a Python that Numba supports."
        ) from None
    except OSError as error:
        raise SetupError(
            f"The expert cannot be loaded ({error.strerror or type(error).__name__}): "
            "point NUMBA_CACHE_DIR at a writable folder with room."
        ) from None


def _engine(args: argparse.Namespace) -> None:
    from bot.ai.engine import serve

    player = _player(args.level)
    evaluate = levels.evaluator() if args.level == "expert" else None
    for answer in serve(read_lines(sys.stdin.buffer), player, args.seed, evaluate):
        print(answer, flush=True)


def _review(args: argparse.Namespace) -> None:
    from bot.ai.review_lines import review_record

    try:
        records = sys.stdin.buffer if args.path == "-" else Path(args.path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise SetupError(f"{args.path} cannot be read: {error.strerror}.") from None
    _player("expert")
    skipped = False
    for number, text in read_documents(records):
        try:
            for answer in review_record(text, levels.evaluator(), args.seed):
                print(json.dumps(answer), flush=True)
        except ValueError as error:
            print(f"Line {number} was skipped: {error}.", file=sys.stderr)
            skipped = True
    if skipped:
        sys.exit(1)


def _arena(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from bot.ai import arena

    if not _has_working_directory():  # Worker processes cannot start without one.
        os.chdir(os.sep)
    sides = (args.A, args.B)
    if any("expert" in side.split("+") for side in sides):
        _player("expert")
        from bot.ai.expert import cache

        os.environ.update(cache.environment())  # Or each worker would compile it again.
    try:
        results = arena.play_deals(
            sides, args.rules, args.deals, args.seed, args.jobs, args.patience
        )
        print(arena.report(sides, args.rules, list(tqdm(results, total=args.deals, unit="deal"))))
    except arena.ArenaError as error:
        raise SetupError(f"The arena stopped: {error}.") from None
