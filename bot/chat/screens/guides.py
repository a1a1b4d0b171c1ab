"""Replies that explain or ask: /rules, /help, /language, /forgetme and votes."""

from collections.abc import Sequence

from bot.chat.callbacks import Code, data, data_for
from bot.chat.screens import buttons, options
from bot.chat.screens.scene import Scene, private_link
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.game.cards import NO_TRUMP_ORDERS
from bot.locales import LANGUAGES, Words, words_for
from bot.table.actions import offered
from bot.table.conceding import Concede
from bot.table.options import Options
from bot.table.people import Actor, Person, Role
from bot.table.view import cost_of_conceding
from bot.table.votes import EndMatch, Replace
from bot.wording import names
from bot.wording.options import house_rules, label
from bot.wording.results import price_of

MENU = (
    "newgame", "table", "score", "rules", "next", "partner", "tellme", "pause", "resume", "leave",
    "replace", "concede", "endgame", "stats", "top", "history", "tips", "settings", "timezone",
    "language", "confirm", "privacy", "forgetme", "help",
)  # fmt: skip
PRIVATE_MENU = tuple(name for name in MENU if name not in ("next", "partner", "tellme"))
OF_THE_TABLE = "table"  # In place of a language's code.


def say(key: str, words: Words, **values: int | str) -> Screen:
    return Screen(words.lines(words(key, **values)))


def about_a_person(key: str, person: Person, words: Words) -> Screen:
    return say(key, words, name=names.alone(person, words))


def no_results(private: bool, words: Words) -> Screen:
    return say("no-results-private" if private else "no-results", words)


def which_table(scenes: Sequence[Scene], command: str, words: Words) -> Screen:
    rows = []
    for place, scene in enumerate(scenes, 1):
        who = words.joined(map(scene.on_a_button, scene.table.seated))
        number = scene.table.number or place
        text = words("button-table", number=number, names=who or words("free-seat"))
        rows.append([Button(text, data(Code.WHICH, scene.table.id, command))])
    question = words("which-table", command=words.left_to_right(f"/{command}"))
    return Screen(words.lines(question), rows)


def will_tell(bot: str, seat_free: bool, words: Words) -> Screen:
    """Its buttons act for whoever taps them."""
    open_me = Button(words("button-open-bot"), url=private_link(bot, "hokm"))
    choices = [
        Button(words("button-tell-me"), data(Code.TELL_ME, 1)),
        Button(words("button-do-not-tell-me"), data(Code.TELL_ME, 0)),
    ]
    keys = ("will-tell", "seat-free-now") if seat_free else ("will-tell",)
    return Screen(words.lines(*map(words, keys)), [choices, [open_me]])


def lobby_opened(group: str, link: str | None, words: Words) -> Screen:
    title = names.marked_up(names.clean(group, 28) or words("unnamed-group"), words)
    rows = [[Button(words("button-go-to-group"), url=link)]] if link else []
    return Screen(words.lines(words("lobby-opened", group=title)), rows)


def offer_a_table(key: str, words: Words, *rules: object) -> Screen:
    new_game = Button(words("button-new-game"), data(Code.NEW_GAME, *rules), style="primary")
    return Screen(words.lines(words(key)), [[new_game]])


def welcome(bot: str, words: Words) -> Screen:
    add = Button(words("button-add-to-group"), url=f"https://t.me/{bot}?startgroup=hokm")
    offer = offer_a_table("welcome-private", words)
    return Screen(offer.text, [*offer.keyboard, [add]])


def help_page(private: bool, words: Words) -> Screen:
    lines = [
        words("help-line", command=words.left_to_right(f"/{name}"), does=words(f"command-{name}"))
        for name in (PRIVATE_MENU if private else MENU)
    ]
    return Screen(words.lines(words("help-title"), "", *lines, "", words("help-admin")))


