"""The lines at the top of a record."""

import dataclasses
import re
from collections.abc import Mapping
from typing import Any

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.rules import Rules
from dudo._records.grammar import HOLDS
from dudo._records.lines import QUOTED, unquoted
from dudo._records.transcript import FORMAT_VERSION

NAME_SEPARATOR = r"[,;]| (?:and|&|vs\.?) "

_OPTIONS = {option.name: option for option in Rules.options()}
KEYS = ("rules", "players", "dice", "seed", "opener", "had_palifico", *_OPTIONS)

_SETTING = re.compile(
    rf"({'|'.join(key.replace('_', '[ _-]') for key in sorted(KEYS, key=len, reverse=True))})"
    rf"(?: ?[:=] ?| (?!.*{HOLDS}))(.*)",
    re.IGNORECASE,
)


@dataclasses.dataclass
class Header:
    rules: str = "dudo"
    options: dict[str, Any] = dataclasses.field(default_factory=dict)
    names: list[str] = dataclasses.field(default_factory=list)
    players: int | None = None
    dice: list[int] = dataclasses.field(default_factory=list)
    seed: int | None = None
    opener: str | None = None
    had_palifico: list[str] = dataclasses.field(default_factory=list)
    notes: dict[str, str] = dataclasses.field(default_factory=dict)
    _given: set[str] = dataclasses.field(default_factory=set)

    def read(self, line: str) -> str | None:
        """Take in a line and return its key, if it is one of the header's."""
        if found := re.fullmatch(r"dudo record[ :,]*(?:v|version ?)?(\d{1,9})?", line, re.I):
            if int(found[1] or FORMAT_VERSION) != FORMAT_VERSION:
                raise InputError(f"this version of dudo reads only format {FORMAT_VERSION}")
            return "format"
        if found := re.fullmatch(rf'note ({QUOTED}|[^:"]+?) ?: ?(.*)', line, re.I):
            self.notes[unquoted(found[1])] = unquoted(found[2])
            return f"note {unquoted(found[1])}"
        if found := _SETTING.fullmatch(line):
            key = re.sub("[ -]", "_", found[1].lower())
            if key in self._given:
                raise InputError(f"{found[1]} is given twice")
            self._given.add(key)
            self._set(key, found[2].rstrip(".,;"))
            return key
        return None

    def game_rules(self, changes: Mapping[str, Any]) -> Rules:
        """The rules, as they would be with these lines added."""
        return Rules.preset(self.rules, **{**self.options, **changes})

    def _set(self, key: str, value: str) -> None:
        word = re.sub("['\u2019]", "", value.lower().replace(" ", "-"))
        match key:
            case "rules":
                self.rules = checks.one_of(key, word, Rules.preset_names())
            case "players" if value.isdecimal():
                self.players = checks.integer(key, _number(key, value), 2, _core.MAX_PLAYERS)
            case "players":
                names = _names(value)
                # Nobody plays alone, so one name with spaces in it is a list.
                self.names = names[0].split() if len(names) == 1 else names
            case "dice":
                counts = re.split("[ ,;]+", value.lower().removesuffix(" each"))
                self.dice = [_number(key, count) for count in counts]
            case "seed":
                self.seed = None if word in ("", "none") else checks.seed(_number(key, value))
            case "opener":
                self.opener = unquoted(value)
            case "had_palifico":
                self.had_palifico = _names(value)
            case _:
                self.options[key] = _OPTIONS[key].read(value)


def _number(key: str, text: str) -> int:
    if not text.isdecimal() or len(text) > 20:
        raise InputError(f"{key} must be a whole number, not {text!r}")
    return int(text)


def _names(text: str) -> list[str]:
    pieces = re.findall(rf"({QUOTED}|(?:(?!{NAME_SEPARATOR})[^\"])+)|{NAME_SEPARATOR}", text, re.I)
    names = [piece.strip() for piece in pieces if piece.strip()]
    return [unquoted(name) for name in names]
