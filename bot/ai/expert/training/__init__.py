"""Learns the play-out policy: `python -m bot.ai.expert.training --help`."""
