"""The screen at `lesson/NAME`. To the page it is a table."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot import lessons
from bot.directory import Account, Directory
from bot.game.hand import Phase
from bot.lessons import LEARNER, LESSONS, Exercise
from bot.locales import Words
from bot.miniapp import protocol
from bot.miniapp.buttons import Labelled
from bot.miniapp.connection import Connection
from bot.miniapp.pictures import Renderer
from bot.miniapp.text import PageText
from bot.table.view import without_cards
from bot.wording.lessons import next_label, task, title, why_not

GO = "go:"  # A button's deed: the route follows.


class LessonScreen:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._open: dict[Connection, tuple[Exercise, Account]] = {}

    @asynccontextmanager
    async def open(self, connection: Connection, route: str) -> AsyncIterator[None]:
        at = Exercise(lessons.named(route) if route else LESSONS[0])
        account = await connection.launch.account(self._directory)
        connection.greet(account)
        try:
            self._show(connection, at, account)
            yield
        finally:
            del self._open[connection]

    async def act(
        self, connection: Connection, request: protocol.Act | protocol.MakeMove
    ) -> protocol.Done | protocol.Refusal:
        (at, account), words = self._open[connection], connection.words
        view = at.view(account.name)
        assert view.own
        if isinstance(request, protocol.Act):
            if request.do.startswith(GO):
                return protocol.Done(request.id, go=request.do.removeprefix(GO))
        elif request.at == _position(at) and not at.solved:
            if answered := at.after(request.move):
                self._show(connection, answered, account)
                return protocol.Done(request.id)
            if request.move in (
                *view.own.moves,
                *(view.own.held if view.match and view.match.trump else ()),
            ):
                return protocol.Refusal(
                    request.id, why_not(at, request.move, PageText(view, words))
                )
        return protocol.Refusal(request.id, words("refused-moved-on"))

    def _show(self, connection: Connection, at: Exercise, account: Account) -> None:
        self._open[connection] = at, account
        connection.socket.send(_picture(at, account, connection.words))


def _position(at: Exercise) -> str:
    return f"{at.lesson.name}:{len(at.answers)}"


def _picture(at: Exercise, account: Account, words: Words) -> protocol.Picture:
    view, lesson = at.view(account.name), at.lesson
    own = replace(view.own, moves=()) if view.own and at.solved else view.own
    picture = Renderer(without_cards(view), words, None, Labelled()).picture(LEARNER, 0, own)
    game = picture.game
    assert game
    if at.solved:  # The trick stays on the table, to be read about.
        game = replace(
            game, phase=Phase.PLAY, turn=None, trick=game.last_trick or game.trick, last_trick=None
        )
    is_new = lesson is LESSONS[0] and not account.taste.one_tap
    prompt = words("app-tap-twice" if is_new else f"lesson-{lesson.name}")
    buttons = [protocol.Button(words("button-lessons"), f"{GO}lessons", small=True)]
    following = lesson.following
    if at.solved and (following is None or following.part != lesson.part):
        buttons.append(protocol.Button(words("button-home"), f"{GO}home", primary=not following))
    if at.solved and following:
        route = f"{GO}lesson/{following.name}"
        buttons.append(protocol.Button(next_label(following, words), route, primary=True))
    return replace(
        picture,
        code=f"lesson-{lesson.name}",
        at=_position(at),
        title=title(lesson, words),
        game=game,
        prompt="" if at.solved else prompt,
        notes=(task(at, words),),
        buttons=tuple(buttons),
        menu=(),
    )
