"""Flags whose values people type in more than one way."""

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "t": 10**12}


def path(text: str) -> Path:
    """As in a shell, the `~name` of no user is an ordinary name."""
    return Path(os.path.expanduser(text))


def size(text: str) -> float:
    found = re.fullmatch(r"(\d+\.?\d*(?:e\d+)?)\s*([kmgt]?)(i?)b?", text.strip().lower())
    if not found:
        raise argparse.ArgumentTypeError(f"cannot read {text!r} as a size such as 500MB or 2GB")
    number, unit, binary = found.groups()
    return float(number) * (1024 ** list(_UNITS).index(unit) if binary else _UNITS[unit])


class _Flag(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        setattr(namespace, self.dest, self.value(values, getattr(namespace, self.dest)))

    def value(self, given: Any, before: Any) -> Any:
        return given


class Counts(_Flag):
    """Whole numbers, as `5 5` or `5,5`."""

    def value(self, given: Sequence[str], before: object) -> list[int]:
        typed = " ".join(given)
        try:
            return [int(count) for count in re.split("[ ,]+", typed.strip("()[], "))]
        except ValueError:
            message = f"expected whole numbers, such as 5 or 5,3, not {typed!r}"
            raise argparse.ArgumentError(self, message) from None


class Once(_Flag):
    """A second value might add to the first or replace it, so it is refused."""

    def value(self, given: Any, before: object) -> Any:
        if before is not None:
            raise argparse.ArgumentError(self, "given twice: put all of it after one flag")
        return super().value(given, before)


class CountsOnce(Once, Counts):
    """`Counts` that may not be repeated."""


class History(_Flag):
    """Claims as one text. Those of a repeated flag follow the earlier ones."""

    def value(self, given: str | Sequence[str], before: str | None) -> str:
        claims = given if isinstance(given, str) else " ".join(given)
        return f"{before}, {claims}" if before else claims