def rules(chosen: Options, words: Words) -> Screen:
    game = chosen.rules
    lines = [options.explained(key, words) for key in house_rules(chosen)]
    for call in NO_TRUMP_ORDERS if game.no_trump else ():
        lines.append(words("option-line", name=words(f"call-{call}"), about=words(f"order-{call}")))
    lines.append(words("clock-is", time=label("turn_seconds", chosen.turn_seconds, words)))
    title = words("rules-title", players=game.players, points=game.points)
    dealing = [words(f"rules-players-{game.players}")]
    if game.players == 3 and not game.plays_until_unbeatable:
        dealing.append(words("rules-three-tie"))
    play = [words("rules-play"), words("rules-match", points=game.points)]
    return Screen(
        words.blocks([title], dealing, play, lines, [words("rules-fair")], [words("rules-signs")])
    )


def languages(words: Words, personal: bool) -> Screen:
    buttons = [
        Button(words_for(code)("language-name"), data(Code.LANGUAGE, code)) for code in LANGUAGES
    ]
    rows = in_rows(buttons, 3)
    if personal:
        rows.append([Button(words("button-language-of-table"), data(Code.LANGUAGE, OF_THE_TABLE))])
    return Screen(words.lines(words("language-ask")), rows)


def confirming(words: Words) -> Screen:
    """Its buttons act for whoever taps them."""
    on = Button(words("button-confirming-on"), data(Code.CONFIRMING, 1))
    off = Button(words("button-confirming-off"), data(Code.CONFIRMING, 0))
    return Screen(words.lines(words("confirming-ask")), [[on], [off]])


def confirm_forgetting(user: int, words: Words) -> Screen:
    yes = Button(words("button-forget"), data(Code.FORGET, user, 1), style="danger")
    no = Button(words("button-cancel"), data(Code.FORGET, user, 0))
    return Screen(words.lines(words("forget-ask")), [[yes, no]])


def ask_to_concede(scene: Scene, side: int) -> Screen:
    words, people = scene.words, [seat.person for seat in scene.table.seats[side::2] if seat.say]
    lines = [words("concede-ask", names=scene.deciders(side))]
    if cost := cost_of_conceding(scene.table, side):
        lines.append(price_of(cost, side, words))
    lines.append(words("concede-match-costs"))
    if sum(bool(each and each.id in scene.table.voices) for each in people) > 1:
        lines.append(words("concede-together"))
    stakes = (each for each in buttons.offered_to(scene, *people) if isinstance(each, Concede))
    return Screen(
        words.lines(*lines), buttons.rows(scene, sorted(stakes, key=lambda each: each.stake))
    )


def whom_to_replace(scene: Scene) -> Screen:
    table = scene.table
    rows = [
        [Button(scene.on_a_button(each.person), data_for(each, table.id))]
        for each in offered(table, Actor(None, Role.REFEREE))
        if isinstance(each, Replace)
    ]
    question = "replace-whom" if scene.table.match else "unseat-whom"
    return Screen(scene.words.lines(scene.numbered(scene.words(question))), rows)


def vote(scene: Scene, person: Person | None) -> Screen:
    """The state of a vote to replace this person, or with None to end the match."""
    table, words = scene.table, scene.words
    against, again = (person.id, Replace(person.id)) if person else (None, EndMatch())
    for motion in table.motions:
        if (motion.against.id if motion.against else None) == against:
            lines = [scene.numbered(scene.motion(motion))]
            if table.rated:
                lines.append(words("vote-every-side"))
            if person and table.match and not table.options.turn_seconds:
                lines.append(words("vote-or-call-time"))
            return Screen(words.lines(*lines), buttons.rows(scene, [again], agreeing=True))
    if table.rulings and table.rulings[-1].person == person:
        return Screen(words.lines(scene.numbered(scene.rulings()[-1])))
    if person is None or not table.status.is_open:
        return say("refused-table-closed", words)
    if person.id in table.seated:
        return about_a_person("news-went-away", person, words)
    return about_a_person("news-removed" if table.match else "left-table", person, words)
