"""Turns what a person did on the table's screen into an action."""

from collections.abc import Awaitable, Callable

from bot.directory import Directory, TelegramId
from bot.miniapp.coaching import Coaching
from bot.miniapp.pictures import REACTIONS, between_hands, position
from bot.miniapp.protocol import Act, Done, MakeMove
from bot.miniapp.subscribers import Subscribers, Viewer
from bot.miniapp.text import PageText
from bot.runtime.actions import Actions
from bot.runtime.tables import Tables
from bot.table.action import Action
from bot.table.actions import decode
from bot.table.invitations import Invite
from bot.table.model import Table
from bot.table.next_match import (
    AboutThePlayers,
    JoinQueue,
    LeaveQueue,
    NextDeal,
    PairUp,
    ToTheEvent,
)
from bot.table.people import NOT_STORED, Actor, Role
from bot.table.refusal import Refused
from bot.table.seating import Leave
from bot.table.shortcuts import TakeBack
from bot.table.viewing import table_view
from bot.wording import links
from bot.wording.pool import PLAYERS

BEATS_BETWEEN_REACTIONS = 2

# For a person, a table and a language: the id of an invitation for Telegram's share sheet.
Prepare = Callable[[TelegramId, Table, str], Awaitable[str | None]]


class Requests:
    def __init__(
        self,
        bot: str,
        tables: Tables,
        directory: Directory,
        actions: Actions,
        subscribers: Subscribers,
        coaching: Coaching,
        prepare: Prepare,
        beat: float,
    ) -> None:
        self._bot = bot
        self._directory = directory
        self._actions = actions
        self._subscribers = subscribers
        self._coaching = coaching
        self._prepare = prepare
        self._beat = beat
        self._now = tables.clock.now

    async def move(self, viewer: Viewer, asked: MakeMove) -> Done:
        number = asked.at.rpartition(":")[2]
        if asked.at != position(viewer.table.code, number):
            raise Refused("moved-on")
        move = decode(["move", number, asked.move, str(int(asked.confirmed))])
        if (await self._perform(viewer, move)).this_turn.picked is None:
            viewer.connection.socket.refund()
        return Done(asked.id)

    async def act(self, viewer: Viewer, asked: Act) -> Done:
        match said := asked.do.split(":"):
            case ["hint"]:
                return await self._coaching.hint(viewer, asked.id)
            case ["review", number] if number.isdecimal() and len(number) <= 3:
                self._coaching.review(viewer, int(number))
                return Done(asked.id)
            case ["react", reaction] if reaction in REACTIONS:
                self._react(viewer, reaction)
                return Done(asked.id)
        action = decode(said)
        table = await self._perform(viewer, action)
        await self._subscribers.bring(viewer, table)
        match action:
            case Invite() if table.invitation:
                link = links.invitation(self._bot, table.invitation)
                user, words = viewer.connection.launch.user, viewer.words
                share = await self._prepare(user, table, words.language)
                return Done(asked.id, link=links.to_share(link, words), share=share)
            case Leave() if table.among_strangers:
                return Done(asked.id, go="home")
            case AboutThePlayers():
                return Done(asked.id, go=f"pool/{PLAYERS}/{table.code}")
            case JoinQueue() | PairUp():
                text = PageText(self._actions.views_of(table)(None), viewer.words)
                return Done(asked.id, text.place_in_line(viewer.person, "app-queued"))
            case NextDeal() if not table.is_open:
                return Done(asked.id, go="daily")
            case ToTheEvent():
                return Done(asked.id, go=f"cup/{table.policy.part_of}")
            case TakeBack():
                return Done(asked.id, viewer.words("app-taken-back"))
            case LeaveQueue():
                return Done(asked.id, viewer.words("you-left-queue"))
        return Done(asked.id)

    async def _perform(self, viewer: Viewer, action: Action) -> Table:
        """A link can be passed on, so it vouches only that its holder may watch."""
        table, launch = viewer.table, viewer.connection.launch
        if table.is_open and viewer.person is not None and viewer.person in table.seated:
            person = table.people[viewer.person]
        else:  # They may have been forgotten since we met them.
            person = (await launch.account(self._directory)).person
        actor = Actor(person, user=launch.user)
        if action.joins and person.id == NOT_STORED:  # Nobody is stored for trying a closed door.
            actor = await self._actions.admit(table, actor, action)
            if actor.role < Role.MEMBER:
                raise actor.not_a_member()
            newcomer = await launch.account(self._directory)
            actor = Actor((await self._directory.enrol(newcomer)).person, actor.role, launch.user)
        return await self._actions.perform(table.id, actor, action)

    def _react(self, viewer: Viewer, reaction: str) -> None:
        table, person, now = viewer.table, viewer.person or NOT_STORED, self._now()
        table.own_seat(person)
        if not between_hands(table_view(table, person)):
            raise Refused("no-signals")
        if now < viewer.connection.may_react_at:
            raise Refused("slow-down")
        viewer.connection.may_react_at = now + BEATS_BETWEEN_REACTIONS * self._beat
        self._subscribers.react((table.id, person), reaction)
