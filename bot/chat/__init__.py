"""Telegram: what comes in, what players see, and getting it to them."""
