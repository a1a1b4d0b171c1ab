"""Tables that people open in a chat: lobbies, the queue and rematches."""
