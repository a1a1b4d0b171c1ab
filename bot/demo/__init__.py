"""`hokm demo`: the real bot on the stand-in, with a chat page in the browser."""
