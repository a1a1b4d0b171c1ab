"""The button that opens a table in the Mini App."""

from dataclasses import dataclass

from bot.chat.callbacks import SHORT_CODES, Code
from bot.chat.screens.scene import private_link
from bot.chat.screens.screen import Button, Screen, WebApp
from bot.locales import Words

ASKS_FOR_THE_APP = "app-"  # Before a table's code, in the link to the private chat.


@dataclass(frozen=True, slots=True)
class App:
    address: str
    bot: str
    main: bool  # BotFather knows it, so a link in a group can open it.

    def added_to(self, screen: Screen, code: str, private: bool, words: Words) -> Screen:
        label = words("button-open-table")
        if private:
            button = Button(label, web_app=WebApp(f"{self.address}?table={code}"))
        elif self.main:
            button = Button(label, url=f"https://t.me/{self.bot}?startapp={code}")
        else:
            button = Button(label, url=private_link(self.bot, ASKS_FOR_THE_APP + code))
        rows = list(screen.keyboard)
        last = (rows[-1][-1].data or "").partition(":")[0] if rows else None
        if last == Code.HINT:  # A hand is tall enough already.
            rows[-1] = [*rows[-1], button]
        else:  # Start stays in the lobby's last row, where the thumb expects it.
            rows.insert(-1 if last == SHORT_CODES["start"] else len(rows), [button])
        return screen._replace(keyboard=rows)
