"""Players' names."""

import unicodedata
from collections.abc import Iterable

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.text import plain

LONGEST_NAME = 200


def name_key(name: str) -> str:
    """What two spellings of one name share."""
    return plain(name).casefold() or name


def does(name: str, verb: str) -> str:
    """Such as "Ann loses", but "You lose": that is a person's name until they give another."""
    if name_key(name) in ("you", "i"):
        to_be = "are" if name_key(name) == "you" else "am"
        verb = {"has": "have", "is": to_be}.get(verb, verb.removesuffix("s"))
    return f"{name} {verb}"


def whose(name: str, *, alone: bool = False) -> str:
    """Such as "Ann's", but "your" and "my"; or `alone`, with no noun, "yours" and "mine"."""
    pronouns = {"you": ("your", "yours"), "me": ("my", "mine"), "i": ("my", "mine")}
    return pronouns[name_key(name)][alone] if name_key(name) in pronouns else f"{name}'s"


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with a number after each repeat: basic, basic 2, basic 3."""
    names = list(names)
    given = set(map(name_key, names))
    chosen: dict[str, str] = {}
    for name in names:
        candidate, number = name, 1
        while name_key(candidate) in chosen or (number > 1 and name_key(candidate) in given):
            number += 1
            candidate = f"{name[: LONGEST_NAME - 4]} {number}"
        chosen[name_key(candidate)] = candidate
    return tuple(chosen.values())


def seat_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """A distinct name for each seat: those given, or "Seat 0" and so on."""
    if names is None:
        return tuple(f"Seat {seat}" for seat in range(players))
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise TypeError(f"names must be a sequence with a name for each seat, not {names!r}")
    tidy = [" ".join(checks.instance("a name", name, str).split()) for name in names]
    if len(tidy) != players:
        raise InputError(f"{players} players need {players} names, not {len(tidy)}")
    for name in tidy:
        unprintable = any(unicodedata.category(letter) in {"Cc", "Cs"} for letter in name)
        if unprintable or not 1 <= len(name) <= LONGEST_NAME:
            raise InputError(f"a name must be 1 to {LONGEST_NAME} printable letters, not {name!r}")
    return distinct(tidy)
