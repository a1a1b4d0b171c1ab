"""The rules of Hokm as immutable values and pure functions."""
