"""Turns updates into commands, and answers them."""
