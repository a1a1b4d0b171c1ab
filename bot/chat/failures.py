"""What a failed call means for us."""

from enum import StrEnum


class Failure(StrEnum):
    FLOOD = "flood"
    UNREACHABLE = "unreachable"  # The call had no effect.
    UNCERTAIN = "uncertain"  # The call may have worked.
    NOT_MODIFIED = "not-modified"
    MESSAGE_GONE = "message-gone"
    MIGRATED = "migrated"
    CANNOT_POST = "cannot-post"
    GROUP_GONE = "group-gone"
    SECOND_COPY = "second-copy"
    BAD_TOKEN = "bad-token"  # Also an unknown method: both are 404.
    REFUSED = "refused"


_MEANINGS = {
    Failure.NOT_MODIFIED: ("message is not modified",),
    Failure.MESSAGE_GONE: ("message to edit not found", "message can't be edited"),
    Failure.GROUP_GONE: ("bot was kicked", "bot is not a member", "group chat was deleted"),
    Failure.CANNOT_POST: (
        "message thread not found",
        "topic_closed",
        "topic_deleted",
        "not enough rights",
        "have no rights",
        "chat not found",
    ),
}


def meaning_of(description: str, forbidden: bool) -> Failure:
    """For a 400, or a 403 if `forbidden`."""
    for failure, phrases in _MEANINGS.items():
        if any(phrase in description.lower() for phrase in phrases):
            return failure
    return Failure.CANNOT_POST if forbidden else Failure.REFUSED
