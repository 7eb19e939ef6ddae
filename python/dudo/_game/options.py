"""The options of the rules, as the core describes them."""

import dataclasses
from typing import Any

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError

_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


@dataclasses.dataclass(frozen=True, kw_only=True)
class RuleOption:
    """One field of `Rules`.

    Attributes:
        name: The field's name.
        label: A few words for a form.
        help: What it means, in a player's words.
        kind: "number", "face" (which may be None), "switch" (a bool) or "word".
        default: Its value under the preset "dudo".
        lowest: The least number or face.
        highest: The greatest number or face.
        words: Each word that it may be, with its meaning.
    """

    name: str
    label: str
    help: str
    kind: str
    default: Any
    lowest: int | None = None
    highest: int | None = None
    words: dict[str, str] = dataclasses.field(default_factory=dict, hash=False)

    def read(self, text: str) -> Any:
        """The value that some text spells.

        Args:
            text: Such as "3", "none", "Yes" or "after loser".
        """
        word = "-".join(checks.instance(self.name, text, str).lower().split())
        if self.kind == "switch":
            return _SWITCHES[checks.one_of(self.name, word, list(_SWITCHES))]
        if self.kind == "word":
            return self._checked(word)
        if self.kind == "face" and word == "none":
            return None
        try:
            number = int(text)
        except ValueError:
            allowed = "a face or none" if self.kind == "face" else "a whole number"
            raise InputError(f"{self.name} must be {allowed}, not {text!r}") from None
        return self._checked(number)

    def _checked(self, value: object) -> Any:
        if self.kind == "word":
            return checks.one_of(self.name, value, list(self.words))
        if self.lowest is None:
            return checks.instance(self.name, value, bool)
        if self.kind == "face" and value is None:
            return None
        return checks.integer(self.name, value, self.lowest, self.highest)

    def _to_native(self, value: Any) -> int:
        return list(self.words).index(value) if self.kind == "word" else int(value or 0)

    def _from_native(self, number: int) -> Any:
        if self.kind == "word":
            return list(self.words)[number]
        if self.kind == "face":
            return number or None
        return bool(number) if self.kind == "switch" else number


def _option(native: _core.RuleOption, default: int) -> RuleOption:
    ranged = native.kind in ("number", "face")
    option = RuleOption(
        name=native.name,
        label=native.label,
        help=native.help,
        kind=native.kind,
        default=None,
        # The core writes no face as 0.
        lowest=native.lowest + (native.kind == "face") if ranged else None,
        highest=native.highest if ranged else None,
        words=dict(native.words),
    )
    return dataclasses.replace(option, default=option._from_native(default))


OPTIONS = tuple(map(_option, _core.rule_options(), _core.Rules().fields()))
