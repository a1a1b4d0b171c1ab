"""Keeps each table's messages in step with it: plan, diff, apply."""
