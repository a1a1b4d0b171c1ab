"""Screens: pure functions from what a viewer may know to a message."""
