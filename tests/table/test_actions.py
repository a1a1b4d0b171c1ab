"""What is offered is accepted, both frontends show it, and its buttons read back as itself."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from bot.chat.callbacks import Callback, data_for
from bot.chat.handlers.router import COMMANDS
from bot.chat.screens import guides, hand, lobby, queue, results
from bot.chat.screens import table as public
from bot.chat.screens.scene import Scene
from bot.game.rules import CHOICES
from bot.locales import LANGUAGES, words_for
from bot.miniapp.buttons import Labelled
from bot.miniapp.pictures import Renderer
from bot.table import actions, reservations
from bot.table.conceding import Concede
from bot.table.events import Stake
from bot.table.invitations import AcceptInvitation, Invite, Withdraw
from bot.table.lobby import Browse, HoldSeat, SetOption, Start
from bot.table.model import Outcome
from bot.table.next_match import JoinQueue
from bot.table.people import Actor, Role
from bot.table.play import Move, PlayCard, PutBack
from bot.table.policy import Policy, Seating
from bot.table.refusal import Refused
from bot.table.seating import Leave, Sit
from bot.table.status import Status
from bot.table.view import without_cards
from bot.table.votes import EndMatch, Pause, Replace
from bot.table.waiting import Party
from tests.support.tables import PEOPLE, A, B, C, F, Felt, G, H, next_step

PLAYERS = PEOPLE[:5]
QUEUES = ((), (), (Party((F,), True),), (Party((F, G)), Party((H,))))
WEIGHTS = {Start: 0.3, EndMatch: 0.5, Sit: 3, HoldSeat: 3}
# What the chat has behind a command, which any player can send.
BY_COMMAND = {Pause: "pause", EndMatch: "endgame", Leave: "leave", HoldSeat: "partner"}
BY_COMMAND |= {JoinQueue: "next", Concede: "concede", Replace: "replace"}


def walk(seed):
    """People do at random what they are offered, while computers play and clocks run out."""
    rng = Random(seed)
    rules = {key: rng.choice(values) for key, values in CHOICES.items()} | {"points": 1}
    strict, rules["turn_seconds"] = seed % 7 == 0, rng.choice([0, 60])
    seating = [Seating.OPEN, Seating.OPEN, Seating.INVITED, Seating.OPEN, Seating.FIXED][seed % 5]
    felt = Felt(Policy(seating, pauses=not strict, votes=not strict), seed=seed, **rules)
    if seating is Seating.FIXED:
        felt.begin(A, B)
    elif seating is Seating.INVITED:
        felt.run(felt.seated(A))
    for _ in range(24):
        table, person, roll = felt.table, rng.choice(PLAYERS), rng.random()
        if seating is Seating.OPEN and roll < 0.2:
            free = [party for party in rng.choice(QUEUES) if party.people[0].id not in table.cast]
            felt.run(Outcome(reservations.held_for(table, tuple(free), felt.now)))
            felt.queue = tuple(p for p in free if p.people[0].id not in felt.table.expected)
        elif table.invitation and roll < 0.3:
            with suppress(Refused):
                felt.does(person, AcceptInvitation(table.invitation))
        elif table.awaited and roll < 0.4:
            felt.dozes(table.people[table.awaited])
        elif table.status is Status.PLAYING and roll < 0.55:
            felt.run(next_step(table, felt.now, rng))
        elif offered := felt.offered(person):
            kinds = [*dict.fromkeys(map(type, offered))]
            [kind] = rng.choices(kinds, [WEIGHTS.get(each, 1) for each in kinds])
            felt.does(person, rng.choice([each for each in offered if type(each) is kind]))
        felt.wait(rng.choice([1, 1, 200]))
        if rng.random() < 0.3:
            felt.waits_for_ever()
        yield felt.copy()
        if not felt.table.is_open:
            return


@cache
def moments():
    """With three that a walk seldom reaches."""
    holding, revoking = (
        Felt.lobby(A, B),
        Felt.match(A, B, hands=("KH", "2H AC"), trump="S KH", revoke="forfeit"),
    )
    holding.does(A, HoldSeat())
    revoking.does(B, Move(2, "AC"))
    deserted = Felt.match(A, B)
    deserted.does(B, Leave())
    deserted.waits_for_ever()
    return [
        *[holding] * 4,
        *[deserted] * 8,
        *[revoking] * 4,
        *(felt for seed in range(35) for felt in walk(seed)),
    ]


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
    assert set(actions.KINDS) - met.keys() == {PlayCard, Browse, AcceptInvitation}


def in_the_chat(felt, person):
    """Every action on a button that this person can bring up."""
    words = words_for("en")
    scene, own = Scene(felt.view(), words), Scene(felt.view(person), words)
    if felt.table.status is Status.LOBBY:
        screens = [lobby.lobby(own, "bot", page, as_a_guest=False) for page in (False, True)]
    elif felt.table.is_open:
        screens = [public.table(scene, "bot", False, False), guides.whom_to_replace(scene)]
        if own.table.own:
            screens.append(hand.with_table(screens[0], own, confirming=False))
            screens.append(guides.ask_to_concede(scene, own.own.seat % 2))
    else:
        screens = [results.ending(scene, False)] if felt.table.result else []
    found = set()
    for screen in [*screens, queue.whole(scene)]:
        for button in (each for row in screen.keyboard for each in row if each.data):
            with suppress(Refused):  # One of the chat's own.
                found.add(Callback.parse(button.data).action())
    return found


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
        offered = {same_either_way(felt, a) for a in felt.offered(person) if type(a) is not Move}
        app = in_the_app(felt, person, LANGUAGES[number % len(LANGUAGES)])
        assert {same_either_way(felt, action) for action in app} == offered
        chat = {same_either_way(felt, action) for action in in_the_chat(felt, person)}
        missing = {type(action) for action in offered - chat} - BY_COMMAND.keys()
        if felt.table.invitation:  # The link itself is shown, and withdrawn while it has a use.
            missing -= {Invite, Withdraw}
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
