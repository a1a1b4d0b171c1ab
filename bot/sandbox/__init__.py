"""A local stand-in for the Bot API, for tests, benchmarks and the demo. It is not Telegram."""
