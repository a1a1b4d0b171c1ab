"""Lobbies, seats, moves, the clock, results, and who may do what. Nothing here knows a face."""
