"""People who use the bot as people do: by reading messages and tapping labels."""

import re
from dataclasses import dataclass
from functools import cache

from bot.sandbox.model import Chat, Message, User

CARD = re.compile("(10|[2-9JQKA])([♠♥♦♣])")
CALL = re.compile(r"([^\W\d]+ )?[♠♥♦♣]")
LETTERS = dict(zip("♠♥♦♣", "SHDC", strict=True))
PLAYABLE = "▸"
_INVISIBLE = re.compile("[\ufe0f\u200e\u200f\u2060\u2066-\u2069]")


@cache
def plain(text):
    return _INVISIBLE.sub("", text or "")


def cards_in(text):
    return [rank.replace("10", "T") + LETTERS[suit] for rank, suit in CARD.findall(plain(text))]


def labels(message):
    return [plain(label) for label in message.labels]


def moves_on(message):
    """The buttons that a hand offers as moves just now."""
    buttons = [button for row in message.keyboard for button in row]
    yes = [button for button in buttons if button["text"] == "Yes, this card"]
    return yes or [button for button in buttons if _is_a_move(button["text"])]


@cache
def _is_a_move(label):
    choice = plain(label).startswith(("Keep ", "Take the next")) or CALL.fullmatch(plain(label))
    return bool(choice) or label.startswith(PLAYABLE)


def find_button(messages, label):
    for message in reversed(messages):
        buttons = [button for row in message.keyboard for button in row]
        exact = [b for b in buttons if plain(b["text"]).lstrip(PLAYABLE + "✅") == label]
        if found := exact or [b for b in buttons if label in plain(b["text"])]:
            return message, found[0]
    return None


@dataclass(eq=False)
class Person:
    club: object
    user: User

    @property
    def name(self):
        return self.user.name

    @property
    def private(self) -> Chat:
        return self.club.world.chats[self.user.id]

    def sees(self, chat=None):
        chats = [chat] if chat else [self.private, *self.club.groups]
        seen = [m for c in chats if not c.upgraded_to for m in c.seen_by(self.user)]
        return sorted(
            (m for m in seen if m.sender.is_bot and m.sender.name == "Hokm"), key=lambda m: m.order
        )

    @property
    def hands(self) -> list[Message]:
        """The messages with buttons that only this person sees."""
        own = (m for m in self.sees() if m.receiver or m.chat is self.private)
        return [m for m in own if any("🎓" not in label for label in m.labels)]

    @property
    def hand(self) -> Message:
        return self.hands[-1]

    @property
    def cards(self):
        return cards_in(" ".join(each for each in self.hand.labels if not each.startswith("Keep")))

    def offered(self):
        """The hand on which this person may move now, and its moves."""
        return next(((m, moves_on(m)) for m in reversed(self.hands) if moves_on(m)), None)

    async def says(self, text, chat=None, **how):
        """Returns the text of the last message that the bot then posts in that chat."""
        chat = chat or self.club.group
        said = self.club.world.say(self.user, chat, text, **how)
        await self.club.settle()
        later = [m for m in self.sees(chat) if m.order > said.order]
        return plain(later[-1].text) if later else None

    async def opens_the_bot(self):
        await self.says("/start", self.private)

    async def taps(self, label, on=None):
        """Returns the toast. A link is followed."""
        found = find_button([on] if on else self.sees(), label)
        assert found, f"{self.name} sees no {label!r} in {[labels(m) for m in self.sees()]}"
        return await self.presses(*found)

    async def turns(self, menu, label):
        """Tap, and wait for the menu to change."""
        before = menu.text, menu.keyboard
        toast = await self.taps(label, menu)
        await self.club.until(lambda: (menu.text, menu.keyboard) != before)
        return toast

    async def opens(self, asking):
        """The menu that comes of this command or tap."""
        old = self.sees()
        await asking

        def menus():
            return [m for m in self.sees() if m not in old and "⚙" in m.text.partition("\n")[0]]

        await self.club.until(menus)
        return menus()[-1]

    async def finds(self, menu, name):
        """Look through a menu's lists for a button."""
        sections = ["📜", "💡", "🃏", "🏆"]
        while not find_button([menu], name):
            if find_button([menu], "↩"):
                await self.turns(menu, "↩")
            elif find_button([menu], section := sections.pop(0)):
                await self.turns(menu, section)

    async def sets(self, menu, *settings):
        """Each is a switch to turn on, or `Name: value`. Returns the last toast."""
        for setting in settings:
            name, _, value = setting.partition(": ")
            await self.finds(menu, f"{name}:")
            await self.turns(menu, f"{name}:")
            toast = await self.turns(menu, value or "on")
        return toast

    async def presses(self, message, button):
        answer = button
        if "callback_data" in button:
            tap = self.club.world.tap(self.user, message, button["callback_data"])
            await self.club.until(lambda: tap.answer)
            answer = tap.answer
        if "url" in answer:
            self.club.world.follow_link(self.user, answer["url"])
        await self.club.settle()
        return "" if answer is button else plain(answer.get("text"))
