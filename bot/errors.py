"""Errors that are shown to someone as a sentence, without a traceback."""


class SetupError(Exception):
    """The operator must act. The message names the cause and the fix, and holds no secret."""

    status = 2


class ServiceDown(SetupError):
    """Something that the bot needs is down. Starting again may work, so the exit status differs."""

    status = 1


class LostOwnership(Exception):
    """Another process has taken over the job that this one was running."""
