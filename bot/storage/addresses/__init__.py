"""Reads the addresses of databases, and never repeats a part that could be a secret."""
