"""Makes each message match its screen, within Telegram's budgets."""
