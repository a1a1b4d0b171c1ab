"""What is offered is accepted, both frontends show it, and its buttons read back as itself."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from bot.chat.callbacks import Callback, data_for
from bot.chat.handlers.router import COMMANDS
from bot.chat.screens import hand, lobby, menu, options, questions, queue, results
from bot.chat.screens import table as public
from bot.chat.screens.scene import Scene
from bot.directory import Account
from bot.locales import LANGUAGES, words_for
from bot.miniapp.buttons import Labelled
from bot.miniapp.pictures import Renderer
from bot.table import actions
from bot.table.conceding import Concede
from bot.table.events import Stake
from bot.table.invitations import AcceptInvitation, Invite, Withdraw
from bot.table.lobby import Browse, HoldSeat, SetOption, SitAsPartner, Start
from bot.table.next_match import GetSeat, JoinQueue, ToTheEvent
from bot.table.options import CHOICES
from bot.table.people import Actor, Role
from bot.table.play import Move, PlayCard, PutBack
from bot.table.policy import Reveal, Seating
from bot.table.refusal import Refused
from bot.table.seating import Leave, Sit
from bot.table.shortcuts import LayDown, TakeBack
from bot.table.status import Status
from bot.table.view import without_cards
from bot.table.votes import Ballot, EndMatch, Pause, Replace
from tests.support.moments import ONE_OF_FOUR, moments
from tests.support.tables import PEOPLE, A, B, C, F, Felt

# What the chat has behind a command, which any player can send.
BY_COMMAND = {Pause: "pause", EndMatch: "endgame", Leave: "leave", HoldSeat: "partner"}
BY_COMMAND |= {JoinQueue: "next", Concede: "concede", Replace: "replace", ToTheEvent: "cup"}


def test_apply_accepts_every_action_that_is_offered():
    met = Counter()
    for number, felt in enumerate(moments()):
        for person in {*PEOPLE[number % 4 :: 4], felt.table.people.get(felt.table.awaited, A)}:
            actor = Actor(person, Role((number // 3 + person.id) % 3))
            view = felt.view(person)
            offered, seat = actions.offered(view, actor), view.seat_of(person.id)
            plain = {
                a for kind in set(map(type, offered)) for a in kind.in_sight(view, actor, seat)
            }
            assert set(actions.in_sight(view, actor)) == plain <= set(offered)
            for action in offered:
                actions.apply(felt.table, actor, action, felt.context)
                met[type(action)] += 1
    assert set(actions.KINDS) - met.keys() == {PlayCard, GetSeat, AcceptInvitation}


def in_the_chat(felt, person):
    """Every action on a button that this person can bring up."""
    words = words_for("en")
    scene, own = Scene(felt.view(), words), Scene(felt.view(person), words)
    if felt.table.status is Status.LOBBY:
        account = Account(person.id, None, person.name)
        pages = (menu.FRONT, *menu.SECTIONS, *CHOICES)
        screens = [lobby.lobby(own, "bot", person if felt.table.host else None, {}, None)]
        screens += [options.of_a_lobby(page, own, account) for page in pages]
    elif felt.table.is_open:
        screens = [public.table(scene, "bot", False, None), questions.whom_to_replace(scene, None)]
        if own.table.own:
            screens.append(hand.hand(own, [], None))
            screens.append(questions.ask_to_concede(scene, own.own.seat % 2, None))
    else:
        screens = [results.ending(scene, False)] if felt.table.result else []
    found = set()
    for screen in [*screens, queue.whole(scene)]:
        for button in (each for row in screen.keyboard for each in row if each.data):
            with suppress(Refused):  # One of the chat's own.
                found.add(Callback.parse(button.data).action())
    return found | {Sit(), JoinQueue(False)} if GetSeat() in found else found


def pictured(felt, person, labelled, language="en"):
    view = felt.view(person)
    renderer = Renderer(without_cards(view), words_for(language), None, labelled)
    return renderer.picture(person.id, view.seat_of(person.id), view.own)


def test_the_buttons_that_the_app_keeps_from_card_to_card_are_never_stale():
    kept = Labelled()
    for felt in moments()[::2]:
        assert pictured(felt, A, kept) == pictured(felt, A, Labelled())


def in_the_app(felt, person, language):
    picture = pictured(felt, person, Labelled(), language)
    buttons = [*picture.buttons, *picture.menu, *(b for o in picture.options for b in o.buttons)]
    buttons += [picture.warning.no] if picture.warning else []
    return {
        actions.decode(b.do.split(":")) for b in buttons if b.do != "hint" and "review" not in b.do
    }


def same_either_way(felt, action):
    """A frontend may leave out the choice that is made already, and word a seat its own way."""
    if isinstance(action, SetOption):
        return SetOption(action.key, "")
    return Sit() if isinstance(action, Sit) else action


def test_the_app_has_a_button_for_all_that_the_chat_offers_and_the_chat_for_all_that_is_offered():
    assert set(BY_COMMAND.values()) <= COMMANDS.keys()
    for number, felt in enumerate(moments()[::2]):
        person = PEOPLE[number % 3 if number % 2 else number // 2 % 8]
        offered = {same_either_way(felt, a) for a in felt.offered(person)}
        offered = {action for action in offered if type(action) not in (Move, Browse)}
        app = in_the_app(felt, person, LANGUAGES[number % len(LANGUAGES)])
        assert {same_either_way(felt, action) for action in app} == offered
        chat = {same_either_way(felt, action) for action in in_the_chat(felt, person)}
        missing = {type(action) for action in offered - chat} - BY_COMMAND.keys()
        missing -= {LayDown, TakeBack}  # The chat keeps to one tap a card.
        if felt.table.invitation:  # The link itself is shown, and withdrawn while it has a use.
            missing -= {Invite, Withdraw}
        if felt.table.votes:  # The first question takes the room that there is.
            missing -= {Ballot}
        if felt.table.rules.players == 6:  # A side's one button is Join, while that gives a seat.
            missing -= {SitAsPartner}
        assert not missing


def test_a_button_reads_back_as_its_action_in_both_frontends():
    for action in {a for felt in moments()[::3] for p in (A, B, F) for a in felt.offered(p)}:
        assert actions.decode(actions.encode(action)) == action
        data = data_for(action, 2**31 - 1)
        assert Callback.parse(data).action() == action and len(data.encode()) <= 64


@pytest.mark.parametrize(
    ("chat", "page", "action"),
    [
        ("j:1", "sit", Sit()),
        ("j:1:1", "sit:1", Sit(1)),
        ("s:1", "start", Start()),
        ("o:1:bam:True", "option:bam:True", SetOption("bam", "True")),
        ("qj:1:1", "queue:1", JoinQueue(True)),
        ("iv:1:0", "withdraw", Withdraw()),
        ("x:1:3", "agree-replace:3", Replace(C.id)),
        ("u:1", "put-back", PutBack()),
        ("cc:1:2:hand:0", "concede:hand:2:0", Concede(Stake.HAND, 2, 0)),
    ],
)
def test_a_released_button_still_means_what_it_did(chat, page, action):
    assert Callback.parse(chat).action() == actions.decode(page.split(":")) == action
    assert data_for(action, 1) == chat


def test_every_word_that_a_released_page_sends_is_still_an_action():
    for words in (
        "sit-with:1", "pair:1", "leave-queue", "invite", "rematch", "add-computer", "leave",
        "pause", "remove-computer", "come-back", "hold-seat", "concede:match:1", "play-on",
        "resume", "agree-end",
    ):  # fmt: skip
        assert ":".join(actions.encode(actions.decode(words.split(":")))) == words


@pytest.mark.parametrize(
    "words", ["", "dance", "sit:x", "sit:9", "pair", "pair:-1", "pair:" + "9" * 40]
)
def test_a_forged_button_is_refused(words):
    with pytest.raises(Refused, match="unknown-button"):
        actions.decode(words.split(":"))


def test_no_action_has_a_computer_play_a_deal_of_a_series_or_ends_it():
    felt = Felt(replace(ONE_OF_FOUR, seating=Seating.FIXED, reveal=Reveal.ON_RELEASE), points=1)
    felt.begin(A)
    felt.play_until(lambda table: table.awaited and table.move_number > 1)
    fields, tried = ("0", "1", "12", "hand", "match"), set()
    for kind in actions.KINDS:
        for words in (each for size in range(4) for each in product(fields, repeat=size)):
            with suppress(Refused):
                action = actions.decode([kind.__struct_config__.tag, *words])
                tried.add(kind)
                after = actions.apply(felt.table, Actor(A), action, felt.context).table
                assert (after.awaited, after.move_number) == (A.id, felt.table.move_number), action
    assert set(actions.KINDS) - tried == {PlayCard}
