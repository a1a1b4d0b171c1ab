"""A bare python-telegram-bot application: default settings, no game and no database."""

import itertools
import os

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import Application, CallbackQueryHandler, ContextTypes

EDITS = itertools.count()
KEYBOARD = InlineKeyboardMarkup(
    [[InlineKeyboardButton("10♠️", callback_data="p:1:1:0:0:0")] * 2] * 4
)


async def on_tap(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
    query = update.callback_query
    assert query and query.message
    await query.answer()
    for message_id in (1, 2, 3):
        text = f"Edit {next(EDITS)}\n" + "Player A  K♥️\n" * 8
        await context.bot.edit_message_text(
            text, query.message.chat.id, message_id, reply_markup=KEYBOARD
        )


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["BOT_TOKEN"])
    application = builder.base_url(os.environ["TELEGRAM_API_URL"] + "/bot").build()
    application.add_handler(CallbackQueryHandler(on_tap))
    application.run_polling()
