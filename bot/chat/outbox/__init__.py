"""Sends messages within Telegram's budgets, the most pressing first."""
