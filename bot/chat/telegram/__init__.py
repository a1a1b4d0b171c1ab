"""The Bot API: calls, updates, and what its errors mean."""
