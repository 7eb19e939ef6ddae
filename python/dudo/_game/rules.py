"""Rule options and presets."""

import dataclasses
import functools
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias, TypeVar

from dudo import _core
from dudo._base import checks
from dudo._game.claim import Claim
from dudo._game.options import OPTIONS, RuleOption

_Class = TypeVar("_Class", bound=type)

# Version 1 of each file lists this many options. A later one is listed only if it is in use.
_ALWAYS_DESCRIBED = 8
_DEFAULT: Any = ...  # Stands for whatever default the core gives.


def _with_a_field_for_each_option(cls: _Class) -> _Class:
    """The defaults are class attributes, so they also fill in what an older pickle lacks."""
    types = {"number": int, "face": int | None, "word": str, "switch": bool}
    cls.__annotations__ = {option.name: types[option.kind] for option in OPTIONS}
    for option in OPTIONS:
        setattr(cls, option.name, option.default)
    return cls


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
@_with_a_field_for_each_option
class Rules:
    """The options of the game, which `options()` lists. The defaults are the preset "dudo".

    Args:
        faces: The sides of a die, from 2 to 12.
        wild: The face that counts as any other, or None.
        order: Which claims are raises: "dudo", "perudo", "quantity", "face", "strict" or
            "wild-high".
        wild_claims: When wilds may be claimed: "always", "not-opening", "never", or "cancel" if
            that ends their being wild.
        penalty: What a challenge does to the dice: "one", "difference" or "shed".
        next_opener: Who opens the next round: "winner", "loser", "after-loser" or "rotate".
        palifico: Whether a player who first drops to one die opens a round with no wilds and a
            fixed face.
        calza: Whether a claim may be called exact.
        min_opening: The least quantity that may open a round.
        calza_players: The fewest players with whom calza is allowed, 2 or 3.
        calza_prize: What a right calza does: the caller may "regain" a die, or it costs the
            "claimant" or all "others" one.
        calza_anyone: Whether anyone but the claimant may call calza out of turn.
        palifico_change: Who may change the face of a palifico round: "never" anyone, or the
            "veterans" who have had one of their own.
    """

    MAX_FACES: ClassVar[int] = _core.MAX_FACES

    if TYPE_CHECKING:  # For editors and type checkers, which cannot ask the core.
        faces: int = _DEFAULT
        wild: int | None = _DEFAULT
        order: str = _DEFAULT
        wild_claims: str = _DEFAULT
        penalty: str = _DEFAULT
        next_opener: str = _DEFAULT
        palifico: bool = _DEFAULT
        calza: bool = _DEFAULT
        min_opening: int = _DEFAULT
        calza_players: int = _DEFAULT
        calza_prize: str = _DEFAULT
        calza_anyone: bool = _DEFAULT
        palifico_change: str = _DEFAULT

    def __post_init__(self) -> None:
        for option in OPTIONS:
            object.__setattr__(self, option.name, option._checked(getattr(self, option.name)))
        self._native.validate()

    @staticmethod
    def options() -> tuple[RuleOption, ...]:
        """A description of each field, from which a front end can make its flags or its form."""
        return OPTIONS

    @classmethod
    def preset(cls, name: str, *, faces: int = 6, **changes: Any) -> Self:
        """The named rules, with any options changed.

        Args:
            name: One of `preset_names()`.
            faces: The sides of a die. A preset's highest wild face moves with it.
            **changes: Other options, by name.
        """
        name = checks.one_of("rules", name, cls.preset_names())
        return cls(**_preset(name, checks.integer("faces", faces, 2, _core.MAX_FACES)) | changes)

    @staticmethod
    def preset_names() -> tuple[str, ...]:
        """The names that `preset` takes."""
        return tuple(_core.Rules.preset_names())

    @property
    def name(self) -> str | None:
        """The name of the preset that these rules equal, if there is one."""
        values = self._values()
        return next((name for name in self.preset_names() if values == _preset(name, 6)), None)

    def claims(self, dice: int) -> tuple[Claim, ...]:
        """The claims in rising order.

        Args:
            dice: How many dice are on the table in all.
        """
        dice = checks.integer("dice", dice, 1, _core.MAX_PLAYERS * _core.MAX_DICE)
        return tuple(Claim(*claim) for claim in _core.Ladder(self._native, dice).claims())

    @classmethod
    def _from_native(cls, native: _core.Rules) -> Self:
        return cls(**_values_of(native))

    @property
    def _native(self) -> _core.Rules:
        return _core.Rules([option._to_native(getattr(self, option.name)) for option in OPTIONS])

    def _values(self) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in OPTIONS}

    def _describe(self) -> dict[str, Any]:
        """Plain data for a file's header."""
        return {
            option.name: getattr(self, option.name)
            for place, option in enumerate(OPTIONS)
            if place < _ALWAYS_DESCRIBED or getattr(self, option.name) != option.default
        }

    def _changes(self) -> tuple[str, dict[str, object]]:
        """The nearest preset, and how these rules differ from it."""

        def changes_from(name: str) -> dict[str, object]:
            preset = _preset(name, self.faces) | {"faces": 6}
            return {key: value for key, value in self._values().items() if value != preset[key]}

        nearest = min(self.preset_names(), key=lambda name: len(changes_from(name)))
        return nearest, changes_from(nearest)

    def __str__(self) -> str:
        name, changes = self._changes()
        listed = ", ".join(f"{key}={value}" for key, value in changes.items())
        return f"{name} with {listed}" if changes else name

    def __repr__(self) -> str:
        name, changes = self._changes()
        listed = "".join(f", {key}={value!r}" for key, value in changes.items())
        return f"Rules.preset({name!r}{listed})"


def _values_of(native: _core.Rules) -> dict[str, Any]:
    numbers = zip(OPTIONS, native.fields(), strict=True)
    return {option.name: option._from_native(number) for option, number in numbers}


@functools.cache
def _preset(name: str, faces: int) -> dict[str, Any]:
    return _values_of(_core.Rules.preset(name, faces))


RulesLike: TypeAlias = Rules | str


def as_rules(rules: RulesLike) -> Rules:
    if isinstance(rules, str):
        return Rules.preset(rules)
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a preset's name or a Rules, not {rules!r}")
    return rules
