"""What a failed call means for us."""

from enum import StrEnum


class Failure(StrEnum):
    FLOOD = "flood"
    UNREACHABLE = "unreachable"  # The call had no effect.
    UNCERTAIN = "uncertain"  # The call may have worked.
    NOT_MODIFIED = "not-modified"
    MESSAGE_GONE = "message-gone"
    THREAD_GONE = "thread-gone"
    MIGRATED = "migrated"
    CANNOT_POST = "cannot-post"
    GROUP_GONE = "group-gone"
    SECOND_COPY = "second-copy"
    BAD_TOKEN = "bad-token"  # Also an unknown method: both are 404.
    REFUSED = "refused"


# The server puts some errors into words, and passes others on as Telegram's own codes.
_MEANINGS = {
    Failure.NOT_MODIFIED: ("message is not modified", "message_not_modified"),
    Failure.MESSAGE_GONE: (
        "message to edit not found",
        "message not found",
        "message can't be edited",
        "message_id_invalid",
    ),
    Failure.THREAD_GONE: (
        "message thread not found",
        "topic_deleted",
        "topic_id_invalid",
        "message to be replied not found",
    ),
    Failure.GROUP_GONE: ("bot was kicked", "bot is not a member", "group chat was deleted"),
    Failure.CANNOT_POST: (
        "topic_closed",
        "not enough rights",
        "have no rights",
        "have no write access",
        "need administrator rights",
        "chat not found",
        "_forbidden",
        "chat_restricted",
        "chat_admin_required",
        "user_banned_in_channel",
        "user_is_blocked",
        "channel_private",
        "peer_id_invalid",
    ),
}


_OF_A_PERSON = (
    "blocked by the user",
    "user is deactivated",
    "can't initiate",
    "user_is_blocked",
    "peer_id_invalid",
)
_OF_THE_CONTENT = ("can't parse", "too long", "too_long", "button", "markup", "entit", "empty")


def blames_a_person(description: str) -> bool:
    return any(phrase in description.lower() for phrase in _OF_A_PERSON)


def blames_the_content(description: str) -> bool:
    return any(phrase in description.lower() for phrase in _OF_THE_CONTENT)


def meaning_of(description: str, forbidden: bool) -> Failure:
    """For a 400, or a 403 if `forbidden`."""
    for failure, phrases in _MEANINGS.items():
        if any(phrase in description.lower() for phrase in phrases):
            return failure
    return Failure.CANNOT_POST if forbidden else Failure.REFUSED
