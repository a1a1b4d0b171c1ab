"""Cups: a group's tournaments, which open their own tables."""
