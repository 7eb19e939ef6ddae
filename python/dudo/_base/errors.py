"""The exceptions that the package raises."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

__all__ = [
    "BotError",
    "DudoError",
    "FileError",
    "IllegalMoveError",
    "InputError",
    "MissingExtraError",
    "NoSolutionError",
    "RecordWarning",
    "SaveWarning",
    "TooLargeError",
]


class DudoError(Exception):
    """The base of every error that this package raises on purpose, apart from TypeError."""


class InputError(DudoError, ValueError):
    """A bad value. The message names it, and what is allowed."""


class IllegalMoveError(InputError):
    """A move that the rules forbid. Nothing has changed."""


class TooLargeError(InputError):
    """Work that is refused because it would not fit in time or memory."""


class FileError(InputError):
    """A file that is damaged, or is not what it should be."""


class NoSolutionError(InputError):
    """No solved match is shipped or cached for these rules."""


class SaveWarning(UserWarning):
    """A result, a checkpoint or the cache was not written where it should have been.

    Args:
        message: What happened.
        path: The file that was asked for, if the warning is about a result.
        saved_to: Where that result is instead, if anywhere.
        failed: False if nothing went wrong: the file was kept because it is the better one.
    """

    def __init__(
        self,
        message: str = "",
        path: Path | None = None,
        saved_to: Path | None = None,
        *,
        failed: bool = True,
    ) -> None:
        super().__init__(message)
        self.path, self.saved_to, self.failed = path, saved_to, failed


class BotError(InputError):
    """A bot raised, or played an illegal move. The message has its name and the position."""


class MissingExtraError(DudoError, ImportError):
    """A feature needs a package that is not installed."""

    @classmethod
    @contextlib.contextmanager
    def unless_installed(cls, extra: str) -> Iterator[None]:
        """Turn a failed import in the block into this error, which names the extra to install.

        Args:
            extra: Its name, such as "plot".
        """
        try:
            yield
        except ModuleNotFoundError as error:
            raise cls(
                f"this needs {error.name}, from the '{extra}' extra: "
                f'run pip install ".[{extra}]" in a clone of dudo'
            ) from error


class RecordWarning(UserWarning):
    """A line of a record that was read one way, and may have been meant in another."""
