"""The reader's warnings, as Python's."""

import warnings
from inspect import currentframe


def with_answers(messages: list[str], message: str | None) -> list[str]:
    """The puzzles' warnings, and that of their answers if it says something new."""
    return messages if message is None or message in messages else [*messages, f"in the answer, {message}"]


def warn(messages: list[str]) -> None:
    """Gives each message as a `UserWarning` on the line that called into this package."""
    for message in messages:
        frame, level = currentframe(), 1
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(message, stacklevel=level)
