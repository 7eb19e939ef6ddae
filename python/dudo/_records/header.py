"""The lines at the top of a record."""

import contextlib
import dataclasses
import re
from collections.abc import Mapping
from typing import Any

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game import words
from dudo._game.rules import Rules
from dudo._game.text import normalised, number_of
from dudo._game.words import any_of
from dudo._records.lines import HOLDS, QUOTED, unquoted
from dudo._records.transcript import FORMAT_VERSION

NAME_SEPARATOR = r"[,;]| (?:and|&|vs\.?) "

_OPTIONS = {option.name: option for option in Rules.options()}
KEYS = ("rules", "players", "dice", "seed", "opener", "had_palifico", *_OPTIONS)
_KEYS = {key.replace("_", " "): key for key in KEYS} | words.SETTINGS

_SETTING = re.compile(
    "({})".format(any_of(_KEYS).replace(r"\ ", "[ _-]"))
    + rf"(?:( ?[:=])[ ,;]*|[,;][ ,;]*| (?:- )?(?!.*{HOLDS}))(.*)",
    re.IGNORECASE,
)
_DICE_EACH = re.compile(
    rf"([0-9]{{1,2}}|{any_of(words.NUMBERS)}) {any_of(words.DICE)} (?:each|per player|cada uno)\.?"
)
_PRESETS = {name.replace("-", " "): name for name in Rules.preset_names()} | {
    "liar dice": "liars-dice",
    "boxed perudo": "perudo-boxed",
}


def presets_in(title: str) -> tuple[set[str], str]:
    """The presets that a title names, and the rest of its words."""
    text = " ".join(re.findall(r"\w+", normalised(title).replace("'", "")))
    pattern = rf"\b{any_of(_PRESETS)}\b"
    return {_PRESETS[name] for name in re.findall(pattern, text)}, re.sub(pattern, "", text).strip()


@dataclasses.dataclass
class Header:
    """`rules` is None until a line names them."""

    rules: str | None = None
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
        if phrase := words.PHRASES.get(line.lower().rstrip(".!")):
            return self.read(phrase)
        if found := _DICE_EACH.fullmatch(line.lower()):
            return self.read(f"dice: {number_of(found[1], words.NUMBERS)}")
        if (found := _SETTING.fullmatch(line)) and (
            key := _KEYS.get(re.sub("[_-]", " ", found[1].lower()))
        ):
            if key in self._given:
                raise InputError(f"{found[1]} is given twice")
            try:
                self._set(key, found[3].rstrip(".,; "))
            except InputError:
                if found[2]:
                    raise
                return None  # Without a colon, `Dice night` is no setting.
            self._given.add(key)
            return key
        return None

    @property
    def preset(self) -> str:
        return self.rules or "dudo"

    def game_rules(self, changes: Mapping[str, Any]) -> Rules:
        """The rules, as they would be with these lines added."""
        options = {**self.options, **changes}
        return Rules.preset(options.pop("rules", self.preset), **options)

    def _set(self, key: str, value: str) -> None:
        word = value.lower().replace(" ", "-").replace("'", "")
        match key:
            case "rules":
                named, rest = presets_in(value)
                word = named.pop() if len(named) == 1 and not rest else word
                self.rules = checks.one_of(key, word, Rules.preset_names())
            case "players" if value.isdecimal():
                self.players = checks.integer(key, _number(key, value), 2, _core.MAX_PLAYERS)
            case "players":
                names = _names(value)
                # Nobody plays alone, so one name with spaces in it is a list.
                self.names = names[0].split() if len(names) == 1 else names
            case "dice":
                counts = re.split("[ ,;]+", re.sub(" (?:dice )?each$", "", value.lower()))
                self.dice = [
                    checks.integer(key, _number(key, count), 1, _core.MAX_DICE) for count in counts
                ]
            case "seed":
                self.seed = None if word in ("", "none") else checks.seed(_number(key, value))
            case "opener":
                self.opener = unquoted(value)
            case "had_palifico":
                self.had_palifico = _names(value)
            case _:
                self.options[key] = _OPTIONS[key].read(value)


def is_a_setting(line: str) -> bool:
    """Whether the header would take it."""
    with contextlib.suppress(InputError):
        return Header().read(line) is not None
    return False


def _number(key: str, text: str) -> int:
    if not (text.isdecimal() or text in words.NUMBERS) or len(text) > 20:
        raise InputError(f"{key} must be a whole number, not {text!r}")
    return number_of(text, words.NUMBERS)


def _names(text: str) -> list[str]:
    pieces = re.findall(rf"({QUOTED}|(?:(?!{NAME_SEPARATOR})[^\"])+)|{NAME_SEPARATOR}", text, re.I)
    names = [re.sub("^(?:and|&) ", "", piece.strip()) for piece in pieces if piece.strip()]
    return [unquoted(name) for name in names]
