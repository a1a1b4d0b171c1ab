"""The button that opens a table in the Mini App."""

from dataclasses import dataclass

from bot.chat.screens.screen import Button, WebApp
from bot.locales import Words
from bot.wording.links import private_link

ASKS_FOR_THE_APP = "app-"  # Before a table's code, in the link to the private chat.


@dataclass(frozen=True, slots=True)
class App:
    address: str
    bot: str
    main: bool  # BotFather knows it, so a link in a group can open it.

    def button(self, code: str, private: bool, words: Words) -> Button:
        label = words("button-mini-app")
        if self.main:  # Desktop may answer a `web_app` button with the page that it has open.
            return Button(label, url=f"https://t.me/{self.bot}?startapp={code}")
        if private:
            return Button(label, web_app=WebApp(f"{self.address}?table={code}"))
        return Button(label, url=private_link(self.bot, ASKS_FOR_THE_APP + code))
