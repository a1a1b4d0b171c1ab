"""Use cases: lobbies, seats, moves, clocks, records, and who may do what."""
