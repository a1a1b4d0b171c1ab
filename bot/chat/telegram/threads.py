"""The part of a chat that a message is in."""

from typing import Any, NamedTuple


class Thread(NamedTuple):
    topic: int = 0  # Of a forum, or of a private chat.
    post: int = 0  # The channel's post that it is a comment on.

    def parameters(self, reply_to: int | None = None) -> dict[str, Any]:
        """What sends a message there. Nothing but a reply stays among a post's comments."""
        quoted = self.post or reply_to
        quote = {"message_id": quoted, "allow_sending_without_reply": True} if quoted else None
        return {"message_thread_id": self.topic or None, "reply_parameters": quote}


MAIN = Thread()
