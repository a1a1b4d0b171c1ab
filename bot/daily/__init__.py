"""Four deals a day, the same for everyone, each played once beside three experts."""
