"""Hokm for Telegram."""
