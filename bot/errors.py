"""The error that an operator can fix."""


class SetupError(Exception):
    """Its message is one line with the cause and the fix, and is shown without a traceback."""
