"""The Mini App: a live table in a page, and the socket that feeds it."""
