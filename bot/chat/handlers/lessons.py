"""/learn and /tips. Lessons are played in the private chat, where they cost a group nothing."""

from bot import lessons
from bot.chat.callbacks import Callback, Code, data
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides
from bot.chat.screens import lessons as screens
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Button, Screen
from bot.lessons import Exercise, Part
from bot.table.refusal import Refused
from bot.wording.lessons import why_not
from bot.wording.links import LEARN, TIPS, private_link


async def learn(request: Request, _: str = "") -> None:
    if request.chat.private:
        request.reply("learn", first(request))
    else:
        request.reply("learn", _offer(request, "learn-in-private", "button-home-learn", LEARN))


async def tips(request: Request, _: str) -> None:
    request.reply("tips", _offer(request, "tips", "button-try-the-tips", TIPS))


async def try_the_tips(request: Request) -> None:
    request.reply("learn", first(request, "tips"))


def first(request: Request, part: Part = "basics") -> Screen:
    at = Exercise(lessons.first_of(part))
    return screens.exercise(at, (), _scene(request, at))


async def tap(request: Request, callback: Callback) -> Toast:
    if not request.chat.private:
        raise Refused("unknown-button")
    if not callback.arguments:
        request.change_menu(screens.contents(request.words))
        return Toast()
    at = Exercise(lessons.named(callback.word(0)))
    taps = [callback.number(index) for index in range(1, len(callback.arguments))]
    for slot in taps:
        scene = _scene(request, at)
        choices = screens.choices(scene)
        if (
            at.solved
            or slot >= len(choices)
            or choices[slot] not in (*scene.own.held, *scene.own.moves)
        ):
            raise Refused("unknown-button")
        if (answered := at.after(choices[slot])) is None:
            return Toast(why_not(at, choices[slot], scene), alert=True)
        at = answered
    request.change_menu(screens.exercise(at, taps, _scene(request, at)))
    return Toast()


def _scene(request: Request, at: Exercise) -> Scene:
    return Scene(at.view(request.sender.name), request.words)


def _offer(request: Request, text: str, label: str, link: str) -> Screen:
    words = request.words
    button = Button(words(label), url=private_link(request.services.api.username, link))
    if request.chat.private:
        button = Button(words(label), data(Code.LESSON, lessons.first_of("tips").name))
    return guides.say(text, words)._replace(keyboard=[[button]])
