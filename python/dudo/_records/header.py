"""The lines at the top of a record, and the quoting that all of its lines share."""

import dataclasses
import json
import re
from typing import Any

from dudo import _checks
from dudo._errors import InputError
from dudo._game.rules import OPTIONS, Rules
from dudo._records.transcript import FORMAT_VERSION

QUOTED = r'"(?:\\.|[^"\\])*"'
NAME_SEPARATOR = r"[,;]| (?:and|&|vs\.?) "
HAND_VERB = r"\b(?:rolls?|rolled|has|had|holds|hand)\b"

_KEYS = (
    *("rules", "players", "dice", "seed", "opener", "had palifico", "faces", "wild claims"),
    *("wild", "order", "penalty", "next opener", "palifico", "calza"),
)
_SETTING = re.compile(
    rf"({'|'.join(key.replace(' ', '[ _-]') for key in _KEYS)})"
    rf"(?: ?[:=] ?| (?!.*{HAND_VERB}))(.*)",
    re.IGNORECASE,
)
_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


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

    def read(self, line: str) -> bool:
        """Take in a line, if it is one of the header's."""
        if found := re.fullmatch(r"dudo record[ :,]*(?:v|version ?)?(\d{1,9})?", line, re.I):
            if int(found[1] or FORMAT_VERSION) != FORMAT_VERSION:
                raise InputError(f"this version of dudo reads only format {FORMAT_VERSION}")
        elif found := re.fullmatch(rf'note ({QUOTED}|[^:"]+?) ?: ?(.*)', line, re.I):
            self.notes[unquoted(found[1])] = unquoted(found[2])
        elif found := _SETTING.fullmatch(line):
            key = re.sub("[ -]", "_", found[1].lower())
            if key in self._given:
                raise InputError(f"{found[1]} is given twice")
            self._given.add(key)
            self._set(key, found[2].rstrip(".,;"))
        return found is not None

    def _set(self, key: str, value: str) -> None:
        word = value.lower().replace(" ", "-")
        match key:
            case "rules":
                self.rules = _checks.one_of(key, word, Rules.preset_names())
            case "players" if value.isdecimal():
                self.players = _number(key, value)
            case "players":
                names = _names(value)
                # Nobody plays alone, so one name with spaces in it is a list.
                self.names = names[0].split() if len(names) == 1 else names
            case "dice":
                counts = re.split("[ ,;]+", value.lower().removesuffix(" each"))
                self.dice = [_number(key, count) for count in counts]
            case "seed":
                self.seed = None if word in ("", "none") else _checks.seed(_number(key, value))
            case "opener":
                self.opener = unquoted(value)
            case "had_palifico":
                self.had_palifico = _names(value)
            case "faces" | "wild":
                self.options[key] = None if (key, word) == ("wild", "none") else _number(key, value)
            case "palifico" | "calza":
                self.options[key] = _SWITCHES[_checks.one_of(key, word, list(_SWITCHES))]
            case _:
                self.options[key] = _checks.one_of(key, word, OPTIONS[key])


def unquoted(text: str) -> str:
    if not re.fullmatch(QUOTED, text):
        return text
    try:
        return str(json.loads(text))
    except ValueError:
        raise InputError(f"cannot read {text}: inside quotes, write a backslash twice") from None


def _number(key: str, text: str) -> int:
    if not text.isdecimal() or len(text) > 20:
        raise InputError(f"{key} must be a whole number, not {text!r}")
    return int(text)


def _names(text: str) -> list[str]:
    pieces = re.findall(rf"({QUOTED}|(?:(?!{NAME_SEPARATOR})[^\"])+)|{NAME_SEPARATOR}", text, re.I)
    names = [piece.strip() for piece in pieces if piece.strip()]
    return [unquoted(name) for name in names]
