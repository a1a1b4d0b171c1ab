"""Stores tables and runs them: locks, timers, computers and presence."""
